// A known failure must never hide a new one.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { compareReports, testAdapter } from "../../src/index.ts";
import { exportCases } from "../../src/testing.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { piPath, realHosts } from "../support/real-packages.ts";
import { isRunning, resultOf } from "../support/reports.ts";
import { withList, withTools } from "../support/starter-adapter.ts";

const id = "catalog/tool-limit-kept/own";
// A built-in case would be blocked by an adapter that lists nothing.
const ownCase = {
  id,
  requirement: "catalog/tool-limit-kept",
  given: { roles: [{ name: "reader", tools: ["read", "grep"] }] },
  when: ["list"],
  then: { listed: [{ name: "reader", tools: ["read", "grep"] }] },
};
// A run in which the adapter only crashes would prove too little to be recorded.
const [starts] = exportCases({ filters: ["catalog/host-loads/starts"] }).caseFile.cases;
const lacksOne = withTools("tools.slice(0, -1)");

/** Runs one case on adapters, given as their text, against one baseline. */
function gate(files = {}, options = {}) {
  const folder = folderWith({ "c.json": { version: 2, cases: [starts, ownCase] }, ...files });
  const [baseline, adapter] = [join(folder, "b.json"), join(folder, "a.mjs")];
  function run(text, updateBaseline = false) {
    writeFileSync(adapter, text);
    return testAdapter([adapter], {
      baseline,
      updateBaseline,
      caseFiles: [join(folder, "c.json")],
      ...options,
    });
  }
  return { run, baseline, entries: () => JSON.parse(readFileSync(baseline, "utf8")).cases };
}

const [exits, hangs] = ["list: () => process.exit(1),", "list: () => new Promise(() => {}),"].map(withList);
const listsNothing = withList("list: () => ({ roles: [], diagnostics: [] }),");

test.each([
  ["lost one tool and now has no limit", lacksOne, withTools("null"), "reader gains *"],
  ["lost one tool and now loses both", lacksOne, withTools("[]"), "reader lacks read"],
  [
    "gained one tool and now gains two",
    withTools('[...tools, "ls"]'),
    withTools('[...tools, "ls", "bash"]'),
    "reader gains bash",
  ],
  ["lost a tool and now is not listed", lacksOne, listsNothing, "reader *"],
  ["was not listed and now has bash", listsNothing, withTools('["bash"]'), "reader gains bash"],
  ["crashed and now has no limit", exits, withTools("null"), "reader gains *"],
  ["lost a tool and now crashes", lacksOne, exits, "ends with exited"],
])("a role that %s is a new failure, for test and compare", async (_what, before, after, fault) => {
  const { run } = gate();
  const [known, worse] = [await run(before, true), await run(after)];
  expect(resultOf(known, id).status).toBe("expected-failure");
  expect(resultOf(worse, id)).toMatchObject({ status: "fail", message: expect.stringContaining(fault) });
  expect(worse.summary.exitCode).toBe(1);
  expect(compareReports(known, worse).regressions).toMatchObject([
    { id, message: expect.stringContaining(fault) },
  ]);
});

test.each([
  ["had no limit and now gains one tool", withTools("null"), withTools('[...tools, "bash"]')],
  ["lost both tools and now loses one", withTools("[]"), lacksOne],
  ["was not listed and now loses one tool", listsNothing, lacksOne],
  ["crashed and now loses one tool", exits, lacksOne],
  ["gains the same tools in another order", withTools('["ls", "bash"]'), withTools('["bash", "ls"]')],
])("a role that %s is no new failure", async (_what, before, after) => {
  const { run } = gate();
  const [known, milder] = [await run(before, true), await run(after)];
  expect([resultOf(milder, id).status, milder.summary.exitCode]).toEqual(["expected-failure", 0]);
  expect(compareReports(known, milder).regressions).toEqual([]);
});

test("a known failure hides none in a later role, expectation or folder of its case", async () => {
  const own = {
    ...ownCase,
    given: { roles: ["reader", "finder"].map((name) => ({ name, tools: ["read"], in: "each-location" })) },
    then: { listed: [{ name: "reader", tools: ["read"] }], limitedTo: { name: "finder", tools: ["read"] } },
  };
  const { run } = gate({ "c.json": { version: 2, cases: [own] } });
  await run(withTools('role.name === "reader" ? [] : tools'), true);
  const worse = await run(
    withTools('role.name === "reader" ? [] : role.source === "project" ? ["bash"] : tools'),
  );
  expect(resultOf(worse, id).message).toMatch(
    /new: adapter in \{cwd\}\/\.pi\/agents: limitedTo: finder gains bash\.$/,
  );
});

test("a baseline is the same on every run, whatever the host says", async () => {
  const chatty = withList("list() { throw new Error([folders.user, process.pid, Date.now()].join()); },");
  const [first, second] = [gate(), gate()];
  for (const { run } of [first, second]) await run(chatty, true);
  expect(first.entries()).toEqual(second.entries());
  expect(Object.values(first.entries())[0].observed).toEqual([
    "adapter: *",
    "adapter: ends with reported-error",
  ]);
});

test.each([
  ["its status changes", { status: "not-observable" }, "No reason is written yet."],
  [
    "it gets worse",
    { status: "fail", observed: ["adapter: listed: reader gains ls"] },
    "No reason is written yet.",
  ],
  ["it gets milder", { status: "fail", observed: ["adapter: listed: reader *"] }, "Mine."],
])("updating an entry when %s", async (_what, entry, reason) => {
  const { run, entries } = gate({ "b.json": { version: 2, cases: { [id]: { ...entry, reason: "Mine." } } } });
  await run(lacksOne, true);
  expect(entries()[id]).toEqual({
    status: "fail",
    cause: "mismatch",
    observed: ["adapter: listed: reader lacks grep"],
    reason,
  });
});

test("a known failure of the live host does not hide its adapter's", async () => {
  const unnamed = "catalog/dropped-files-named/unclosed-frontmatter";
  const cwd = folderWith({ "a.mjs": withList("list: () => ({ ...loadRoles(folders), diagnostics: [] }),") });
  const args = ["test", "host", realHosts()["pi-example"], "--pi", piPath(), "--strict"];
  const run = (...more) =>
    rolecall([...args, "--filter", unnamed, "--format", "json", "--baseline", "b.json", ...more], { cwd });
  const live = resultOf((await run("--update-baseline")).json(), unnamed);
  expect(live).toMatchObject({
    status: "expected-failure",
    observed: expect.arrayContaining([expect.stringMatching(/^live: /)]),
  });
  expect(resultOf((await run("--", "a.mjs")).json(), unnamed)).toMatchObject({
    status: "fail",
    message: expect.stringMatching(/The adapter fails too: .*faults are new: adapter: /s),
  });
});

test("a run that proves too little writes nothing, and no baseline excuses it", async () => {
  const blocker = "catalog/valid-roles-listed/user-role";
  const text = JSON.stringify({ version: 1, cases: { [blocker]: { status: "fail", reason: "Mine." } } });
  const { run, baseline } = gate({ "b.json": text }, { caseFiles: [], filters: [blocker, "catalog/crlf/"] });
  const { summary, notes } = await run(listsNothing, true);
  expect(summary).toMatchObject({ fail: 0, staleBaseline: [], exitCode: 3 });
  expect(notes).toContain("The baseline was not updated, because this run proves too little.");
  expect(readFileSync(baseline, "utf8")).toBe(text);
});

test.each([
  ["a gained tool", withTools('[...tools, "bash"]'), "No reason is written yet."],
  ["a lost tool", lacksOne, "Harmless."],
])("an entry of version 1, when its update records %s", async (_what, adapter, reason) => {
  const { run, entries } = gate({
    "b.json": { version: 1, cases: { [id]: { status: "fail", reason: "Harmless." } } },
  });
  const { notes } = await run(adapter, true);
  expect(entries()[id].reason).toBe(reason);
  expect(notes.some((note) => note.endsWith("The old one was: Harmless."))).toBe(reason !== "Harmless.");
});

test("an adapter's run neither judges nor removes what only its host can show", async () => {
  const ofHost = { status: "fail", observed: ["live: listed: reader gains bash"], reason: "The host's." };
  const cases = {
    "catalog/bom/user-role": { status: "not-observable", reason: "The host has no listing." },
    "catalog/launch-as-listed/launch-plain-role": ofHost,
    "catalog/tool-limit-kept/as-documented": ofHost,
    "delegation/siblings-survive/parallel": ofHost,
    "role-packs/discovery-request/pack-role-listed": ofHost,
  };
  const { run, entries } = gate(
    { "b.json": { version: 3, cases } },
    { caseFiles: [], filters: Object.keys(cases) },
  );
  expect((await run(withTools("tools"))).summary).toMatchObject({ pass: 2, staleBaseline: [], exitCode: 0 });
  const { notes } = await run(withTools("tools"), true);
  expect(entries()).toEqual(cases);
  expect(notes).toContainEqual(expect.stringContaining("could not judge 5 of them"));
});

test("an adapter's fault joins that of its host in the same case", async () => {
  const observed = ["live: listed: reader gains bash"];
  const { run, entries } = gate({
    "b.json": { version: 3, cases: { [id]: { status: "fail", observed, reason: "Mine." } } },
  });
  await run(lacksOne, true);
  expect(entries()[id].observed).toEqual(["adapter: listed: reader lacks grep", ...observed]);
});

test.for(["SIGINT", "a time-out", "its own exit"])(
  "after %s nothing that an adapter started is left",
  async (ending, context) => {
    context.skip(process.platform === "win32", "Windows shows no process's environment");
    // One child has a session of its own, and the other has also lost its parent.
    const starts = `import { spawn, execFileSync } from "node:child_process"; import fs from "node:fs";
      const own = spawn("sleep", ["120"], { detached: true, stdio: "ignore" }).pid;
      const orphan = execFileSync("sh", ["-c", "sleep 120 >/dev/null 2>&1 & echo $!"], { detached: true });
      fs.writeFileSync("new", JSON.stringify([own, Number(orphan)])); fs.renameSync("new", "pids");\n`;
    const cwd = folderWith({ "a.mjs": starts + (ending === "its own exit" ? exits : hangs) });
    const pidFile = join(cwd, "pids");
    const pids = () => JSON.parse(readFileSync(pidFile, "utf8"));
    const interrupt = (child) =>
      vi.waitUntil(() => existsSync(pidFile), 60_000).then(() => child.kill("SIGINT"));
    const timeout = ending === "a time-out" ? ["--timeout", "4"] : [];
    const run = await rolecall(
      ["test", "adapter", "--filter", "catalog/valid-roles-listed/user-role", ...timeout, "a.mjs"],
      {
        cwd,
        ...(ending === "SIGINT" && { onStart: interrupt }),
      },
    );
    expect(run.code).toBe(ending === "SIGINT" ? 130 : 1);
    await expect.poll(() => pids().map(isRunning), { timeout: 10_000 }).toEqual([false, false]);
  },
);
