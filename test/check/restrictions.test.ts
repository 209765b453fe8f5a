import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check, roleChecker } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";

async function codesOf(lines, host) {
  const cwd = folderWith({ "a.md": `---\nname: a\ndescription: b\n${lines}\n---\nBody\n` });
  return (await rolecall(["check", "a.md", "--host", host, "--format", "json"], { cwd }))
    .json()
    .diagnostics.map(({ code }) => code);
}

test.each([
  ["readonly: true", "pi-herdr-agents", "tools-limit-ignored"],
  ["readonly: true\ntools: read", "pi-herdr-agents", "unknown-key"],
  ["permission:\n  bash: deny", "@tintinweb/pi-subagents", "tools-limit-ignored"],
  ["permission:\n  bash: allow", "@tintinweb/pi-subagents", "unknown-key"],
  ["tools: read, bash\ndisallowedTools: Bash(rm:*)", "pi-subagents", "tools-limit-ignored"],
  ["tools: read, bash\ndisallowedTools: Bash(rm:*)", "@tintinweb/pi-subagents", "tools-limit-ignored"],
  ["tools: read\ndisallowedTools: Bash(rm:*)", "pi-subagents", "unknown-key"],
  ["tools: read, write\npermission:\n  Write: deny", "pi-subagents", "tools-limit-ignored"],
  ['tools: read, write\npermission:\n  "*": ask\n  read: allow', "pi-subagents", "tools-limit-ignored"],
  ["tools: +grep", "pi-example", "tools-limit-ignored"],
  ["tools: +grep", "pi-subagents", "unknown-tool"],
])("%j on %s is %s", async (lines, host, code) => {
  expect(await codesOf(lines, host)).toEqual([code]);
});

test.each([
  "description: Retired\nenabled: false",
  "description: Retired\ndisabled: true",
  "name: a\ndescription: b\ndisallowedTools: Bash(rm:*), Write",
  "name: a\ndescription: b\ntools: Read, Write\npermissionMode: plan",
])("no repair starts a child that %j was meant to hold back, or hides that it does", async (lines) => {
  const text = `---\n${lines}\n---\nBody\n`;
  const checker = await roleChecker("a.md", { hosts: ["pi-subagents"], cwd: folderWith() });
  expect(checker.fix(text)).toBe(text);
  expect(checker.check(text).diagnostics.map(({ severity }) => severity)).toContain("error");
});

test("a pack for two hosts gets the deny list of each", async () => {
  const cwd = folderWith({
    "package.json": { name: "p", version: "1.0.0", pi: { subagents: { agents: ["agents"] } } },
    "agents/a.md": "---\nname: a\ndescription: b\nexcludeTools: write\n---\nBody\n",
  });
  await rolecall(["check", "--fix", "--host", "pi-subagents", "--host", "@tintinweb/pi-subagents"], { cwd });
  expect(readFileSync(join(cwd, "agents/a.md"), "utf8")).toContain(
    "\nexcludeTools: write\ndisallowed_tools: write\n",
  );
});

test("a Latin-1 byte does not hide a lost limit", async () => {
  const text = "---\nname: a\ndescription: Prüfer\nallowed-tools: read\n---\nBody\n";
  const cwd = folderWith({ "a.md": Buffer.from(text, "latin1") });
  const { diagnostics } = await check({ cwd, hosts: ["pi-subagents"] });
  expect(diagnostics.map(({ code }) => code)).toEqual(["file-encoding", "tools-limit-ignored"]);
});

test.each([
  [{ agentOverrides: { a: { excludeTools: ["Bash"] } } }, ["error tools-limit-ignored"]],
  [{ agentOverrides: { a: { excludeTools: ["bash, write"] } } }, ["error tools-limit-ignored"]],
  [{ agentOverrides: { a: { excludeTools: ["Bash"], tools: ["read"] } } }, []],
  [{ agentOverrides: { a: { excludeTools: ["bash"] } }, maxThinking: "low" }, []],
  [{ agentOverride: { a: { tools: ["read"] } } }, ["warning config-key-unknown"]],
])("the settings %j give %j", async (subagents, expected) => {
  const cwd = folderWith({
    ".pi/settings.json": { subagents },
    ".pi/agents/a.md": "---\nname: a\ndescription: b\n---\nBody\n",
  });
  const { diagnostics } = (
    await rolecall(["check", "--host", "pi-subagents", "--format", "json"], { cwd })
  ).json();
  expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual(expected);
});

test.each([
  ["{agentDir}/agents", 'has no "parser"'],
  ["~/.pi/agent/agents", "must start with {agentDir} or {home} or {cwd}"],
])("a description with the folder %s and no parser is refused: %s", async (path, words) => {
  const list = { tool: "x", roles: { at: "", fields: { name: "" } } };
  const description = {
    version: 1,
    name: "h",
    newest: "1.0.0",
    evidence: "read",
    profiles: ["catalog"],
    locations: [{ layer: "user", path }],
    list,
  };
  const run = await rolecall(["roles", "--description", "h.json"], {
    cwd: folderWith({ "h.json": description }),
  });
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining(words)]);
});

test.each([
  [["web_search"], ["tools-limit-ignored"]],
  [["bash", "write"], []],
])("an override that excludes %j replaces no denial under another key", async (excludeTools, errors) => {
  const cwd = folderWith({
    ".pi/settings.json": { subagents: { agentOverrides: { a: { excludeTools } } } },
    ".pi/agents/a.md": "---\nname: a\ndescription: b\ndisallowedTools: bash, write\n---\nBody\n",
  });
  const run = await rolecall(["check", "--host", "pi-subagents", "--format", "json"], { cwd });
  const found = run.json().diagnostics.filter(({ severity }) => severity === "error");
  expect(found.map(({ code }) => code)).toEqual(errors);
});
