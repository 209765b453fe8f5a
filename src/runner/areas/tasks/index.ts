import type { Area } from "../../case-run.ts";

export const tasksArea = { steps: {}, judges: {} } satisfies Area;
