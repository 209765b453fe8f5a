import { chmodSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { explanations } from "../../spec/diagnostics/index.ts";
import { check } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";

function projectOf(files) {
  const folder = folderWith();
  mkdirSync(join(folder, "agent"));
  for (const [name, file] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (file.linkTo) symlinkSync(file.linkTo, path);
    else writeFileSync(path, file.text ?? file, file.encoding);
    if (file.readOnly) chmodSync(path, 0o444);
  }
  return folder;
}

async function run(command, cwd) {
  const result = await rolecall([...command.split(" "), "--format", "json"], {
    cwd,
    env: { PI_CODING_AGENT_DIR: join(cwd, "agent") },
  });
  expect(result.stderr).toBe("");
  return result.json().diagnostics;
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
    const hosts = [...command.matchAll(/--host (\S+)/g)].map(([, host]) => host);
    expect((await check({ cwd: folder, hosts, fix: true })).diagnostics).toEqual([]);
  },
);
