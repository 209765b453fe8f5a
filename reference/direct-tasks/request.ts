import type { DirectRequest } from "../generated/direct-request.ts";
import { isRecord } from "../strict-roles/input-problem.ts";
import { placeOf, requestProblems } from "./request-problems.ts";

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

  const { tasks, chain, mode: _mode, ...single } = value as DirectRequest;
  const shape = tasks ? "tasks" : chain ? "chain" : "single";
  return {
    shape,
    tasks: (tasks ?? chain ?? [single as Task]).map((task, index) => ({
      ...task,
      role: task.role.trim(),
      name: task.name.trim(),
      task: task.task.trim(),
      model: task.model?.trim(),
      place: placeOf(shape === "single" ? [] : [shape, index]),
    })),
  };
}
