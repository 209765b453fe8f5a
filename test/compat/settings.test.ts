import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/cli.ts";
import { compat, withCode } from "../support/compat.ts";
import { fixture, modelPack, packageFiles, registersCommand, skill } from "../support/packages.ts";
import { herdrCheckout, piVersions, realHosts } from "../support/real-packages.ts";

const userSettings = ".pi/agent/settings.json";
const projectSettings = "project/.pi/settings.json";
const shipping = (name, at, files) => packageFiles(name, registersCommand("ship"), { at, files });

/** Runs `compat` with no packages, as the user of this home folder, in its project. */
function compatIn(home, args = [], piVersion = "latest") {
  return compat(args, {
    cwd: join(home, "project"),
    env: { HOME: home, USERPROFILE: home, PI_CODING_AGENT_DIR: "" },
    piVersion,
  });
}

const homeWith = (files) => folderWith({ "project/README.md": "", ...files });

function snapshot(folder) {
  return readdirSync(folder, { recursive: true }).map((entry) => {
    const stats = lstatSync(join(folder, entry));
    return [entry, stats.mtimeMs, stats.isFile() && readFileSync(join(folder, entry), "hex")];
  });
}

describe.each(piVersions)("on Pi %s", (piVersion) => {
  test("local, npm and git packages and loose extensions are found as Pi installed them, and nothing of the user's changes", async () => {
    const scribbles =
      'fs.writeFileSync("note", ""); fs.writeFileSync(process.env.PI_CODING_AGENT_DIR + "/note", ""); if (fs.readFileSync(process.env.PI_CODING_AGENT_DIR + "/auth.json", "utf8").includes("sk-")) throw new Error("saw the key");';
    const home = homeWith({
      [userSettings]: {
        packages: [
          "~/my packages/local",
          "npm:@acme/from-npm",
          "git:github.com/acme/from-git",
          "npm:not-installed",
        ],
      },
      ".pi/agent/auth.json": { key: "sk-private" },
      ".pi/agent/extensions/loose.js": `export default (pi) => { ${registersCommand("ship")} };`,
      ...packageFiles("local", `${registersCommand("ship")} ${scribbles}`, { at: "my packages/local" }),
      ...shipping("@acme/from-npm", ".pi/agent/npm/node_modules/@acme/from-npm"),
      ...shipping("from-git", ".pi/agent/git/github.com/acme/from-git"),
    });
    const before = snapshot(home);
    const { code, report } = await compatIn(home, [], piVersion);
    expect(report.diagnostics.map(({ code, owners }) => [code, ...owners])).toEqual([
      ["command-renamed", "@acme/from-npm", "from-git", "local", "loose.js"],
      ["package-missing", "npm:not-installed"],
    ]);
    expect(snapshot(home)).toEqual(before);
    expect(code).toBe(1);
  });

  test("filters are honoured", async () => {
    const home = homeWith({
      [userSettings]: { packages: ["~/a", { source: "~/b", extensions: [], skills: ["!skills/tidy"] }] },
      ...shipping("a", "a", { ...skill("tidy"), ...skill("sweep") }),
      ...shipping("b", "b", { ...skill("tidy"), ...skill("sweep") }),
    });
    const { report } = await compatIn(home, [], piVersion);
    expect(report.diagnostics).toMatchObject([
      { code: "skill-shadowed", message: expect.stringContaining('"sweep"') },
    ]);
  });
});

test("a project's packages run only once it is trusted", async () => {
  const home = homeWith({
    [userSettings]: { packages: ["~/a"] },
    [projectSettings]: { packages: ["../b"] },
    ...shipping("a", "a"),
    ...shipping("b", "project/b"),
  });
  const codes = async (...args) => (await compatIn(home, args)).report.diagnostics.map(({ code }) => code);
  expect(await codes()).toEqual(["project-untrusted"]);
  expect(await codes("--approve")).toEqual(["command-renamed"]);
  writeFileSync(join(home, ".pi/agent/trust.json"), JSON.stringify({ [join(home, "project")]: true }));
  expect(await codes()).toEqual(["command-renamed"]);
});

test("a package in both scopes is loaded once, as the project has it", async () => {
  const home = homeWith({
    [userSettings]: { packages: ["npm:a"], defaultProjectTrust: "always" },
    [projectSettings]: { packages: ["npm:a"] },
    ...shipping("a", ".pi/agent/npm/node_modules/a"),
    ...shipping("a", "project/.pi/npm/node_modules/a"),
  });
  const { code, report } = await compatIn(home);
  expect([code, report.packages.map(({ origin }) => origin)]).toEqual([0, ["project"]]);
});

test("unreadable settings are named with their position, and the other scope is still checked", async () => {
  const home = homeWith({
    [userSettings]: '{\n  "packages": [\n    "~/a",\n  ]\n}',
    [projectSettings]: `\ufeff${JSON.stringify({ packages: ["../a", "../b", 7] })}`,
    ...shipping("a", "project/a"),
    ...shipping("b", "project/b"),
  });
  const { report } = await compatIn(home, ["--approve"]);
  expect(withCode(report, "settings-unreadable")).toMatchObject([
    {
      file: join(home, userSettings),
      line: 3,
      column: 10,
      message: expect.stringContaining("a trailing comma"),
    },
    { file: join(home, projectSettings) },
  ]);
  expect(withCode(report, "command-renamed")).toHaveLength(1);
});

test("the user's own roles are seen, under their real paths", async () => {
  const home = homeWith({ ".pi/agent/agents/bad.md": "---\ntools: [read\n---\n" });
  const { report } = await compatIn(home, ["reference:role-packs", "--with-settings"]);
  const file = join(home, ".pi/agent/agents/bad.md");
  expect(report.diagnostics).toMatchObject([
    { code: "role-rejected", file, message: expect.stringContaining(file) },
  ]);
});

async function expectHiddenByProjectAgentDir(host) {
  const home = homeWith({
    [userSettings]: { packages: [host, modelPack] },
    "project/.pi/agent/settings.json": {},
  });
  const hidden = withCode((await compatIn(home)).report, "child-cannot-resolve");
  expect(hidden).toMatchObject([
    {
      owners: ["pi-rolecall-model-pack"],
      message: expect.stringContaining(`${join(home, "project/.pi/agent")} replaces`),
    },
  ]);

  writeFileSync(join(home, "project/.pi/agent/settings.json"), JSON.stringify({ packages: [modelPack] }));
  expect(withCode((await compatIn(home)).report, "child-cannot-resolve")).toEqual([]);
}

test("a project's .pi/agent hides the user's pack from a child (simulated host)", () =>
  expectHiddenByProjectAgentDir(fixture("herdr-host")));

test("a project's .pi/agent hides the user's pack from a child (real pi-herdr-agents)", (context) =>
  expectHiddenByProjectAgentDir(herdrCheckout(context)));

test("with no packages at all, nothing is proved", async () => {
  expect((await compatIn(homeWith({}))).code).toBe(3);
});

test("a package that needs a file which is not copied is unchecked, not blamed", async () => {
  const home = homeWith({
    [userSettings]: { packages: ["~/a"] },
    ".pi/agent/token.json": {},
    ...packageFiles("a", 'fs.readFileSync(process.env.PI_CODING_AGENT_DIR + "/token.json");', { at: "a" }),
  });
  const { code, report } = await compatIn(home);
  expect(report.diagnostics).toMatchObject([
    { code: "package-unchecked", message: expect.stringContaining(join(home, ".pi/agent/token.json")) },
  ]);
  expect(code).toBe(3);
});

test("a dangling link among the user's roles, and a host's own bad settings, reach the host", async () => {
  const home = homeWith({
    [userSettings]: { subagents: { agentOverrides: { scout: { tools: 5 } } } },
    ".pi/agent/agents/note.txt": "",
  });
  symlinkSync(join(home, "gone"), join(home, ".pi/agent/agents/old.md"));
  const codesWith = async (host) =>
    (await compatIn(home, [host, "--with-settings"])).report.diagnostics.map(({ code }) => code);
  expect(await codesWith("reference:role-packs")).toEqual(["role-rejected"]);
  expect(await codesWith(realHosts()["pi-subagents"])).toContain("listing-fails");
});

test("settings and a manifest with a byte order mark, which Pi takes and pi-subagents does not, are named", async () => {
  const marked = (value) => `\ufeff${JSON.stringify(value)}`;
  const pi = { extensions: [], subagents: { agents: ["."] } };
  const home = homeWith({
    [userSettings]: marked({ packages: [realHosts()["pi-subagents"], "~/a"] }),
    "a/package.json": marked({ name: "a", version: "1.0.0", pi }),
  });
  const refused = withCode((await compatIn(home)).report, "listing-fails");
  expect(refused.map(({ file }) => file)).toEqual([join(home, "a/package.json"), join(home, userSettings)]);
});
