import type { AdapterPart } from "./operations.ts";

export const artifactsPart: AdapterPart = { profiles: [], begin: () => ({}) };
