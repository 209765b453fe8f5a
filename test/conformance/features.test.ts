// The cases of a mode or a key that a host has lost no longer apply, so they cannot fail its gate.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareReports } from "../../src/index.ts";
import { openAdapterTarget } from "../../src/live/runner/adapter/adapter-target.ts";
import { testSubject } from "../../src/live/runner/test-run.ts";
import { folderWith, rolecall } from "../support/cli.ts";

const names = ["folder {agentDir}/agents", "folder {cwd}/.pi/agents", "key model", "mode parallel"];
const all = names.map((name) => ({ name, status: "found" }));
const without = (name, ...instead) => [...all.filter((each) => each.name !== name), ...instead];

/** Runs one passing case against one baseline, for a subject that has these features. */
function gate(files = {}) {
  const baseline = join(folderWith(files), "b.json");
  const run = (features, updateBaseline = false) =>
    testSubject(
      "host",
      { baseline, updateBaseline, filters: ["catalog/crlf/whole-file"] },
      async (options) => ({
        subject: { kind: "host", name: "mine" },
        targets: [await openAdapterTarget(["reference"], options)],
        conclude: () => ({ features, notes: [] }),
      }),
    );
  return { run, recorded: () => JSON.parse(readFileSync(baseline, "utf8")).features };
}

test.each([
  ["key model", { status: "absent", message: "It had no effect." }],
  ["mode parallel", { status: "unseen", message: "The call threw." }],
  ["folder {cwd}/.pi/agents", undefined],
])("losing %s fails test and compare, until an update accepts that", async (name, now) => {
  const { run, recorded } = gate();
  const features = now ? without(name, { name, ...now }) : without(name);
  const [before, after] = [await run(all, true), await run(features)];
  expect([recorded(), before.summary.exitCode]).toEqual([names, 0]);
  expect(after.summary).toMatchObject({ lostFeatures: [name], exitCode: 1 });
  expect(compareReports(before, after).regressions).toMatchObject([{ id: name, level: "MUST" }]);

  const cwd = folderWith({ "a.json": before, "b.json": after });
  const verdict = `Failed (exit code 1): the host has lost ${name}.`;
  const compared = await rolecall(["compare", "a.json", "b.json"], { cwd });
  expect([compared.code, compared.stdout]).toEqual([1, expect.stringContaining(verdict)]);
  const { stdout } = await rolecall(["report", "b.json"], { cwd });
  expect(stdout).toContain(`Lost since the baseline: ${name}. ${now?.message ?? "No role"}`);
  expect(stdout).toContain(verdict);

  const accepted = await run(features, true);
  expect([accepted.summary.exitCode, recorded()]).toEqual([0, names.filter((each) => each !== name)]);
  expect(accepted.notes).toContainEqual(expect.stringContaining(`has lost: ${name}.`));
});

test.each([
  ["for a mode", without("mode parallel")],
  ["for any feature", []],
  ["at a host at all", undefined],
])("a run that did not look %s loses nothing, and its update keeps all", async (_what, features) => {
  const { run, recorded } = gate();
  const [before, after] = [await run(all, true), await run(features)];
  expect([after.summary.exitCode, compareReports(before, after).regressions]).toEqual([0, []]);
  await run(features, true);
  expect(recorded()).toEqual(names);
});

test.each([
  [{ version: 2 }, "does not record the host's modes, keys and folders"],
  [{ version: 3, features: names.slice(0, -1) }, "does not record mode parallel"],
])("the baseline %j passes, and says once what it lacks", async (baseline, words) => {
  const { summary, notes } = await gate({ "b.json": { ...baseline, cases: {} } }).run(all);
  expect([summary.exitCode, notes]).toEqual([0, [expect.stringContaining(words)]]);
});
