import type { Area } from "../area.ts";

export const artifactsArea: Area = { steps: {}, expectations: {}, operations: {} };
