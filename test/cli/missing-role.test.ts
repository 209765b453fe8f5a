import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, rolecall } from "../support/cli.ts";
import { modelPack } from "../support/packages.ts";

const role = (name) => `---\nname: ${name}\ndescription: Looks\ntools: read\n---\nLook.\n`;
const herdr = "git:github.com/someone/pi-herdr-agents";

/** A home with pi-herdr-agents 1.3.0 and the model pack on disk, and a project in `app`. */
function homeWith(files = {}, packages = [herdr]) {
  const home = folderWith({
    ".pi/agent/settings.json": { packages },
    ".pi/agent/git/github.com/someone/pi-herdr-agents/package.json": {
      name: "pi-herdr-agents",
      version: "1.3.0",
    },
    ".pi/agent/npm/node_modules/pi-subagents/package.json": { name: "pi-subagents", version: "0.88.1" },
    "app/src/index.js": "",
    ...files,
  });
  cpSync(modelPack, join(home, ".pi/agent/npm/node_modules/logs"), { recursive: true });
  return home;
}

async function roles(home, args, cwd = "app") {
  const env = { HOME: home, USERPROFILE: home, PI_CODING_AGENT_DIR: "" };
  const run = await rolecall(["roles", ...args], { cwd: join(home, cwd), env });
  return { ...run, said: (run.stdout + run.stderr).replaceAll(home, "~") };
}

test.each([
  [[], "pi-herdr-agents@1.3.0"],
  [["--host", "pi-herdr-agents"], "pi-herdr-agents@1.3.0"],
  [["--host", "pi-herdr-agents@2"], "pi-herdr-agents@2.0.0"],
])("with %j the host is %s", async (args, id) => {
  expect((await roles(homeWith(), [...args, "--format", "json"])).json().host.id).toBe(id);
});

test("of two installed hosts, none is guessed", async () => {
  const { code, said } = await roles(homeWith({}, [herdr, "npm:pi-subagents"]), []);
  expect([code, said]).toEqual([2, expect.stringContaining("pi-herdr-agents and pi-subagents")]);
});

test("a role that is listed is shown alone, whatever is wrong with others", async () => {
  const home = homeWith({
    "app/.pi/agents/owl.md": role("owl"),
    "app/.pi/agents/bad.md": `\ufeff${role("bad")}`,
  });
  const run = await roles(home, ["owl", "--format", "json"]);
  expect([run.code, run.json()]).toMatchObject([0, { roles: [{ name: "owl" }], diagnostics: [] }]);
});

test.each([
  [".pi/agents/owl.md", role("owl"), "Put it in ~/.pi/agent/agents or ~/app/src/.pi/agents."],
  ["app/src/.pi/roles/night.md", role("owl"), "Its folder is not searched"],
  ["app/.pi/agents/owl.md", role("owl"), "Start Pi in ~/app."],
  ["app/.claude/agents/owl.md", role("owl"), "--from claude-code"],
  ["app/src/.pi/agents/owl", role("owl"), 'does not end in lower-case ".md"'],
  ["app/src/.pi/agents/owl.md", role("owl").replaceAll("\n", "\r\n"), "drop this file"],
  ["app/src/.pi/agents/owl.md", role("night"), 'as "night"'],
  ["app/src/.pi/agents/owls.md", role("owls"), 'Did you mean "owls"?'],
  ["app/src/.pi/plans/owl.md", "# A plan\n", "No file of that name"],
])("a missing role is explained by %s", async (file, text, words) => {
  const { code, said } = await roles(homeWith({ [file]: text }), ["owl"], "app/src");
  expect(said).toContain(words);
  expect([code, said]).toEqual([1, expect.stringContaining('lists no role "owl"')]);
});

test.each([
  [[herdr, "npm:logs@0.1.0"], 0, "node_modules/logs/roles/log-reader.md"],
  [["npm:pi-subagents", "npm:logs"], 1, "does not appear to offer its roles"],
  [[herdr, { source: "npm:logs", extensions: [] }], 1, "filters the package"],
  [[herdr], 1, "No file of that name"],
])("a pack's role is followed through the packages %j", async (packages, code, words) => {
  expect(await roles(homeWith({}, packages), ["log-reader"])).toMatchObject({
    code,
    said: expect.stringContaining(words),
  });
});

test.each([
  ["npm:@me/pack@^1.2", "agent/npm/node_modules/@me/pack"],
  ["git:example.org/me/pack@v1", "agent/git/example.org/me/pack"],
  ["git:git@example.org:me/pack.git", "agent/git/example.org/me/pack"],
  ["https://example.org/me/pack", "agent/git/example.org/me/pack"],
  ["ssh://git@example.org/me/pack@v1", "agent/git/example.org/me/pack"],
  ["../mine/pack", "mine/pack"],
  ["~/mine/pack", "mine/pack"],
])("the package %s is in %s", async (source, place) => {
  const home = folderWith({
    "agent/settings.json": { packages: [source, "npm:absent", 7] },
    [`${place}/package.json`]: { pi: { extensions: [], subagents: { agents: ["roles"] } } },
    [`${place}/roles/owl.md`]: "---\nname: owl\ndescription: Looks\n---\nLook.\n",
  });
  const args = ["roles", "owl", "--host", "pi-subagents", "--agent-dir", "agent", "--format", "json"];
  const { roles } = (await rolecall(args, { cwd: home, env: { HOME: home } })).json();
  expect(roles.map(({ path }) => path)).toEqual([join(home, place, "roles/owl.md")]);
});

test.each([
  [
    { ".pi/agent/settings.json": '{"packages":["npm:pi-subagents",]}' },
    [],
    "settings.json is not valid JSON",
  ],
  [{ ".pi/agent/settings.json": { packages: ["npm:gone"] } }, [], "lists npm:gone, which is not installed"],
  [{}, ["--agent-dir", "nowhere"], "nowhere does not exist"],
])("with %j and %j, the cause is in Pi's settings", async (files, args, cause) => {
  const { code, said } = await roles(homeWith(files), ["owl", ...args]);
  expect([code, said]).toEqual([2, expect.stringContaining(cause)]);
});

test.each(["Owl", "owl.md"])(
  "asked for %s, it shows owl and does not say that there is no file",
  async (typed) => {
    const { said } = await roles(homeWith({ "app/.pi/agents/owl.md": role("owl") }), [typed]);
    expect(said).toContain(".pi/agents/owl.md");
    expect(said).not.toContain("No file");
  },
);

test("a host in a folder of another name is not taken for a pack", async () => {
  const home = homeWith({ "fork/package.json": { name: "pi-herdr-agents", version: "1.3.0" } }, ["~/fork"]);
  expect((await roles(home, ["--format", "json"])).json().diagnostics).toEqual([]);
});

test.each([herdr, "~/.pi/agent/git/github.com/someone/pi-herdr-agents"])(
  "check takes %s at its version on disk, as roles does",
  async (source) => {
    const home = homeWith({ "app/.pi/agents/owl.md": role("owl") }, [source]);
    const env = { HOME: home, USERPROFILE: home, PI_CODING_AGENT_DIR: "" };
    const run = await rolecall(["check", "--format", "json"], { cwd: join(home, "app"), env });
    expect(run.json().hosts.map(({ id }) => id)).toEqual(["pi-herdr-agents@1.3.0"]);
  },
);
