import { join } from "node:path";
import fc from "fast-check";
import { createJiti } from "jiti";
import { afterEach, expect, test, vi } from "vitest";
import { check, listRoles } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { installed, realHosts } from "../support/real-packages.ts";
import { setUp } from "./set-up-arbitrary.ts";

// The long run: ROLECALL_SET_UPS=1000 npx vitest run test/check/set-ups.test.ts
const count = Number(process.env.ROLECALL_SET_UPS ?? 100);

afterEach(() => vi.unstubAllEnvs());

const placesIn = (root, cwd = "project") => ({
  cwd: join(root, cwd),
  home: join(root, "home"),
  agentDir: join(root, "home/.pi/agent"),
});

test(`on ${count} generated set-ups, roles agrees with the discovery of real pi-subagents`, async () => {
  const { discoverAgents } = await createJiti(import.meta.url).import(
    join(realHosts()["pi-subagents"], "src/agents/agents.js"),
  );
  const outcomes = new Set();
  vi.stubEnv("PI_OFFLINE", "1");
  for (const { files, cwd } of fc.sample(setUp, { seed: 1, numRuns: count, unbiased: true })) {
    const places = placesIn(folderWith(files), cwd);
    vi.stubEnv("HOME", places.home);
    vi.stubEnv("PI_CODING_AGENT_DIR", places.agentDir);
    const real = await Promise.resolve()
      .then(() => discoverAgents(places.cwd, "both", "anthropic").agents)
      .catch((error) => (error.message.includes("settings.json") ? [] : Promise.reject(error)));
    const theirs = real.map(({ name, source, filePath, tools, excludeTools, model, thinking, aliases }) => [
      name,
      [source === "builtin" ? null : filePath, tools ?? null, excludeTools ?? [], model, thinking, aliases],
    ]);
    const { roles } = await listRoles({ host: "pi-subagents", ...places });
    const ours = roles.map(({ name, path, tools, deniedTools, model, thinking, aliases }) => [
      name,
      [path, tools, deniedTools ?? [], model, thinking, aliases],
    ]);
    expect(Object.fromEntries(ours), JSON.stringify({ cwd, files })).toEqual(Object.fromEntries(theirs));
    for (const outcome of roles.length === 0 ? ["none"] : roles.map(({ source }) => source))
      outcomes.add(outcome);
  }
  expect(outcomes).toEqual(new Set(["none", "builtin", "pack", "user", "project"]));
});

const role = (lines, name = "owl") => `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nGo.\n`;
const project = (subagents, lines = "tools: read", files = {}) =>
  folderWith({
    "home/.pi/agent/settings.json": { packages: ["npm:pi-subagents"] },
    "home/.pi/agent/npm/node_modules/pi-subagents/package.json": { name: "pi-subagents", version: "0.88.1" },
    "project/.pi/settings.json": { subagents },
    "project/.pi/agents/owl.md": role(lines),
    "project/src/a.txt": "",
    ...files,
  });
const run = (root, ...args) =>
  rolecall(args, {
    cwd: join(root, "project/src"),
    env: { HOME: join(root, "home"), PI_CODING_AGENT_DIR: "" },
  });
const findings = async (root) => (await check(placesIn(root))).diagnostics;

test("from a subfolder and by an alias, roles shows an override's tools and where they come from", async () => {
  const root = project({ agentOverrides: { owl: { tools: ["read", "bash"] } } }, "tools: read\naliases: hoe");
  const { code, stdout } = await run(root, "roles", "hoe");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/owl +project +read, bash/)]);
  expect(stdout).toContain(
    `owl has its tools from subagents.agentOverrides.owl.tools in ${root}/project/.pi/settings.json`,
  );
});

test("from a subfolder, roles finds the role of a pack that the project installs", async () => {
  const root = project({}, "", {
    "project/.pi/settings.json": { packages: ["npm:pi-subagents", "../pack"] },
    "project/pack/package.json": { name: "pack", "pi-subagents": { agents: ["./roles"] } },
    "project/pack/roles/fox.md": role("tools: ls", "fox"),
  });
  const { code, stdout } = await run(root, "roles", "fox", "--host", "pi-subagents");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/fox +pack +ls/)]);
});

test("a disabled role is absent, with the setting that disables it", async () => {
  const { code, stdout } = await run(
    project({ agentOverrides: { owl: { disabled: true } } }),
    "roles",
    "owl",
  );
  expect([code, stdout]).toEqual([1, expect.stringContaining('"owl" is disabled')]);
});

test("@tintinweb/pi-subagents offers no built-in role where its settings say so", async () => {
  const root = project({}, "", { "project/.pi/subagents.json": { disableDefaultAgents: true } });
  const { roles } = await listRoles({ host: "@tintinweb/pi-subagents", ...placesIn(root) });
  expect(roles.map(({ name }) => name)).toEqual(["owl"]);
});

test.for([
  [
    { reveiwer: { thinking: "low" } },
    { code: "unknown-role", severity: "warning", hint: 'Did you mean "reviewer"?' },
  ],
  [
    { owl: { fallbackModels: "a/b" } },
    { code: "config-key-unknown", severity: "error", hint: expect.stringContaining("Remove it") },
  ],
  [{ owl: { tools: "read" } }, { code: "config-invalid", severity: "error" }],
  [{ owl: { model: "speedy" } }, { code: "unknown-model" }],
])("check finds the fault in the overrides %j", async ([agentOverrides, expected]) => {
  expect(await findings(project({ agentOverrides }))).toMatchObject([
    { file: ".pi/settings.json", ...expected },
  ]);
});

test("broken settings are named, and the roles are still checked", async () => {
  const root = project({}, "tools: [read]", { "project/.pi/settings.json": '{ "theme": "dark", }' });
  expect((await findings(root)).map(({ code }) => code)).toEqual(["list-misread", "config-invalid"]);
});

test("check takes the folders that the settings add, and not those that they exclude", async () => {
  const files = {
    "project/crew/fox.md": role("tools: [ls]", "fox"),
    "project/.pi/agents/old/owl.md": role(""),
  };
  const root = project({ agentScanDirs: ["crew"], agentExcludeDirs: ["agents/old"] }, "", files);
  expect(await findings(root)).toMatchObject([{ file: "crew/fox.md" }]);
});

test.for([
  ["model: anthropic/claude-haiku-4.5:low", undefined],
  ["model: claude-haiku-4-5", undefined],
  ["model: own/tiny", undefined],
  ["model: of-an-extension/big", "unless an extension adds that model"],
  ["model: anthropic/claude-haiko-4-5", "refuse to launch"],
  ["model: speedy", "refuse to launch"],
  ["skills: knots", undefined],
  ["skills: knots, tides", 'named "tides"'],
  ["subagentOnlyExtensions: ./nowhere.ts", 'run "owl" without it'],
  ["tools: read, tide_table", "fail a foreground run"],
])("with Pi on the path, %j gives %s", async ([lines, words]) => {
  vi.stubEnv("PATH", installed("latest", ".bin"));
  const root = project({}, lines, {
    "home/.pi/agent/models.json": { providers: { own: { models: [{ id: "tiny" }] } } },
    "home/.agents/skills/sea/knots/SKILL.md": "",
  });
  expect(await findings(root)).toMatchObject(
    words ? [{ severity: "warning", message: expect.stringContaining(words) }] : [],
  );
});
