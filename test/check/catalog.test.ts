import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { pack } from "../../spec/diagnostics/packs.ts";
import { listRoles } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";
import { validatorOf } from "../support/schemas.ts";

const role = (name, lines = "tools: read") => `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nGo.\n`;
const strictRole = (name, lines = "") => role(name, `tools: [ls]\nextensions: []\nskills: []\n${lines}`);

async function catalog(host, files, { packs = [], cwd = "app", prepare = (_root) => {} } = {}) {
  const root = folderWith({ "agent/.keep": "", [`${cwd}/.keep`]: "", ...files });
  prepare(root);
  const report = await listRoles({
    host,
    cwd: join(root, cwd),
    agentDir: join(root, "agent"),
    home: root,
    packs: packs.map(folderWith),
  });
  expect(validatorOf("roles-report")(report)).toBe(true);
  return {
    names: report.roles.map(({ name }) => name),
    byName: Object.fromEntries(report.roles.map((listed) => [listed.name, listed])),
    reasons: report.diagnostics.map(({ file, code }) => `${basename(file)} ${code}`),
  };
}

test("a role says what it overrides, and the weaker files say why they are gone", async () => {
  const { byName, reasons } = await catalog("pi-herdr-agents@2", {
    "agent/agents/scout.md": role("scout"),
    "app/.pi/agents/scout.md": role("scout", "tools: ls"),
  });
  expect(byName.scout).toMatchObject({
    source: "project",
    tools: ["ls"],
    overrides: [{ source: "builtin", path: null }, { source: "user" }],
  });
  expect(reasons).toEqual(["scout.md role-overridden"]);
});

test("a refused override removes the weaker role, and one without frontmatter does not", async () => {
  const { names } = await catalog("pi-herdr-agents@2", {
    "agent/agents/scout.md": role("scout", "tools: [ls]"),
    "agent/agents/worker.md": "Text",
  });
  expect([names.includes("scout"), names.includes("worker")]).toEqual([false, true]);
});

test("packs lose to built-in roles and to each other on pi-herdr-agents", async () => {
  const packs = [
    pack({}, { "roles/scout.md": role("scout"), "roles/twin.md": role("twin"), "roles/own.md": role("own") }),
    pack({}, { "roles/twin.md": role("twin") }),
  ];
  const { byName, reasons } = await catalog("pi-herdr-agents@1.3", {}, { packs });
  expect([byName.scout.source, byName.own.source, byName.twin]).toEqual(["builtin", "pack", undefined]);
  expect(reasons).toEqual(["scout.md builtin-collision", "twin.md duplicate-name", "twin.md duplicate-name"]);
});

test("on pi-subagents the first pack wins and replaces a built-in role, and a pack for another host gives nothing", async () => {
  const offering = (tools) => ({
    "package.json": { pi: { subagents: { agents: ["team"] } } },
    "team/deep/scout.md": role("scout", `tools: ${tools}`),
  });
  const { byName, reasons } = await catalog(
    "pi-subagents",
    {},
    { packs: [offering("ls"), offering("find"), pack()] },
  );
  expect(byName.scout).toMatchObject({ source: "pack", tools: ["ls"] });
  expect(reasons).toEqual(["package.json pack-without-roles", "scout.md duplicate-name"]);
});

test("@henryqw/pi-subagent 27 withdraws each name that has a fault, where 26 lists nothing", async () => {
  const files = Object.fromEntries(
    Object.entries({
      a: strictRole("twin"),
      b: strictRole("twin"),
      scout: strictRole("scout", "modelClass: big"),
      good: strictRole("good"),
    }).map(([stem, text]) => [`agent/config/pi-subagent/${stem}.md`, text]),
  );
  expect((await catalog("@henryqw/pi-subagent@27", files)).names).toEqual([
    "good",
    "implementer",
    "reviewer",
  ]);
  expect((await catalog("@henryqw/pi-subagent@26", files)).names).toEqual([]);
});

test.for([
  ["pi-herdr-agents", false],
  ["pi-subagents", true],
  ["pi-example", true],
])("beside a dangling link, does %s list a sound role: %s", async ([host, isListed]) => {
  const prepare = (root) => symlinkSync("gone.md", join(root, "agent/agents/link.md"));
  const { names, reasons } = await catalog(host, { "agent/agents/r.md": role("r") }, { prepare });
  expect([names.includes("r"), reasons]).toEqual([isListed, ["link.md file-unreadable"]]);
});

test.for([
  ["pi-herdr-agents", false],
  ["@tintinweb/pi-subagents", false],
  ["pi-subagents", true],
  ["pi-example", true],
])("does %s find the project above the working folder: %s", async ([host, isFound]) => {
  expect(
    (await catalog(host, { "app/.pi/agents/r.md": role("r") }, { cwd: "app/src" })).names.includes("r"),
  ).toBe(isFound);
});

test("files that the host never opens have a reason", async () => {
  const { names, reasons } = await catalog("pi-example", {
    "agent/agents/a.MD": role("a"),
    "agent/agents/team/b.md": role("b"),
  });
  expect([names, reasons]).toEqual([[], ["a.MD file-not-searched", "b.md file-not-searched"]]);
});
