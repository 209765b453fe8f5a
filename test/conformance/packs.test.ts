import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openPackage } from "../../src/base/installed/pi-package.ts";
import { hostImportProblems } from "../../src/static/packs/pack-problems.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { fixture, modelPack, registersCommand } from "../support/packages.ts";
import { herdrCheckout, piPath, piVersions, realHosts } from "../support/real-packages.ts";
import { idsWith, resultOf } from "../support/reports.ts";
import { brokenPack, runFaulty, seededFaults } from "../support/seeded-faults.ts";

const testPack = (dir, args = [], piVersion = "latest") =>
  rolecall(["test", "pack", dir, "--pi", piPath(piVersion), "--format", "json", ...args], {
    env: { PI_HERDR_AGENTS_HOST: "" },
  });

test.each(piVersions)("the model pack passes everything on Pi %s", async (piVersion) => {
  const run = await testPack(modelPack, ["--strict"], piVersion);
  expect(run.json().summary).toMatchObject({
    pass: run.json().summary.total,
    profiles: [{ verdict: "conformant" }],
  });
  expect(run.code).toBe(0);
});

const listed = "role-packs/pack-roles-listed/under-the-pack-name";

test.each([
  "role-packs/pack-loads/starts",
  "role-packs/pack-answers-discovery/registers",
  "role-packs/pack-registers-synchronously/before-emit-returns",
  "role-packs/pack-paths-absolute/every-path",
  "role-packs/pack-paths-exist/every-path",
])("a pack that breaks %s fails only that, and the rules that depend on it name it", async (id) => {
  const report = await runFaulty(seededFaults.find(({ caughtBy }) => caughtBy === id));
  expect(idsWith(report, "fail")).toEqual([id]);
  expect(resultOf(report, listed)).toMatchObject({ status: "error", blockedBy: id });
  expect(resultOf(report, "role-packs/pack-declares-host-peer/role-free-range").status).toBe("pass");
});

test("a pack that cannot load because it imports its host is told both", async () => {
  const edit = {
    file: "model-pack/extension.js",
    find: "const roles",
    replace: 'import "pi-herdr-agents";\nconst roles',
  };
  const report = (await testPack(brokenPack({ edits: [edit] }))).json();
  expect(idsWith(report, "fail")).toEqual([
    "role-packs/pack-loads/starts",
    "role-packs/pack-imports-no-host/source",
  ]);
});

test("host imports are followed through local files, and types, comments and strings are none", () => {
  const folder = folderWith({
    "package.json": { name: "p" },
    "index.ts":
      'import type { A } from "pi-herdr-agents";\n// import "pi-subagents"\nconst s = "import(\'pi-subagents\')";\nimport "pi-subagents-extras";\nexport * from "./lib/more.js";\n',
    "lib/more.ts": '\nconst host = require("pi-herdr-agents/x");\n',
  });
  expect(hostImportProblems(openPackage(folder), [join(folder, "index.ts")])).toEqual([
    expect.stringContaining("more.ts:2 imports pi-herdr-agents/x"),
  ]);
});

test("a role that names a skill which nothing ships fails in the child's scope", async () => {
  const edit = { file: "model-pack/roles/log-reader.md", find: "read-a-log", replace: "read-a-log, sing" };
  const run = await testPack(brokenPack({ edits: [edit] }), ["--filter", "child-scope"]);
  expect(run.json().results[0]).toMatchObject({
    status: "fail",
    message: expect.stringContaining("cannot resolve /skill:sing"),
  });
});

test("a second pack given with --with takes the shared names away", async () => {
  const other = brokenPack({
    edits: [{ file: "model-pack/package.json", find: "pi-rolecall-model-pack", replace: "other-pack" }],
  });
  const report = (await testPack(modelPack, ["--with", other])).json();
  expect(resultOf(report, listed).message).toContain(
    "multiple role packs: other-pack, pi-rolecall-model-pack",
  );
  expect(resultOf(report, "role-packs/pack-takes-no-host-names/commands-and-skills").message).toContain(
    'skill "read-a-log"',
  );
});

test("beside real pi-herdr-agents 1.3.0 the model pack passes, and the six-role pack collides", async (context) => {
  const host = ["--with", herdrCheckout(context)];
  expect((await testPack(modelPack, host)).code).toBe(0);
  const report = (await testPack(fixture("six-role-pack"), host)).json();
  expect(idsWith(report, "fail")).toEqual([
    listed,
    "role-packs/pack-roles-start/on-each-host",
    "role-packs/pack-takes-no-host-names/commands-and-skills",
  ]);
  expect(resultOf(report, listed).message).toContain('Role pack cannot replace bundled role "scout"');
});

const packWith = (...edits) =>
  brokenPack({
    edits: edits.map(([file, find, replace]) => ({ file: `model-pack/${file}`, find, replace })),
  });
const inFactory = (code) => ["extension.js", "modelPack(pi) {", `modelPack(pi) { ${code}`];

test("a pack fails for a name of its peer host, an undeclared import or an unpublished script, but not for a dialog", async () => {
  const pack = packWith(
    inFactory(
      `${registersCommand("worktree")} pi.registerCommand("x", { handler: () => import("left-pad") }); pi.on("session_start", (_, c) => c.ui.confirm("a", "b"));`,
    ),
    inFactory('try { require("maybe"); } catch {} import("perhaps").catch(() => {});'),
    ["skills/read-a-log/SKILL.md", "Search for", "Run scan.sh, or search for"],
    ["package.json", '"*"', '"^0.65.0"'],
  );
  writeFileSync(join(pack, "skills/read-a-log/scan.sh"), "");
  writeFileSync(join(pack, "skills/.npmignore"), "*.sh\n");
  const { results, notes } = (await testPack(pack)).json();
  expect(results.filter(({ status }) => status !== "pass").map(({ message }) => message)).toEqual(
    ["scan.sh", "imports left-pad", 'also has the command "worktree"'].map((words) =>
      expect.stringContaining(words),
    ),
  );
  expect(JSON.stringify(results)).not.toMatch(/imports (maybe|perhaps)/);
  expect(notes).toContainEqual(expect.stringContaining("^0.65.0 excludes"));
});

test("a host that cannot take the pack is one finding, also in the first revision", async () => {
  const run = await testPack(modelPack, ["--with", realHosts()["pi-subagents"], "--revision", "2026-12"]);
  expect([run.code, run.json().summary.total]).toEqual([1, 20]);
  expect(run.json().results.filter(({ status }) => status !== "pass")).toMatchObject([
    { id: listed, message: expect.stringContaining('Name their folder under "pi.subagents.agents"') },
  ]);
});
