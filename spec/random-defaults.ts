/** The defaults and the limit of `--generate`. */
export const randomInputs = { seed: 1, saveTo: "rolecall-cases", maxCount: 100_000 } as const;
