import type { starterKinds } from "../../spec/starters.ts";
import { UsageError } from "../errors.ts";
import { type StarterOptions, starters } from "../init/starters.ts";
import { writeNewFiles } from "../init/write-new-files.ts";
import { printable } from "../printable.ts";
import { revisionNames } from "../runner/cases/revisions.ts";
import { commandLine } from "./rerun-command.ts";

export function initAction(kind: (typeof starterKinds)[number], folder: string, flags: StarterOptions): void {
  if (flags.language && kind !== "adapter") throw new UsageError("--language is for init adapter.");
  if (flags.like && kind !== "host") throw new UsageError("--like is for init host.");
  const pinned = revisionNames()
    .slice(-1)
    .flatMap((name) => ["--revision", name]);
  const { files, completed, advice, test, adapter } = starters[kind](folder, flags, pinned);
  const written = writeNewFiles(folder, files, completed);
  const command = commandLine(["test", ...test, ...pinned, ...(adapter ? ["--", ...adapter] : [])]);
  const lines = [...written.map((path) => `Wrote ${path}`), "", advice, `  ${command}`];
  process.stdout.write(`${lines.map(printable).join("\n")}\n`);
}
