import type { DirectRequest } from "../generated/direct-request.ts";
import { isRecord } from "../strict-roles/input-problem.ts";
import { placedTasks, placeOf, requestProblems } from "./request-problems.ts";

export type Task = Required<DirectRequest>["tasks"][number] & {
  /** Where it stands in the request, such as `tasks[1]`. */
  place: string;
};

export interface Request {
  shape: "single" | "tasks" | "chain";
  tasks: Task[];
}

/** Throws the first problem. */
export function parseRequest(value: unknown): Request {
  if (isRecord(value) && value.mode === "isolated")
    throw new Error('This host runs only mode "direct". Mode "isolated" is outside its contract.');
  const [problem] = requestProblems(value);
  if (problem) throw new Error(problem.message);

  const request = value as DirectRequest & Record<string, unknown>;
  return {
    shape: request.tasks ? "tasks" : request.chain ? "chain" : "single",
    tasks: placedTasks(request).map(({ path, fields }) => {
      const task = fields as Omit<Task, "place">;
      return {
        ...task,
        role: task.role.trim(),
        name: task.name.trim(),
        task: task.task.trim(),
        model: task.model?.trim(),
        place: placeOf(path),
      };
    }),
  };
}
