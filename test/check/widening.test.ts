// No write gives a child a tool that its author held back, whichever command makes it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { convert, migrate, roleChecker } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";

const hook = (matcher) => `hooks:\n  PreToolUse:\n    - ${matcher}hooks:\n        - command: ./guard.sh`;

/** Each with the tools that it holds back, wholly or in part. */
const guards: [string, string[]][] = [
  ["disallowedTools: Bash(rm:*)", ["bash"]],
  ["disallowedTools: Bash(git push, git reset), Write", ["bash", "write"]],
  ["excludeTools: bash(rm *)", ["bash"]],
  ["disallowed_tools: wri*", ["write"]],
  ["deny-tools: Shell", ["bash"]],
  ["disabledTools: [run_shell_command, write_file]", ["bash", "write"]],
  ["blocked_tools: MultiEdit", ["edit"]],
  ["permissionMode: plan", ["bash", "edit", "write"]],
  ["permission-mode: dontAsk", ["bash", "edit", "write"]],
  ["sandbox_mode: read-only", ["bash", "edit", "write"]],
  ["readonly: true", ["edit", "write"]],
  [hook("matcher: Bash\n      "), ["bash"]],
  [hook("matcher: Edit|Write\n      "), ["edit", "write"]],
  [hook('matcher: "B.*"\n      '), ["bash"]],
  [hook(""), ["read", "bash", "edit", "write"]],
  ['permission:\n  bash:\n    "git push": ask', ["bash"]],
  ["permissions:\n  deny: [Bash(rm:*)]", ["bash"]],
  ['disallowedTools:\n  bash: ["rm *"]', ["bash"]],
  ["permissions:\n  allow: [Bash(git:*)]", ["bash"]],
  ['permission:\n  bash:\n    "git *": allow', ["bash"]],
  ["permision:\n  bash: deny", ["bash"]],
  ["permission:\n  Write: deny", ["write"]],
  ['permission:\n  "*": ask\n  read: allow', ["bash", "edit", "write"]],
  ["config:\n  disallowedTools: bash", ["bash"]],
  ["allowed-tools: Read, Grep, Glob, Edit, Write, Bash(git:*)", ["bash"]],
];

const list = fc
  .tuple(
    fc.subarray(["Read", "Grep", "Glob", "Bash", "Edit", "Write"], { minLength: 1 }),
    fc.constantFrom("tools: LIST", "tools: [LIST]"),
  )
  .map(([names, form]) => form.replace("LIST", names.join(", ")));
const role = (...lines) => `---\nname: r\ndescription: Works\n${lines.join("\n")}\n---\nGo.\n`;
const guarded = fc.tuple(list, fc.constantFrom(...guards));
const runs = { seed: Number(process.env.ROLECALL_SEED ?? 1), numRuns: 200, unbiased: true };
const denyKeys = { "pi-subagents": "excludeTools", "@tintinweb/pi-subagents": "disallowed_tools" };

/** Read off the text: the listed tools, less those that the host's own deny list names exactly. */
function leaked(text, tools, held, host) {
  const denied = new RegExp(`^${denyKeys[host]}: (.*)`, "m").exec(text)?.[1].match(/[^,[\] ]+/g) ?? [];
  return held.filter((tool) => (tools?.includes(tool) ?? true) && !denied.includes(tool));
}

const hosts = ["pi-subagents", "@tintinweb/pi-subagents", "pi-herdr-agents", "pi-example"];

test.for(hosts)("on %s, --fix turns on no guarded tool", async (host) => {
  const checker = await roleChecker("r.md", { hosts: [host], cwd: folderWith() });
  const outcomes = new Set();
  const property = fc.property(guarded, ([tools, [guard, held]]) => {
    const text = role(tools, guard);
    const fixed = checker.fix(text);
    const [{ loads, tools: given }] = checker.check(fixed).readings;
    outcomes.add(fixed === text);
    if (loads) expect(leaked(fixed, given, held, host)).toEqual([]);
  });
  fc.assert(property, runs);
  expect(outcomes.size).toBe(2);
});

test.for(hosts)("convert gives %s no guarded tool", async (to) => {
  const samples = fc.sample(guarded, runs);
  const cwd = folderWith(
    Object.fromEntries(
      samples.map(([tools, [guard]], index) => [
        `in/${1000 + index}.md`,
        role(tools, guard).replace("name: r\n", ""),
      ]),
    ),
  );
  const { files } = await convert({ paths: ["in"], from: "claude-code", to, out: "out", cwd });
  for (const [index, { output, tools }] of files.entries())
    if (output)
      expect(
        leaked(readFileSync(join(cwd, output), "utf8"), tools, samples[index][1][1], to),
        samples[index].join(),
      ).toEqual([]);
  expect(new Set(files.map(({ status }) => status)).size).toBe(2);
});

test("migrate removes no key that guards a listed tool", async () => {
  const textOf = ([guard]) => role("tools: [read, bash, edit, write]\nextensions: []\nskills: []", guard);
  const folder = "config/pi-subagent";
  const path = folderWith(
    Object.fromEntries(
      [...guards, ["colour: red"]].map((each, index) => [
        `${folder}/r${index}.md`,
        textOf(each).replace("name: r", `name: r${index}`),
      ]),
    ),
  );
  await migrate({ path, agentDir: path, host: "@henryqw/pi-subagent", write: true });
  const saved = (index) => readFileSync(join(path, folder, `r${index}.md`), "utf8");
  for (const [index, [guard]] of guards.entries()) expect(saved(index)).toContain(guard);
  expect(saved(guards.length)).not.toContain("colour");
});

test.for([
  ["tools: Read, Grep, Glob", "tools: read, grep, find"],
  ["tools: [Read, Glob]", "tools: read, find"],
  ["allowed-tools: Edit, MultiEdit", "tools: edit"],
  [`tools: Read\n${hook("matcher: Bash\n      ")}`, `tools: read\n${hook("matcher: Bash\n      ")}`],
])("on pi-subagents, %j becomes %j", async ([before, after]) => {
  const checker = await roleChecker("r.md", { hosts: ["pi-subagents"], cwd: folderWith() });
  expect(checker.fix(role(before))).toBe(role(after));
});

test.for([
  ["tools: Read, WebFetch", 'would still not start. No known tool is named "WebFetch"'],
  ["tools: Read, bash\npermissionMode: plan", 'would then get "bash", which "permissionMode" holds back'],
])("%j is left as it is, with the reason", async ([lines, reason]) => {
  const cwd = folderWith({ "r.md": role(lines) });
  const { code, stdout } = await rolecall(["check", "r.md", "--host", "pi-subagents", "--fix"], { cwd });
  expect([code, stdout]).toEqual([1, expect.stringContaining(reason)]);
  expect(readFileSync(join(cwd, "r.md"), "utf8")).toBe(role(lines));
});

test("a hook that the host never runs is a warning", async () => {
  const checker = await roleChecker("r.md", { hosts: ["pi-subagents"], cwd: folderWith() });
  expect(checker.check(role("tools: bash", hook("matcher: Bash\n      "))).diagnostics).toMatchObject([
    { severity: "warning", message: expect.stringContaining('use "bash" without this guard') },
  ]);
});
