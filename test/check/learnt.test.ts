import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { learningCommand } from "../../spec/check-constants.ts";
import { convert, roleChecker, testRoles } from "../../src/index.ts";
import { startEditor } from "../editors/client.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";
import { roleText } from "./role-arbitrary.ts";

const shape = (name) => join(repository, "conformance/small-hosts/shapes", name);
const role = (...lines) =>
  `---\nname: r\ndescription: Reads logs\n${lines.map((line) => `${line}\n`).join("")}---\nRead the logs.\n`;
const drafts = mkdtempSync(join(tmpdir(), "rolecall-learnt-"));
const [lines, yaml] = ["line-by-line", "plain"].map((name) => join(drafts, name, "host.yaml"));
const checkerFor = (host, file = "r.md") => roleChecker(file, { hosts: [host], cwd: folderWith() });
const found = ({ diagnostics }) => diagnostics.map(({ severity, code }) => `${severity} ${code}`).join(", ");
const usual = ["read", "bash", "edit", "write"];

// Each host is learnt once, by the command that messages name for a host in a folder.
beforeAll(async () => {
  const command = learningCommand.split(" ").slice(1);
  for (const name of ["line-by-line", "plain"]) {
    mkdirSync(join(drafts, name));
    const args = [...command.with(2, shape(name)), "--pi", piPath()];
    const { code, stdout } = await rolecall(args, { cwd: join(drafts, name) });
    expect([code, stdout]).toEqual([0, expect.stringMatching(/\d+ forms of a role was learnt/)]);
  }
}, 600_000);
afterAll(() => rmSync(drafts, { recursive: true }));

test("what check predicts of files that were not sampled is what their children get", async () => {
  const texts = {
    commas: role("may_use: read, bash"),
    brackets: role("may_use: [read, edit, write, bash]"),
    below: role("may_use:", "  - read"),
    capitals: role("may_use: Read, ls, Glob, WebFetch"),
    foreign: role("tools: read", "color: red", "tags:", "  - logs"),
    denial: role("may_use: read, bash", "disallowedTools: bash"),
    windows: role("may_use: ls").replaceAll("\n", "\r\n"),
    colon: role("may_use: find").replace("Reads logs", "Use for: all logs"),
  };
  const files = Object.entries(texts).map(([name, text]) => [name, text.replace("name: r", `name: ${name}`)]);
  const home = folderWith({
    "agent/settings.json": { packages: ["../host"] },
    "host/package.json": {
      name: "small",
      type: "module",
      pi: { extensions: ["shapes/line-by-line/index.js"] },
    },
    "project/README.md": "",
    ...Object.fromEntries(files.map(([name, text]) => [`agent/agents/${name}.md`, text])),
  });
  // The copy of a package holds nothing from the folders above it.
  cpSync(join(repository, "conformance/small-hosts"), join(home, "host"), { recursive: true });
  const { roles, diagnostics } = await testRoles({
    home,
    cwd: join(home, "project"),
    agentDir: join(home, "agent"),
    pi: piPath(),
  });
  for (const [name, text] of files) {
    const checked = (await checkerFor(lines, `${name}.md`)).check(text);
    const [{ loads, tools }] = checked.readings;
    const leaks = (all) =>
      all.some(({ code, file }) => code === "tools-limit-ignored" && file.endsWith(`${name}.md`));
    expect(leaks(checked.diagnostics), name).toBe(leaks(diagnostics));
    const child = roles.find((each) => each.name === name);
    expect([loads, tools?.toSorted()], name).toEqual([child.launched, child.tools.toSorted()]);
  }
});

test.for([
  [lines, role("may_use: read, grep"), "", ["read", "grep"]],
  [lines, role(), "", usual],
  [lines, role("may_use:", "  - read"), "error tools-limit-ignored", usual],
  [lines, role("may_use: [read, grep, ls]"), "error list-misread", ["grep"]],
  [lines, role("may_use: read, Grep"), "error tool-name-case", ["read"]],
  [lines, role("may_use: read, gerp"), "warning unknown-tool", ["read"]],
  [lines, role("tools: read"), "error tools-limit-ignored", usual],
  [lines, `\ufeff${role("may_use: read")}`, "error tools-limit-ignored", usual],
  [lines, role("may_use: read").replace("name: r", 'name: "r"'), "warning name-mismatch", ["read"]],
  [lines, role("may_use: read").replace("Read the logs.", ""), "error prompt-missing", undefined],
  [yaml, role("tools: [read, grep]", "color: red"), "", ["read", "grep"]],
  [yaml, role("tools: []"), "", []],
  [yaml, role("tools: read", "model: anthropic/claude-haiku-4-5"), "", ["read"]],
  [yaml, role("tools: read, bash", "disallowedTools: bash"), "error tools-limit-ignored", ["read", "bash"]],
  [yaml, role().replace("Reads logs", "Use for: logs"), "error yaml-syntax", undefined],
  [yaml, role().replace("Reads logs", "Ticket #7: logs"), "", usual],
  [yaml, role().replace("description: Reads logs\n", ""), "error missing-key", undefined],
])("learnt file %#", async ([host, text, expected, tools]) => {
  const result = (await checkerFor(host)).check(text);
  const [reading] = result.readings;
  expect([found(result), reading.loads ? reading.tools : undefined]).toEqual([expected, tools]);
  for (const { message } of result.diagnostics) expect(message).toContain("as learnt from");
});

test.for([
  role("may_use: { read }"),
  role("may_use: read", "may_use: bash"),
  role("may_use: read, mcp__*"),
  role("may_use: read", "rank: true"),
  role("blocked_tools: bash"),
  role("may_use: read").replaceAll("\n", "\r"),
  role("may_use:", "  - read", "rank: true"),
])("%j has a form that was not tried, and so is unknown, no error and not repaired", async (text) => {
  const checker = await checkerFor(lines);
  const result = checker.check(text);
  expect(found(result)).toContain("info form-not-learnt");
  expect(found(result)).not.toContain("error");
  expect(result.readings).toMatchObject([{ tools: null, unlearnt: [expect.any(String)] }]);
  expect(checker.fix(text)).toBe(text);
});

test("a file that stops every launch is said to", async () => {
  const [{ message }] = (await checkerFor(lines)).check(role().replace("Read the logs.", "")).diagnostics;
  expect(message).toContain("will launch no role at all");
});

test("a repair writes a form that was tried", async () => {
  const checker = await checkerFor(lines);
  for (const text of [
    role("may_use:", "  - Read", "  - ls"),
    role("may_use: read, ls").replaceAll("\n", "\r\n"),
    role("tools: [Read, ls]"),
    role("allowed-tools: read, ls"),
    `\n${role("may_use: read, ls")}`,
    role("may_use: read, ls").replace("name: r", 'name: "r"'),
  ])
    expect(checker.fix(text), text).toBe(role("may_use: read, ls"));
});

test("with only the plain role learnt, no generated file gets an error or a repair", async () => {
  const { learnt, ...rest } = parse(readFileSync(yaml, "utf8"));
  const forms = { "a plain role": learnt.forms["a plain role"] };
  const cwd = folderWith({ "host.json": { ...rest, learnt: { ...learnt, forms } } });
  const checker = await checkerFor(join(cwd, "host.json"));
  for (const text of fc.sample(roleText, { seed: 5, numRuns: 200, unbiased: true })) {
    expect(found(checker.check(text)), text).not.toContain("error");
    expect(checker.fix(text)).toBe(text);
  }
});

const project = (host, files) =>
  folderWith({
    "rolecall.config.json": { hosts: ["host.yaml"] },
    "host.yaml": readFileSync(host, "utf8"),
    ...files,
  });

test("check, roles and the editor take the file from the project's settings, and call it learnt", async () => {
  const files = {
    ".pi/agents/r.md": role("may_use:", "  - read"),
    ".pi/agents/s.md": "---\nmay_use: { ls }\n---\nGo.\n",
  };
  const cwd = project(lines, files);
  const options = { cwd, env: { PI_CODING_AGENT_DIR: join(cwd, "agent") } };
  const checked = await rolecall(["check"], options);
  expect([checked.code, checked.stdout]).toEqual([
    1,
    expect.stringContaining("line-by-line@1.0.0 (named in rolecall.config.json; learnt from"),
  ]);
  const report = (await rolecall(["roles", "--format", "json"], options)).json();
  expect(validatorOf("roles-report")(report)).toBe(true);
  expect(report).toMatchObject({
    host: { evidence: "learnt" },
    roles: [
      { name: "r", tools: usual },
      { name: "s", tools: null, unlearnt: ["a tool list that is written so"] },
    ],
  });
  const editor = await startEditor(cwd);
  onTestFinished(editor.stop);
  const shown = await editor.open(".pi/agents/r.md", files[".pi/agents/r.md"]).diagnostics();
  expect(shown).toMatchObject([
    { code: "tools-limit-ignored", message: expect.stringContaining("as learnt") },
  ]);
});

test("a description with nothing learnt is refused, with the command that learns", async () => {
  const cwd = folderWith({ "host.yaml": "name: mine\n", "r.md": role() });
  const { code, stderr } = await rolecall(["check", "r.md", "--description", "host.yaml"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("--draft")]);
});

test.for([
  ["claude-code", "line-by-line", role("tools: [Read, Glob]", "model: haiku"), role("may_use: read, find")],
  ["line-by-line", "pi-subagents", role("may_use: read, ls"), role("tools: read, ls")],
  [
    "claude-code",
    yaml,
    role("tools: Read", "model: haiku"),
    role("model: anthropic/claude-haiku-4-5", "tools: read"),
  ],
  ["line-by-line", "pi-subagents", role("may_use: read", "rank: true"), /"rank" was not learnt/],
  [
    "claude-code",
    "line-by-line",
    role("tools: Read").replace("name: r", "name: r+"),
    /was not seen to take its "name"/,
  ],
])("convert %#: from %s", async ([from, to, text, expected]) => {
  const cwd = project(lines, { "r.md": text });
  const [{ reason, output }] = (await convert({ cwd, paths: ["r.md"], from, to, out: "out" })).files;
  expect(reason ?? readFileSync(join(cwd, output), "utf8")).toMatch(expected);
});
