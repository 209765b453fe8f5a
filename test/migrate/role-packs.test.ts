import { chmodSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listRoles } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";
import { matching, migrated } from "./support.ts";

const host = "pi-herdr-agents";
const home = "herdr-agents/config.json";
const role = (name, ...lines) =>
  ["---", `name: ${name}`, "description: Looks", ...lines, "---", "Go.", ""].join("\n");
const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;
const status = { enabled: true };
const installedAt = (folder, config) => ({
  [`${folder}/package.json`]: { name: host, version: "1.5.0" },
  [`${folder}/config.json`]: pretty(config),
  [`${folder}/agents/scout.md`]: role("scout", "tools: [read]"),
  "settings.json": { packages: [`npm:${host}`] },
});

test.for([`npm/node_modules/${host}`, `git/example.org/owner/${host}`])(
  "an agent folder with the host in %s is ready for 3.x afterwards",
  async (folder) => {
    const cwd = folderWith({
      ...installedAt(folder, { status, roles: { bundled: true }, models: { default: "a/b" } }),
      "agents/scout.md": role("scout", "tools:", "  - read", "  - grep", "spawning: False"),
      "agents/quoted.md": role("quoted", 'tools: "read, bash" # few'),
    });
    const { text, report, notes, decisions } = await migrated(cwd);
    expect(report.changes.map(({ file }) => file).sort()).toEqual([
      "agents/quoted.md",
      "agents/scout.md",
      home,
    ]);
    expect(text(home)).toBe(pretty({ status, models: { default: "a/b" } }));
    expect(text("agents/scout.md")).toBe(role("scout", "tools: read, grep", "spawning: false"));
    expect(decisions).toEqual([]);
    expect(notes).toEqual(
      matching(
        /"adversarial-reviewer", "planner", "reviewer", "visual-tester", "worker", so .* npm:pi-herdr-roles/,
        /"poteto" is neither/,
      ),
    );
    const { roles, diagnostics } = await listRoles({ host, agentDir: cwd, cwd, home: join(cwd, "none") });
    expect(roles.map(({ tools }) => tools)).toEqual([
      ["read", "bash"],
      ["read", "grep"],
    ]);
    expect(diagnostics).toEqual([]);
  },
);

test("a private config stays private where it is copied to", async () => {
  const folder = `npm/node_modules/${host}`;
  const cwd = folderWith(installedAt(folder, { status }));
  chmodSync(join(cwd, folder, "config.json"), 0o600);
  await migrated(cwd);
  expect(statSync(join(cwd, home)).mode).toBe(statSync(join(cwd, folder, "config.json")).mode);
});

test("a config already in its new place loses the dead key, and is never replaced by the old one", async () => {
  const { text, decisions, notes } = await migrated(
    folderWith({
      ...installedAt(`npm/node_modules/${host}`, { status: { enabled: false } }),
      "settings.json": { packages: [`npm:${host}`, "npm:pi-herdr-roles"] },
      [home]: pretty({ roles: { bundled: false }, status }),
    }),
  );
  expect(text(home)).toBe(pretty({ status }));
  expect(decisions).toEqual(matching(/Merge the two/));
  expect(notes).toEqual(matching(/poteto/));
});

test("what needs the author's judgement is a decision", async () => {
  const { report, decisions } = await migrated(
    folderWith({
      [home]: "{}",
      "agents/cli.md": role("cli", "cli: claude"),
      "agents/none.md": role("none", "tools: []"),
      "agents/odd.md": role("odd", "spawning: sometimes"),
    }),
  );
  expect(report.changes).toEqual([]);
  expect(decisions).toEqual(
    matching(/^agents\/cli.md:4/, /^agents\/none.md:4/, /^agents\/odd.md:4/, /status is required/),
  );
});

test("roles in a folder that several hosts read change only for the right one", async () => {
  const files = { ".pi/agents/a.md": role("a", "tools:", "  - read") };
  const installing = (name) => folderWith({ ...files, ".pi/settings.json": { packages: [`npm:${name}`] } });
  const changed = ({ report }) => report.changes.length;
  const unknown = await migrated(folderWith(files));
  expect([changed(unknown), unknown.decisions]).toEqual([0, matching(/Pass --host pi-herdr-agents/)]);
  expect(changed(await migrated(folderWith(files), { host }))).toBe(1);
  expect(changed(await migrated(installing(host)))).toBe(1);
  expect((await migrated(installing("pi-subagents"))).report).toMatchObject({ changes: [], items: [] });
});
