import type { AdapterReply } from "../../spec/generated/adapter-reply.ts";
import { validateAdapterRequest } from "../../spec/generated/validators/adapter-request.ts";
import { validateOperations } from "../../spec/generated/validators/operations.ts";
import type { SchemaProblem } from "../../spec/validator.ts";
import { parseObject } from "../artifacts/json.ts";
import type { Handlers } from "./operations.ts";

export interface Request {
  id: number;
  op: keyof Handlers;
  /** Valid for its operation. */
  input: never;
}

/** The request on a line, or the reply that turns it away. That has the id 0 where the line gives none. */
export function readRequest(line: string): Request | AdapterReply {
  const request = parseObject(line);
  if (!request) return { id: 0, error: "The request is not a JSON object." };
  const id = Number.isSafeInteger(request.id) ? Math.max(0, Number(request.id)) : 0;
  if (!validateAdapterRequest(request)) {
    const problems = validateAdapterRequest.errors ?? [];
    const isOnlyUnknown = problems.every(({ keyword }) => keyword === "enum");
    return isOnlyUnknown ? { id, unsupported: "it is no known operation" } : refusal(id, problems);
  }
  return validateOperations({ [request.op]: { input: request.input } })
    ? { id: request.id, op: request.op, input: request.input as never }
    : refusal(id, validateOperations.errors ?? []);
}

function refusal(id: number, [problem]: SchemaProblem[]): AdapterReply {
  return { id, error: `The request is wrong: ${problem?.instancePath || "it"} ${problem?.message}.` };
}
