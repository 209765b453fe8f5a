import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { expect, test } from "vitest";
import { explanations } from "../../spec/diagnostics/index.ts";
import { check, listRoles } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";

function projectOf(files) {
  const folder = folderWith();
  mkdirSync(join(folder, "agent"));
  for (const [name, file] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    const text = (file.text ?? String(file)).replaceAll("{folder}", folder).repeat(file.times ?? 1);
    if (file.linkTo) symlinkSync(file.linkTo, path);
    else writeFileSync(path, text, file.encoding);
    if (file.readOnly) chmodSync(path, 0o444);
  }
  return folder;
}

// In this process: starting the command twice for each code would take most of a minute.
async function run(command, cwd) {
  const options = {
    host: { type: "string", multiple: true },
    fix: { type: "boolean" },
    "agent-dir": { type: "string" },
  } as const;
  const { values, positionals } = parseArgs({ args: command.split(" "), options, allowPositionals: true });
  const [name, ...paths] = positionals;
  const places = { cwd, agentDir: join(cwd, values["agent-dir"] ?? "agent") };
  const report =
    name === "roles"
      ? listRoles({ ...places, host: values.host[0] })
      : check({ ...places, paths, hosts: values.host, fix: values.fix });
  return (await report).diagnostics;
}

test.for(Object.entries(explanations))(
  "the examples of %s show it, and only it",
  async ([code, { command, bad, good, severity, fixable }]) => {
    const folder = projectOf(bad);
    const [found, ofGood] = await Promise.all([run(command, folder), run(command, projectOf(good))]);
    // These two always stand beside the fault that they are about.
    const isCompanion = ["no-common-form", "fix-not-written"].includes(code);
    expect(found.filter((diagnostic) => !isCompanion || diagnostic.code === code)).toMatchObject([
      { code, severity },
    ]);
    expect(ofGood).toEqual([]);
    expect(found.find((diagnostic) => diagnostic.code === code).fix !== undefined).toBe(fixable === true);
    if (!fixable) return;
    expect(await run(`${command} --fix`, folder)).toEqual([]);
  },
);
