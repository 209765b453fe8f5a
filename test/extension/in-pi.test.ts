import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { trustIn } from "../../src/extension/session.ts";
import { startPi } from "../../src/testing.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath, piVersions, realHosts } from "../support/real-packages.ts";

const role = (name, line) => `---\nname: ${name}\ndescription: Counts\n${line}\n---\nCount.\n`;
const tintinweb = (version) => realHosts(version)["@tintinweb/pi-subagents"];
const start = (options = {}, version = "latest") =>
  startPi({ pi: piPath(version), packages: [tintinweb(version), repository], ...options });
const ours = (pi) => pi.notices.filter((notice) => notice.includes("rolecall: "));
const write = async (pi, path, content) => (await pi.call("write", { path, content })).text;
const untouched = /^Successfully [^\n]*$/;

test.for(piVersions)(
  "on Pi %s, an agent that loses a limit is told, repairs it, and is told no more",
  async (version) => {
    await using pi = await start({}, version);
    const path = ".pi/agents/owl.md";
    const content = role("owl", "allowed-tools: read, grep");
    const told = await pi.call("write", { path, content });
    expect(told).toMatchObject({
      isError: false,
      text: expect.stringMatching(/owl\.md:4:1 +error +tools-limit-ignored/),
    });
    expect(readFileSync(pi.path(path), "utf8")).toBe(content);

    const [, oldText, newText] = /^-(\w.*)\n\+(.*)/m.exec(told.text);
    expect((await pi.call("edit", { path, edits: [{ oldText, newText }] })).text).toMatch(untouched);
    const launched = pi.launch("owl", "Count the stars");
    const child = await pi.nextChild();
    expect(child.tools.toSorted()).toEqual(["grep", "read"]);
    await child.reply("Nine.");
    await launched;
  },
);

test("settings, a manifest and a second role of one name are checked, and no other file is", async () => {
  await using pi = await start({ files: { ".pi/agents/owl.md": role("owl", "tools: read") } });
  const lossy = role("hawk", "allowed-tools: read");
  for (const path of [
    "README.md",
    "agents/hawk.md",
    ".claude/agents/hawk.md",
    ".agents/skills/hawk/SKILL.md",
  ])
    expect(await write(pi, path, lossy), path).toMatch(untouched);
  for (const path of ["config.json", "web/package.json"])
    expect(await write(pi, path, "{"), path).toMatch(untouched);

  expect(await write(pi, "@.pi/agents/hawk.md", lossy)).toMatch(untouched);
  expect(await write(pi, pi.path("{agentDir}/agents/hawk.md"), lossy)).toContain("tools-limit-ignored");
  expect(await write(pi, ".pi/agents/twin.md", role("owl", "tools: ls"))).toContain("duplicate-name");
  expect(await write(pi, ".pi/subagents.json", '{ "maxConcurrent": 0 }')).toContain("config-invalid");
  const manifest = { name: "pack", version: "1.0.0", pi: { subagents: { agents: ["./absent"] } } };
  expect(await write(pi, "pack/package.json", JSON.stringify(manifest))).toMatch(
    /package\.json:1:\d+ +error/,
  );
});

// This Pi is not the rig's, since the command starts a rig of its own.
test("the user is told at the start, /rolecall says why, and /rolecall test launches or is cancelled", async () => {
  const home = folderWith({
    ".pi/agent/settings.json": { packages: [tintinweb(), repository] },
    "app/.pi/agents/owl.md": role("owl", "allowed-tools: read"),
    "app/.pi/agents/hawk.md": role("hawk", "tools: [read"),
    "app/.pi/agents/wren.md": role("wren", "tools: read"),
  });
  const pi = spawn(process.execPath, [piPath(), "--mode", "rpc", "--no-session"], {
    cwd: join(home, "app"),
    env: { ...process.env, HOME: home, PI_CODING_AGENT_DIR: join(home, ".pi/agent"), PI_OFFLINE: "1" },
    stdio: ["pipe", "pipe", "ignore"],
  });
  const ended = once(pi, "close");
  onTestFinished(() => pi.stdin.end() && ended);
  const lines = createInterface({ input: pi.stdout })[Symbol.asyncIterator]();
  const type = (message) => pi.stdin.write(`${JSON.stringify({ type: "prompt", message })}\n`);
  async function shown(start) {
    for (;;) {
      const { message, statusText } = JSON.parse((await lines.next()).value);
      if (start.test(message ?? statusText)) return message ?? statusText;
    }
  }

  expect(await shown(/^rolecall: /)).toMatch(
    /lost a limit on their tools: "owl"\. .*refuses these roles: "hawk"\./,
  );
  type("/rolecall");
  expect(await shown(/^(Host|rolecall): /)).toMatch(/^wren +project +read .*tools-limit-ignored/ms);
  type("/rolecall test wren");
  expect(await shown(/^(Host|rolecall): |\[/)).toContain("[1/1] wren");
  expect(await shown(/^(Host|rolecall): /)).toMatch(/^wren .* read$.*1 of 1 role started/ms);
  type("/rolecall test");
  await shown(/stops it/);
  type("/rolecall cancel");
  expect(await shown(/^(Host|rolecall): |cancelled/)).toBe("rolecall test was cancelled.");
});

test("the skill has the host's facts, and a child has neither the skill nor the findings", async () => {
  const example = realHosts()["pi-example"];
  for (const host of [tintinweb(), example]) {
    const files = { "{agentDir}/agents/owl.md": role("owl", "tools: read, write") };
    await using pi = await start({ packages: [host, repository], files });
    const { commands } = await pi.rpc({ type: "get_commands" });
    const { path } = commands.find(({ name }) => name === "skill:rolecall").sourceInfo;
    const { text } = await pi.call("read", { path });
    expect(text).toContain(pi.path("{agentDir}/agents"));
    expect(text).toContain(`- "tools: []": ${host === example ? "every tool" : "none"}`);
    expect(text.includes("`disallowed_tools`")).toBe(host !== example);

    const launched = pi.launch("owl", "Count the stars");
    const child = await pi.nextChild();
    expect(child.prompt).not.toContain(path);
    const content = role("hawk", "allowed-tools: read");
    expect(await child.call("write", { path: ".pi/agents/hawk.md", content })).toMatch(untouched);
    await child.reply("Nine.");
    await launched;
    await pi.newSession();
    expect(await write(pi, ".pi/agents/hawk.md", content)).toContain("tools-limit-ignored");
  }
});

test("a project that Pi distrusts can neither silence a finding nor show its roles", async () => {
  const files = {
    "rolecall.config.json": { severity: { "tools-limit-ignored": "off" } },
    ".pi/settings.json": {},
    ".pi/agents/owl.md": role("owl", "tools: read"),
  };
  await using pi = await start({ files, args: ["--no-approve"] });
  expect(await write(pi, ".pi/agents/hawk.md", role("hawk", "allowed-tools: read"))).toContain(
    "tools-limit-ignored",
  );
  const shown = await pi.type("/rolecall");
  expect(shown).toContain("does not trust this project");
  expect(shown).not.toContain("owl");
});

test("Pi's trust of a folder with nothing to load is not passed on to the project above it", () => {
  const root = folderWith({ ".pi/extensions/unseen.js": "", "src/main.js": "" });
  const trust = (cwd, isTrusted) => trustIn({ cwd, isProjectTrusted: () => isTrusted });
  expect([trust(join(root, "src"), true), trust(root, true), trust(root, false)]).toEqual([
    undefined,
    true,
    false,
  ]);
});

test.for([
  ["broken settings", undefined, "rolecall.config.json"],
  ["a checker that cannot load", 'throw new Error("Torn file");', "Torn file"],
  ["a checker that exits", "process.exit(0);", "The checker has ended"],
])("%s is one notice, and fails no write", async ([, checker, cause]) => {
  const copy = folderWith();
  for (const name of ["package.json", "dist/extension.js"]) cpSync(join(repository, name), join(copy, name));
  writeFileSync(join(copy, "dist/extension-checker.js"), checker ?? "");
  await using pi = await start({
    packages: [tintinweb(), checker ? copy : repository],
    files: { "rolecall.config.json": "{" },
  });
  for (const name of ["owl", "hawk"])
    expect(await write(pi, `.pi/agents/${name}.md`, role(name, "allowed-tools: read"))).toMatch(untouched);
  expect(ours(pi)).toEqual([expect.stringContaining(cause)]);
});
