import type { Area } from "../../case-run.ts";

export const artifactsArea = { steps: {}, judges: {} } satisfies Area;
