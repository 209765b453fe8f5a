// The reference library behind the adapter protocol: one JSON request per line in, one reply per line out.
import { createInterface } from "node:readline";
import type { Greeting } from "../../spec/generated/operations.ts";
import { messageOf } from "../catalog/role.ts";
import type { Folders, Handlers } from "./operations.ts";
import { rolePacksHandlers } from "./role-packs.ts";

const greeting: Greeting = {
  protocol: 1,
  name: "reference",
  version: "0.1.0",
  profiles: ["catalog", "role-packs"],
};

let caseHandlers: Handlers = {};

const lifecycle: Handlers = {
  hello: () => greeting,
  begin(folders: Folders) {
    caseHandlers = rolePacksHandlers(folders);
    return {};
  },
};

async function replyTo(op: keyof Handlers, input: never): Promise<object> {
  const handler = lifecycle[op] ?? caseHandlers[op];
  if (!handler) return { unsupported: "it needs a live target" };
  try {
    return { output: await handler(input) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, input }: { id: number; op: keyof Handlers; input: never } = JSON.parse(line);
  process.stdout.write(`${JSON.stringify({ id, ...(await replyTo(op, input)) })}\n`);
}
