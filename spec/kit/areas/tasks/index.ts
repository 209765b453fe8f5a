import type { Area } from "../area.ts";

export const tasksArea: Area = { steps: {}, expectations: {}, operations: {} };
