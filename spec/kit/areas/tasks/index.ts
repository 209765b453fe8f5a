import type { Area } from "../area.ts";
import { strictRolesPart } from "./strict-roles.ts";
import { workflowsPart } from "./workflows.ts";

export const tasksArea: Area = {
  given: { ...strictRolesPart.given, ...workflowsPart.given },
  steps: { ...strictRolesPart.steps, ...workflowsPart.steps },
  expectations: { ...strictRolesPart.expectations, ...workflowsPart.expectations },
  operations: { ...strictRolesPart.operations, ...workflowsPart.operations },
};
