import { expect, test } from "vitest";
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
  ["tools: +grep", "pi-example", "tools-limit-ignored"],
  ["tools: +grep", "pi-subagents", "unknown-tool"],
])("%j on %s is %s", async (lines, host, code) => {
  expect(await codesOf(lines, host)).toEqual([code]);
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
