import { createInterface, type Interface } from "node:readline";
import { directRequestTables } from "../../reference/direct-tasks/index.ts";
import { exitCode } from "../exit-code.ts";
import type { Access, OpenTask } from "../migrate/direct/requests.ts";
import { migrate } from "../migrate/migrate.ts";
import { printable, printableJson } from "../printable.ts";
import { migrateText } from "../report/migrate-text.ts";
import { terminalColors } from "./colors.ts";

interface MigrateFlags {
  write?: boolean;
  access?: string[];
  host?: string;
  agentDir?: string;
  format: string;
}

const accessValues = directRequestTables.enums.access;

export async function runMigrate(path: string, flags: MigrateFlags): Promise<void> {
  // Answers to a run that writes nothing would have to be given again.
  const canAsk = flags.write && process.stdin.isTTY && process.stderr.isTTY;
  const terminal = canAsk ? createInterface({ input: process.stdin, terminal: false }) : undefined;
  const chooseAccess = terminal && asker(terminal);
  const report = await migrate({ ...flags, path, chooseAccess }).finally(() => terminal?.close());
  const text =
    flags.format === "json" ? printableJson(report) : migrateText(report, terminalColors(), flags.write);
  process.stdout.write(`${text}\n`);
  process.exitCode = report.summary.decisions > 0 ? exitCode.failed : exitCode.ok;
}

function asker(terminal: Interface): (task: OpenTask) => Promise<Access | undefined> {
  const lines = terminal[Symbol.asyncIterator]();
  return async ({ file, line, role, name, task }) => {
    const shown = [`${file}:${line}  ${name} (${role})`, task].map(printable).join("\n  ");
    process.stderr.write(`\n${shown}\n`);
    for (;;) {
      process.stderr.write("  [w]rite if it might change anything, else [r]ead. Enter leaves it open: ");
      const answer = String((await lines.next()).value ?? "")
        .trim()
        .toLowerCase();
      if (answer === "") return undefined;
      const access = accessValues.find((value) => value === answer || value[0] === answer);
      if (access) return access;
    }
  };
}
