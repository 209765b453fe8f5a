import { removedSpawnKeys } from "../../spec/profiles/delivery/protocol.ts";
import type { SchemaProblem } from "../../spec/validator.ts";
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
  if (!validateSpawnRequest(input))
    throw invalid((validateSpawnRequest.errors ?? []).map(describe).join("; "));
  const isGrouped = input.completionPolicy === "group";
  if (input.completionGroupId !== undefined && !isGrouped)
    throw invalid('completionGroupId requires completionPolicy="group"');
  if (input.completionGroupId === undefined && isGrouped)
    throw invalid('completionPolicy="group" requires a completionGroupId');
  return input;
}

function describe(problem: SchemaProblem): string {
  const [parameter = "it"] = pathOf(problem);
  return `${parameter} ${problem.keyword === "additionalProperties" ? "is not a parameter" : problem.message}`;
}
