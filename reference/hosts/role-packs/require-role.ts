import { type Catalog, visibleRoles } from "../../catalog/catalog.ts";
import type { Role } from "../../catalog/role.ts";

/** Throws with the reason where the name is unavailable. */
export function requireRole(catalog: Catalog, name: string): Role {
  const role = catalog.roles.get(name);
  if (role) return role;
  const reason = catalog.diagnostics.find((diagnostic) => diagnostic.role === name);
  const available =
    visibleRoles(catalog)
      .map((each) => each.name)
      .join(", ") || "none";
  throw new Error(
    reason
      ? `Role "${name}" is unavailable: ${reason.message}`
      : `There is no role "${name}". Available roles: ${available}.`,
  );
}
