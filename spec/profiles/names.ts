export const profileNames = [
  "catalog",
  "role-packs",
  "strict-roles",
  "direct-tasks",
  "artifacts",
  "delivery",
] as const;
