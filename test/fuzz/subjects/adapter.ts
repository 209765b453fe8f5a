import { isDeepStrictEqual as isSame } from "node:util";
import { readRequest } from "../../../reference/adapter/read-request.ts";
import { readReply } from "../../../src/live/runner/adapter/read-reply.ts";
import { NotObservable, TargetFailure } from "../../../src/rig/target.ts";
import { jsonBytes, parsed, schemaOf, validatorOf, valueLike } from "../json-text.ts";
import { fromBytes } from "../random.ts";
import { must } from "../run.ts";

const operations = schemaOf("operations");
const names = Object.keys(operations.properties);
const [isOperation, isReply, isRequest] = ["operations", "adapter-reply", "adapter-request"].map(validatorOf);

function partLike(random, op, part) {
  const { $ref, ...inline } = operations.properties[op];
  const { properties } = $ref ? operations.definitions[$ref.split("/").at(-1)] : inline;
  return valueLike(random, properties[part], operations);
}

/** rolecall's end. An input is the operation's name, a space and the reply. */
export function adapterReplies() {
  const schema = schemaOf("adapter-reply");
  return {
    generate(random) {
      const op = random.pick(names);
      const rest = random.oneIn(5) ? valueLike(random, schema) : { output: partLike(random, op, "output") };
      return `${op} ${fromBytes(jsonBytes(random, { ...rest, id: random.oneIn(30) ? 2 : 1 }))}`;
    },
    check(input) {
      const op = input.split(" ", 1)[0];
      if (!names.includes(op)) return "no operation";
      const line = input.slice(op.length + 1);
      const reply = parsed(line.replace(/^\ufeff/, ""));
      const due = dueTo(op, reply);
      let outcome = "output";
      try {
        must(isSame(readReply({ id: 1, op, input: {} }, line), reply.output), "the output is the reply's");
      } catch (error) {
        if (!(error instanceof TargetFailure || error instanceof NotObservable)) throw error;
        must(error.message.includes(`"${op}"`), "a failure names its operation");
        outcome = error.failure ?? "unsupported";
      }
      must(outcome === due, `a reply that is "${due}" is taken for that`);
      return outcome;
    },
  };
}

function dueTo(op, reply) {
  if (!isReply(reply) || reply.id !== 1) return "bad-reply";
  if ("error" in reply) return "reported-error";
  if ("unsupported" in reply) return "unsupported";
  return isOperation({ [op]: { output: reply.output } }) ? "output" : "bad-reply";
}

/** The reference adapter's end. No request is carried out, since its paths are random. */
export function adapterRequests() {
  const schema = schemaOf("adapter-request");
  return {
    generate(random) {
      const op = random.pick(names);
      const request = { id: 1 + random.below(9), op, input: partLike(random, op, "input") };
      return fromBytes(jsonBytes(random, random.oneIn(8) ? valueLike(random, schema) : request));
    },
    check(line) {
      const [sent, read] = [parsed(line), readRequest(line)];
      if (isRequest(sent) && isOperation({ [sent.op]: { input: sent.input } })) {
        must(isSame(read, sent), "a valid request is taken as it is");
        return "taken";
      }
      must(isReply(read) && !("output" in read), "any other line is turned away with a valid reply");
      must(
        !(Number.isSafeInteger(sent?.id) && sent.id > 0) || read.id === sent.id,
        "the reply repeats the id",
      );
      return read.error ? "error" : "unsupported";
    },
  };
}
