import { removedSpawnKeys } from "../../spec/delivery-protocol.ts";
import { isObject, pathOf } from "../artifacts/json.ts";
import { Problem } from "../artifacts/problem.ts";
import type { SpawnRequest } from "../generated/spawn-request.ts";
import { validateSpawnRequest } from "../generated/validators/spawn-request.ts";

export function readSpawnRequest(input: unknown): SpawnRequest {
  const removed = removedSpawnKeys.find((key) => isObject(input) && key in input);
  if (removed)
    throw new Problem(
      "removed-parameter",
      `${removed} was removed. Use completionPolicy: "each" or "group".`,
    );
  const invalid = (why: string): Problem => new Problem("invalid-request", `Invalid request: ${why}.`);
  if (!validateSpawnRequest(input)) {
    const problems = validateSpawnRequest.errors ?? [];
    throw invalid(
      problems
        .map(
          (problem) =>
            `${pathOf(problem).join(".") || "it"} ${problem.keyword === "additionalProperties" ? "is not a parameter" : problem.message}`,
        )
        .join("; "),
    );
  }
  const isGrouped = input.completionPolicy === "group";
  if (input.completionGroupId !== undefined && !isGrouped)
    throw invalid('completionGroupId requires completionPolicy="group"');
  if (input.completionGroupId === undefined && isGrouped)
    throw invalid('completionPolicy="group" requires a completionGroupId');
  return input;
}
