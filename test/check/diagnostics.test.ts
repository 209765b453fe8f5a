import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { describedHosts } from "../../spec/generated/hosts.ts";
import { check, resolveHost, roleChecker } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";

const [old, herdr, subagents, tintinweb, example] = [
  "pi-herdr-agents@1.3",
  "pi-herdr-agents",
  "pi-subagents",
  "@tintinweb/pi-subagents",
  "pi-example",
];
const role = (lines) => `---\nname: r\ndescription: Reads\n${lines}\n---\nGo.\n`;
const strictRole = (lines) => role(`tools: []\nextensions: []\nskills: []\n${lines}`);

async function diagnose(hosts, text) {
  return (await roleChecker("r.md", { hosts, cwd: folderWith() })).check(text).diagnostics;
}

test.for([
  [old, role("tools:\n  - read"), "4:1 error tools-limit-ignored"],
  [old, role("tools read, grep"), "4:1 error tools-limit-ignored"],
  [old, role("toosl: read"), "4:1 error tools-limit-ignored"],
  [old, role("tools: read,\n  grep"), "4:8 error list-misread"],
  [old, role("tools: read\ntools: bash"), "5:1 error duplicate-key"],
  [old, role("deny-tools: bash"), "4:1 error tools-limit-ignored"],
  [old, role("deny-tools: subagent"), ""],
  [old, role("tools: read\ndisallowedTools: bash"), "5:1 info unknown-key"],
  [example, role("thinking: high"), "4:1 warning unknown-key"],
  [example, role("model: own/tiny:high\nthinking: high"), "5:1 info unknown-key"],
  ["pi-subagents", role("effort: high"), "4:1 warning unknown-key"],
  ["pi-subagents", role("disallowedTools: grep"), "4:1 info unknown-key"],
  ["pi-subagents", role("tools: read, find\ndisallowedTools: Glob"), "5:1 error tools-limit-ignored"],
  [old, role("spawning: False"), "4:11 warning invalid-value"],
  [old, role("disable-model-invocation: True"), ""],
  [old, role("tools: none"), "4:8 warning tool-keyword"],
  [old, role("tools: Bash, Read\nkey: [").replaceAll("\n", "\r\n"), "1:1 error line-endings"],
  ["pi-herdr-agents@1.5.0", role("spawning: yes"), "4:11 error value-misread"],
  ["pi-herdr-agents@1.5.1", role("tools: read # few"), "4:8 error list-form"],
  ["pi-herdr-agents@1.5.1", role("persistent: yes"), "4:1 info unknown-key"],
  ["pi-herdr-agents@2", role("persistent: maybe"), "4:13 error invalid-value"],
  [herdr, role("notes: |\n  tools: none"), "4:1 info unknown-key, 5:1 error key-form"],
  [herdr, "name: r\ndescription: Reads\n---\nGo.", "1:1 error frontmatter-fence"],
  [subagents, "---\nname: r\ndescripton: Reads\n---\nGo.", "3:1 error unknown-key"],
  [subagents, role("timeoutMs: 10s"), "4:12 error invalid-value"],
  [subagents, role("excludeTools: [bash]"), "4:15 error tools-limit-ignored"],
  [subagents, role("permission:\n  bash: deny"), "4:1 error invalid-value"],
  [subagents, role("tools: read, mcp:docs, contact_supervisor"), ""],
  [subagents, role("excludeTools: Bash(rm:*), write"), "4:15 error tools-limit-ignored"],
  [subagents, role("excludeTools: Bash(rm:*), bash"), ""],
  [subagents, role("tools: read\nexcludeTools: Bash(rm:*)"), ""],
  [subagents, role("excludeTools: wirte, edit"), "4:15 warning tools-limit-ignored"],
  [subagents, role("excludeTools: shell"), "4:15 warning tools-limit-ignored"],
  [subagents, role("excludeTools: MultiEdit, edit, search, lsp"), ""],
  [subagents, role("tools: read, write\npermissionMode: plan"), "5:1 error tools-limit-ignored"],
  [subagents, role("tools: read, bash\npermissionMode: plan"), "5:1 info unknown-key"],
  [subagents, role("tools: none"), "4:8 error tool-keyword"],
  [subagents, role("enabled: false"), "4:1 warning unknown-key"],
  [subagents, role("enabled: true"), "4:1 info unknown-key"],
  [tintinweb, role("tools: all, -write"), "4:8 error tools-limit-ignored"],
  [tintinweb, role('tools: "*, !bash"'), "4:8 error tools-limit-ignored"],
  [tintinweb, role("tools: all, ext:web"), ""],
  [tintinweb, role("enabled: no"), "4:10 error value-misread"],
  [tintinweb, "---\r\ndescription: 🙂 for: x\r\n---\r\n", "2:20 error yaml-syntax"],
  [tintinweb, role("extensions: &mine [read]\ntools: *mine"), ""],
  [
    tintinweb,
    role("tools: read\nconstructor: x\n__proto__: y"),
    "5:1 info unknown-key, 6:1 info unknown-key",
  ],
  ["reference:role-packs", role("tools: *").replace("Reads", "For: ticket #7"), ""],
  [example, role("tools: []"), "4:1 error tools-limit-ignored"],
  [example, "---\nname: 7\ndescription: Reads\n---\n", "2:7 error value-misread"],
  ["@henryqw/pi-subagent@26", strictRole("color: red"), "7:1 info unknown-key"],
  ["@henryqw/pi-subagent@27", strictRole("color: red"), "7:1 error unknown-key"],
  ["@henryqw/pi-subagent", strictRole("isolation: worktree"), "7:1 error retired-key"],
  ["@henryqw/pi-subagent", strictRole("modelClass:"), "7:1 error invalid-value"],
  ["@henryqw/pi-subagent", strictRole("mcps:"), ""],
  ["@henryqw/pi-subagent@2.5.1", role("tools: read, grep"), ""],
  [
    "@henryqw/pi-subagent",
    strictRole("").replace("tools: []", "tools: [delegate_task]"),
    "4:9 warning unknown-tool",
  ],
  [
    "@henryqw/pi-subagent",
    strictRole("").replace("ons: []", "ons: [npm:pi-mcp-adapter@2]"),
    "5:14 error invalid-value",
  ],
  [
    "@henryqw/pi-subagent",
    strictRole("").replace("ons: []", "ons: [/opt/Pi-Subagent.ts]"),
    "5:14 error invalid-value",
  ],
  ["@henryqw/pi-subagent", strictRole("").replace("ons: []", "ons: [npm:pi-subagents]"), ""],
  [old, role("tools: read, *"), "4:14 warning tools-limit-ignored"],
  [old, role("tools: read, gr*"), ""],
  [old, role("tools: read, g*p*p"), "4:14 warning unknown-tool"],
  [old, role("tools: *"), ""],
  // These two take no patterns: one refuses the launch, and the other compares whole names.
  [subagents, role("tools: ls, gr*"), "4:12 warning unknown-tool"],
  [tintinweb, role("tools: ls, gr*"), "4:12 warning unknown-tool"],
  [example, role("tools: read, *it*"), "4:14 warning tools-limit-ignored"],
  [herdr, role("tools: read, codemode, tool_search, read_mcp_resource, mcp__docs__search"), ""],
  ["@henryqw/pi-subagent", strictRole("mcps: [a, a]"), "7:7 error invalid-value"],
  [
    "@henryqw/pi-subagent",
    strictRole("").replace("extensions: []", "extensions: [./a.ts]"),
    "5:13 error invalid-value",
  ],
  ["@henryqw/pi-subagent", strictRole("").replace("Reads", ">\n  Reads"), "3:14 error invalid-value"],
])("%s on %j gives: %s", async ([host, text, expected]) => {
  const found = await diagnose([host], text);
  expect(
    found.map(({ line, column, severity, code }) => `${line}:${column} ${severity} ${code}`).join(", "),
  ).toBe(expected);
});

test.for([
  ["tools: read, Glob", "find"],
  ["tools: raed", "read"],
  ["thinking: hihg", "high"],
  ["system_prompt: append", "system-prompt"],
])("%s suggests %s", async ([line, word]) => {
  expect((await diagnose([herdr], role(line)))[0].hint).toContain(word);
});

test("on @henryqw/pi-subagent, a tool that does not exist fails the Role, and a tool of the host is withheld", async () => {
  const text = strictRole("").replace("tools: []", "tools: [tide_table, subagent_workspace]");
  expect((await diagnose(["@henryqw/pi-subagent"], text)).map(({ message }) => message)).toEqual([
    expect.stringContaining("fail to run"),
    expect.stringContaining("to no child"),
  ]);
});

test("one cause on several hosts is one diagnostic that names them", async () => {
  expect(await diagnose([old, subagents, tintinweb], role("tools: [ls]"))).toMatchObject([
    {
      code: "list-misread",
      hosts: ["pi-herdr-agents@1.3.0", "pi-subagents@0.88.1"],
      line: 4,
      column: 8,
      endLine: 4,
      endColumn: 12,
    },
  ]);
});

test("a pack role that a host refuses or misreads is an error", async () => {
  const cwd = folderWith({
    "package.json": { pi: { extensions: [] } },
    "roles/other.md": role(""),
    "roles/r.md": role("").replace("Reads", '"Reads"'),
  });
  const { diagnostics: found } = await check({ cwd, paths: ["roles"], hosts: [herdr] });
  expect(found.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    "error name-mismatch",
    "error description-altered",
  ]);
});

test.for(describedHosts.map((host) => resolveHost(host)).filter(({ dialect }) => dialect))(
  "the published schema of $name and its checker agree on a good and a bad role",
  async ({ name, dialect }) => {
    const { default: schema } = await import(`../../spec/schemas/${dialect}.json`);
    const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
    const good = Object.entries(schema.examples[0])
      .map(([key, value]) => `${key}: ${Array.isArray(value) ? `[${value}]` : value}`)
      .join("\n");
    const bad = good.replace(/tools: .*/, "tools:\n  read: true");
    expect([isValid(parse(good)), isValid(parse(bad))]).toEqual([true, false]);
    const severities = async (block) =>
      (await diagnose([name], `---\n${block}\n---\nGo.`)).map(({ severity }) => severity);
    expect([(await severities(good)).includes("error"), (await severities(bad)).includes("error")]).toEqual([
      false,
      true,
    ]);
  },
);
