import type { AdapterPart } from "./operations.ts";

export const directPart: AdapterPart = { profiles: [], begin: () => ({}) };
