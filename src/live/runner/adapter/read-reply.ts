import { validateAdapterReply } from "../../../../spec/generated/validators/adapter-reply.ts";
import { validateOperations } from "../../../../spec/generated/validators/operations.ts";
import { describeProblems } from "../../../base/formats/schema-problems.ts";
import { parseObject } from "../../../base/json.ts";
import {
  type Input,
  NotObservable,
  type OperationName,
  type Output,
  TargetFailure,
} from "../../../rig/target.ts";

const maxQuotedLength = 300;

export interface Request<Name extends OperationName> {
  id: number;
  op: Name;
  input: Input<Name>;
}

/** The output that one line gives for a request. Throws where it gives none, or breaks the protocol. */
export function readReply<Name extends OperationName>(request: Request<Name>, line: string): Output<Name> {
  const { id, op } = request;
  const broken = (problem: string): TargetFailure =>
    new TargetFailure(
      "bad-reply",
      `The adapter's reply to "${op}" is wrong: ${problem}\nsent:     ${quoted(JSON.stringify(request))}\nreceived: ${quoted(line)}`,
    );

  const reply = parseObject(line.replace(/^\ufeff/, ""));
  if (!reply) throw broken("it is not a JSON object. Logs belong on standard error.");
  if ("op" in reply && "input" in reply) throw broken("it is a request. A reply has an id and an output.");
  if (!validateAdapterReply(reply)) throw broken(describeProblems(validateAdapterReply.errors ?? []));
  if (reply.id !== id) throw broken(`its id is not ${id}.`);
  if (reply.unsupported)
    throw new NotObservable(`The adapter does not support "${op}": ${reply.unsupported}`);
  if (reply.error) throw new TargetFailure("reported-error", `The adapter failed at "${op}": ${reply.error}`);
  if (!validateOperations({ [op]: { output: reply.output } }))
    throw broken(describeProblems(validateOperations.errors ?? []));
  return reply.output as Output<Name>;
}

export function quoted(line: string): string {
  return line.length > maxQuotedLength ? `${line.slice(0, maxQuotedLength)}…` : line;
}
