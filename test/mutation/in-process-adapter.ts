import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { readReply } from "../../src/live/runner/adapter/read-reply.ts";
import { packagePath } from "../../src/package-root.ts";
import { TargetFailure } from "../../src/rig/target.ts";

const deadlineMs = 3000;

/** Compiles the reference adapter below `root` without its input loop. Each call of the result is a fresh copy. */
export async function compileAdapter(root) {
  const folder = join(root, "reference/adapter");
  const [definitions, loop] = readFileSync(join(folder, "main.ts"), "utf8").split(/^for await /m);
  if (!loop) throw new Error("reference/adapter/main.ts no longer ends with its input loop.");
  const { outputFiles } = await build({
    stdin: { contents: `${definitions}export { replyTo };`, resolveDir: folder, loader: "ts" },
    bundle: true,
    packages: "external",
    platform: "node",
    format: "cjs",
    write: false,
    logLevel: "error",
  });
  const evaluate = compileFunction(outputFiles[0].text, ["module", "require"]);
  const require = createRequire(packagePath("package.json"));
  return () => {
    const module = {};
    evaluate(module, require);
    return module.exports.replyTo;
  };
}

/** The adapter protocol without a process. Replies pass through JSON and the schemas, as real ones do. */
export class InProcessAdapter {
  failure;
  #replyTo;
  #folders;
  #interrupt;

  constructor(replyTo) {
    this.#replyTo = replyTo;
  }

  /** What would have ended a real process. */
  crash(cause, message) {
    this.failure = new TargetFailure(cause, message);
    this.#interrupt?.(this.failure);
  }

  async request(op, input) {
    if (this.failure) throw this.failure;
    if (op === "begin") this.#folders = input;
    const timer = setTimeout(() => this.crash("timeout", `No answer to "${op}".`), deadlineMs);
    const reply = await new Promise((resolve, reject) => {
      this.#interrupt = reject;
      this.#replyTo(op, JSON.parse(JSON.stringify(input))).then(resolve, reject);
    }).finally(() => clearTimeout(timer));
    return readReply({ id: 1, op, input }, JSON.stringify({ id: 1, ...reply }));
  }

  // Nothing can kill this copy, so it is told that its case is over, which clears its timers.
  async stop() {
    if (this.#folders) await this.#replyTo("begin", this.#folders);
  }
}
