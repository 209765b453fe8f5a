// A program of its own: it serves a module's default export, one function per operation, as an adapter.
import { Console } from "node:console";
import { createInterface } from "node:readline";
import { createJiti } from "jiti";
import { messageOf } from "../../../base/errors.ts";

type AdapterModule = Record<string, ((input: unknown) => unknown) | undefined>;

// Standard output carries the protocol.
globalThis.console = new Console(process.stderr);

const path = process.argv[2] ?? "";
const adapter = await createJiti(path, { fsCache: false }).import<AdapterModule>(path, { default: true });

async function replyTo(id: number, op: string, input: unknown): Promise<string> {
  if (typeof adapter[op] !== "function")
    return JSON.stringify({ id, unsupported: `the module's default export has no function ${op}` });
  try {
    // An output that JSON cannot hold, such as one with a cycle, throws too.
    return JSON.stringify({ id, output: (await adapter[op](input)) ?? {} });
  } catch (error) {
    return JSON.stringify({ id, error: messageOf(error) || "it threw" });
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, input }: { id: number; op: string; input: unknown } = JSON.parse(line);
  process.stdout.write(`${await replyTo(id, op, input)}\n`);
}
