// The reference library behind the adapter protocol: one JSON request per line in, one reply per line out.
import { createInterface } from "node:readline";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../catalog/role.ts";
import { artifactsPart } from "./artifacts.ts";
import { directPart } from "./direct.ts";
import type { Handlers } from "./operations.ts";
import { readRequest } from "./read-request.ts";
import { rolePacksPart } from "./role-packs.ts";
import { onWatchedDisk } from "./storage.ts";

const parts = [rolePacksPart, directPart, onWatchedDisk(artifactsPart)];

let currentCase = new AbortController();
let caseHandlers: Handlers = {};

const lifecycle: Handlers = {
  hello: () => ({
    protocol: 1,
    name: "reference",
    version: manifest.version,
    profiles: parts.flatMap(({ profiles }) => profiles),
  }),
  begin(folders) {
    currentCase.abort();
    currentCase = new AbortController();
    caseHandlers = Object.assign({}, ...parts.map((part) => part.begin(folders, currentCase.signal)));
    return {};
  },
};

async function replyTo(op: keyof Handlers, input: never): Promise<object> {
  const handler = lifecycle[op] ?? caseHandlers[op];
  if (!handler) return { unsupported: "it needs a live target" };
  try {
    return { output: await handler(input) };
  } catch (error) {
    return { error: messageOf(error) || "it threw" };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = readRequest(line);
  const reply = "op" in request ? { id: request.id, ...(await replyTo(request.op, request.input)) } : request;
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
