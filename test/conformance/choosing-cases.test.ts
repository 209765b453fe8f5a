import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { validateCaseFile } from "../../spec/generated/validators/case-file.ts";
import { forTargets, planCases } from "../../src/live/runner/cases/plan-cases.ts";
import { inRevision, revisionOf, vanishedIds } from "../../src/live/runner/cases/revisions.ts";
import { loadSuite } from "../../src/live/runner/cases/suite.ts";
import { topics } from "../../src/live/runner/random/run-topics.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";

const starter = readFileSync(join(repository, "conformance/starters/rolecall-adapter.mjs"), "utf8");
const onAdapter = (adapter, args, cwd) =>
  rolecall(["test", "adapter", "--format", "json", ...args, "--", adapter], {
    cwd,
    // A report names the traces that are kept there.
    env: { ROLECALL_STATE_DIR: process.env.ROLECALL_STATE_DIR },
  });

describe("revisions", () => {
  const suite = loadSuite("host");
  const [kept, needed] = ["catalog/tool-limit-kept/block-list", "catalog/tool-limit-kept/as-documented"];
  const earlier = { version: 1, requirements: { "catalog/tool-limit-kept": "SHOULD" }, cases: [kept] };

  test("a later case is left out, even as a need, and a level stays what it was", () => {
    expect(suite.find(({ id }) => id === kept)).toMatchObject({
      needs: [needed],
      requirement: { level: "MUST" },
    });
    expect(inRevision(suite, earlier)).toMatchObject([
      { id: kept, needs: [], requirement: { level: "SHOULD" } },
    ]);
  });

  test("a case or a requirement that is gone is named", () => {
    const others = suite.filter(({ requirement }) => requirement.id !== "catalog/tool-limit-kept");
    expect(vanishedIds(earlier, revisionOf(others))).toEqual(["catalog/tool-limit-kept", kept]);
    expect(vanishedIds(earlier, revisionOf(suite))).toEqual([]);
  });

  test("the report names the revision", async () => {
    const name = "2026-12";
    const run = await onAdapter("reference", ["--revision", name, "--filter", kept]);
    expect([run.code, run.json().versions.revision]).toEqual([0, name]);
  });
});

describe("boundary cases", () => {
  const { suite } = planCases("host", {});
  const boundary = suite.find(({ origin }) => origin);
  const on = (kinds, options) =>
    forTargets(
      suite,
      kinds.map((kind) => ({ kind })),
      options,
    ).find(({ id }) => id === boundary.id);

  test("reach a live target only on request", () => {
    expect(on(["live"], {})).toBeUndefined();
    expect(on(["live"], { filters: ["boundary"] })).toBeUndefined();
    expect(on(["live", "adapter"], {}).only).toBe("adapter");
    expect(on(["live"], { boundaries: true })).toBe(boundary);
    expect(on(["live"], { filters: [boundary.id] })).toBe(boundary);
  });

  test("are counted apart, and leaving them out makes no baseline entry stale", async () => {
    const filter = ["--filter", "role-packs/capabilities-strict"];
    const { results, notes } = (await onAdapter("reference", filter)).json();
    const generated = results.filter(({ origin }) => origin === "boundary");
    const authored = results.length - generated.length;
    expect(notes).toEqual([
      `${authored} of the cases are written out, and ${generated.length} are generated from the limits in the schemas.`,
    ]);

    const cases = { [generated[0].id]: { status: "fail", reason: "Known." } };
    const cwd = folderWith({ "b.json": { version: 1, cases } });
    const without = await onAdapter("reference", [...filter, "--no-boundaries", "--baseline", "b.json"], cwd);
    expect([without.code, without.json().results.length]).toEqual([0, authored]);
  });
});

describe("--generate", () => {
  test("the reference agrees with itself on every topic", async () => {
    const run = await onAdapter("reference", ["--generate", "8", "--filter", "/random-"], folderWith());
    expect(run.json().results.map(({ id, status, origin }) => [id, status, origin])).toEqual(
      topics.filter(({ live }) => !live).map(({ id }) => [id, "pass", "random"]),
    );
  });

  test("a fault that no authored case meets is found, shrunk, saved and replayed", async () => {
    const widened = 'return names.includes("edit") ? [...names, "write"] : names;';
    const cwd = folderWith({ "good.mjs": starter, "bad.mjs": starter.replace("return names;", widened) });
    const generate = () =>
      onAdapter("bad.mjs", ["--generate", "40", "--seed", "7", "--filter", "tool-limit-kept"], cwd);
    const run = await generate();
    const failed = run.json().results.filter(({ status }) => status === "fail");
    expect([run.code, failed.map(({ id }) => id)]).toEqual([1, ["catalog/tool-limit-kept/random-limits"]]);
    expect((await generate()).stdout).toBe(run.stdout);

    const saved = readdirSync(join(cwd, "rolecall-cases")).map((name) => join(cwd, "rolecall-cases", name));
    expect(saved.map((file) => parse(readFileSync(file, "utf8")).cases[0].given.roles)).toMatchObject([
      [{ tools: ["edit"] }],
    ]);
    const replays = await Promise.all(
      ["bad.mjs", "good.mjs"].map((file) => onAdapter(file, ["--cases", saved[0]], cwd)),
    );
    expect(replays.map(({ code }) => code)).toEqual([1, 0]);
  });
});

test("copies of an adapter give the report that one gives", async () => {
  const cwd = folderWith({ "adapter.mjs": starter });
  const profiles = ["catalog", "role-packs", "strict-roles", "artifacts"].flatMap((name) => [
    "--profile",
    name,
  ]);
  const [one, three] = await Promise.all(
    ["1", "3"].map((jobs) => onAdapter("adapter.mjs", [...profiles, "--jobs", jobs], cwd)),
  );
  expect(one.json().summary.error).toBeGreaterThan(0);
  expect(three.stdout).toBe(one.stdout);
});

test("the export is a case file that runs, with its requirements beside it", async () => {
  const chosen = ["cases", "--profile", "catalog", "--filter", "catalog/crlf/"];
  const [exported, required] = await Promise.all([rolecall(chosen), rolecall([...chosen, "--requirements"])]);
  expect(validateCaseFile(exported.json())).toBe(true);
  expect(required.json()).toMatchObject([{ id: "catalog/crlf", level: "SHOULD" }]);
  const run = await onAdapter("reference", ["--cases", "c.json"], folderWith({ "c.json": exported.stdout }));
  expect(run.json().results.map(({ id, status }) => [id, status])).toEqual(
    exported.json().cases.map(({ id }) => [id, "pass"]),
  );
});

const own = (keys) => ({
  id: "catalog/bom/mine",
  requirement: "catalog/bom",
  when: ["start"],
  then: { started: true },
  ...keys,
});

test.each([
  [["--revision", "../1999"], [], "There is no revision"],
  [["--generate", "1e3"], [], "a whole number from 1"],
  [["--seed", "3"], [], "need --generate"],
  [["--cases", "c.json"], [own({ requirement: "catalog/other" })], "unknown requirement catalog/other"],
  [["--cases", "c.json"], [own({ requirement: "role-packs/pack-loads" })], "is a case for a pack"],
  [["--cases", "c.json"], [own({ needs: ["catalog/bom/mine"] })], "needs itself"],
  [["--cases", "c.json"], [own({ needs: ["catalog/bom/gone"] })], "which is no case"],
  [["--cases", "c.json"], [own(), own()], "two cases have the id"],
])("%j is wrong usage, with its cause (%#)", async (args, cases, words) => {
  const run = await onAdapter("reference", args, folderWith({ "c.json": { version: 1, cases } }));
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining(words)]);
});
