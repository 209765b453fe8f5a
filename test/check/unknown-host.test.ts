import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { realHosts } from "../support/real-packages.ts";

const role = (lines) => `---\nname: r\ndescription: Reads\n${lines}\n---\nGo.\n`;
const listRole = { ".pi/agents/r.md": role("tools: [read, grep]") };
const checkIn = (cwd, options = {}) =>
  check({ cwd, home: join(cwd, "home"), agentDir: join(cwd, "agent"), ...options });
const manifest = (repository) => ({ name: "pi-subagents", version: "0.88.1", repository });
const fromNpm = { packages: ["npm:pi-subagents"] };

test.for([
  ["nothing is installed", {}],
  ["a local extension is the host", { ".pi/extensions/subagent/index.ts": "export default () => {};" }],
  [
    "a package holds its own host",
    { "package.json": { pi: { extensions: ["x.ts"] } }, "agents/s.md": role("tools: [ls]") },
  ],
  [
    "another host has the package's name",
    { ".pi/settings.json": { packages: ["git:github.com/other/pi-subagents"] } },
  ],
  [
    "a local one has it",
    {
      ".pi/extensions/s/package.json": manifest("github:other/pi-subagents"),
      ".pi/extensions/s/index.ts": "",
    },
  ],
  [
    "a filter turns it off",
    { ".pi/settings.json": { packages: [{ source: "npm:pi-subagents", extensions: ["-index.js"] }] } },
  ],
  [
    "the project is distrusted",
    { ".pi/settings.json": fromNpm, "agent/settings.json": { defaultProjectTrust: "never" } },
  ],
])("where %s, a list that some host reads is neither blamed nor rewritten", async ([, files]) => {
  const cwd = folderWith({ ...listRole, ...files });
  const report = await checkIn(cwd, { fix: true });
  expect(report).toMatchObject({ hosts: [], changes: [], summary: { errors: 0 } });
  expect(report.diagnostics.filter(({ file }) => file.endsWith(".md"))).toEqual([]);
  expect(report.unknownHost).toContain("rolecall test roles");
  expect(readFileSync(join(cwd, ".pi/agents/r.md"), "utf8")).toBe(listRole[".pi/agents/r.md"]);
});

test.for([
  ["its own repository", { ".pi/settings.json": { packages: ["git:github.com/nicobailon/pi-subagents"] } }],
  [
    "a local extension",
    {
      "agent/extensions/s/package.json": manifest("github:nicobailon/pi-subagents"),
      "agent/extensions/s/index.ts": "",
    },
  ],
  [
    "a path in the settings",
    {
      ".pi/settings.json": { extensions: ["../s"] },
      "s/package.json": { ...manifest(), pi: { extensions: ["src/main.ts"] } },
      "s/src/main.ts": "",
    },
  ],
])("the host is found through %s", async ([, files]) => {
  const { hosts, diagnostics } = await checkIn(folderWith({ ...listRole, ...files }));
  expect(hosts.map(({ id }) => id)).toEqual(["pi-subagents@0.88.1"]);
  expect(diagnostics).toMatchObject([{ code: "list-misread", severity: "error" }]);
});

test("a link to Pi's example is that host", async () => {
  const cwd = folderWith(listRole);
  mkdirSync(join(cwd, "agent/extensions"), { recursive: true });
  symlinkSync(realHosts()["pi-example"], join(cwd, "agent/extensions/subagent"));
  expect((await checkIn(cwd)).hosts).toMatchObject([{ id: "pi-example@1.11.0" }]);
});

test("a copy of an agent folder is judged by its own settings, not by those of whoever checks it", async () => {
  const cwd = folderWith({
    "agent/settings.json": fromNpm,
    "dots/.pi/agent/settings.json": { packages: [] },
    "dots/.pi/agent/agents/r.md": role("tools: [read]"),
  });
  expect(await checkIn(cwd, { paths: ["dots"] })).toMatchObject({ hosts: [], diagnostics: [] });
});

test.for([
  ["dots", "dots"],
  ["dots/agent", "dots"],
  ["dots/agent", "dots/agent"],
  ["dots/pi/.pi/agent", "dots"],
])("of an agent folder at %s, a check of %s takes the roles, and no skill or prompt", async ([at, path]) => {
  const cwd = folderWith({
    [`${at}/settings.json`]: fromNpm,
    [`${at}/package.json`]: { keywords: ["pi-package"] },
    [`${at}/agents/r.md`]: role("tools: [read]"),
    [`${at}/prompts/p.md`]: "---\ndescription: Reviews\n---\nReview.\n",
    [`${at}/skills/s/notes.md`]: "Notes.\n",
  });
  const { diagnostics } = await checkIn(cwd, { paths: [path] });
  expect(diagnostics).toMatchObject([{ file: join(at, "agents/r.md"), code: "list-misread" }]);
});

test("the documents of a repository are not taken for roles", async () => {
  const cwd = folderWith({
    "agent/settings.json": fromNpm,
    "repo/.git/HEAD": "",
    "repo/docs/design.md": "# Design\n",
    "repo/skills/s/SKILL.md": role(""),
    "repo/team/r.md": role("tools: [read]"),
  });
  const { diagnostics } = await checkIn(cwd, { paths: ["repo"] });
  expect(diagnostics).toMatchObject([{ file: join("repo/team/r.md"), code: "list-misread" }]);
});

test.for([
  ["tools; read", ["error tools-limit-ignored"]],
  ["\u200btools: read", ["error tools-limit-ignored"]],
  ["Disallowed tools: bash", ["error tools-limit-ignored"]],
  ["“tools”: read", ["error tools-limit-ignored"]],
  ["allowed-tools: read", ["warning tools-limit-ignored"]],
  ["tools: read, gerp", ["warning unknown-tool"]],
  ["tools: read, web_search\nmax_cost: 3\nthinking: auto", []],
])("on an unknown host, %j gives %j", async ([lines, expected]) => {
  const { diagnostics } = await checkIn(folderWith({ ".pi/agents/r.md": role(lines) }));
  expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
  expect(diagnostics.filter(({ fix }) => fix)).toEqual([]);
});

test("the text says once that the host is unknown, and names a package that is not installed", async () => {
  const cwd = folderWith({
    ...listRole,
    ".agents/s.md": role(""),
    ".pi/settings.json": { packages: ["npm:crew"] },
  });
  const { stdout, code } = await rolecall(["check"], { cwd, env: { HOME: join(cwd, "home") } });
  expect([code, stdout.match(/Host: unknown/g).length]).toEqual([0, 1]);
  expect(stdout).toContain(".pi/settings.json lists npm:crew, which is not installed.");
});

test("a version that was not run is not passed off as measured, and keeps the keys that it read", async () => {
  const cwd = folderWith({ "r.md": role("completionGuard: false\nfallbackModels: a/b") });
  expect(await checkIn(cwd, { hosts: ["pi-subagents@0.50.0"] })).toMatchObject({
    hosts: [{ evidence: "read" }],
    diagnostics: [],
  });
  const { hosts } = await checkIn(cwd, { hosts: ["pi-subagents@0.80.0"] });
  expect(hosts[0].note).toBe("pi-subagents 0.80.0 was not run. These facts were measured on 0.88.1.");
});

test.for([">=0.50.0", "*"])(
  "no release in the peer range %s is called measured unless it was run",
  async (range) => {
    const pack = {
      name: "p",
      "pi-subagents": { agents: ["./roles"] },
      peerDependencies: { "pi-subagents": range },
    };
    const { hosts } = await checkIn(folderWith({ "package.json": pack, "roles/r.md": role("tools: ls") }));
    const claimed = hosts.filter(({ evidence, note }) => evidence === "measured" && !note);
    expect(hosts.length).toBeGreaterThan(1);
    expect(claimed.filter(({ id }) => id !== "pi-subagents@0.88.1")).toEqual([]);
  },
);

test.for(["text", "json", "sarif", "github"])(
  "%s says that the host is unknown, and --strict exits with 3",
  async (format) => {
    const cwd = folderWith({ ".pi/agents/a.md": "---\nname: a\ndescription: b\ntools : read\n---\nBody\n" });
    const run = (...flags) =>
      rolecall(["check", "--format", format, ...flags], { cwd, env: { HOME: folderWith() } });
    const stdout = expect.stringContaining("no host that rolecall knows");
    expect([await run(), await run("--strict")]).toMatchObject([
      { code: 0, stdout },
      { code: 3, stdout },
    ]);
  },
);

test("a strict run on an unknown host leaves the baseline as it was", async () => {
  const cwd = folderWith({ ".pi/agents/r.md": role("allowed-tools: read") });
  const update = (...args) =>
    rolecall(["check", "--strict", "--baseline", "known.json", "--update-baseline", ...args], {
      cwd,
      env: { PI_CODING_AGENT_DIR: join(cwd, "agent") },
    });
  expect((await update("--host", "pi-subagents")).code).toBe(0);
  const saved = readFileSync(join(cwd, "known.json"), "utf8");
  const { code, stdout } = await update();
  expect([code, stdout]).toEqual([3, expect.stringContaining("the baseline was not written")]);
  expect(readFileSync(join(cwd, "known.json"), "utf8")).toBe(saved);
});
