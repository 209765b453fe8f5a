export const starterKinds = ["adapter", "host", "pack"] as const;

/** The first is the default. */
export const starterLanguages = ["javascript", "python"] as const;
