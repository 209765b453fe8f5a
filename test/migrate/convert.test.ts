import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { modelAliases } from "../../spec/dialects/parts/conversion.ts";
import { check, convert } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { installed, piVersions } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";

const [claude, herdr, subagents] = ["claude-code", "pi-herdr-agents", "pi-subagents"];
const [tintin, henry, example] = ["@tintinweb/pi-subagents", "@henryqw/pi-subagent", "pi-example"];
const hosts = [herdr, `${herdr}@1.3`, subagents, tintin, henry, example, "reference:role-packs"];

const role = (...lines) =>
  `---\nname: a\ndescription: Looks\n${lines.map((line) => `${line}\n`).join("")}---\nGo.\n`;

async function converted(from, to, content, options = {}) {
  const cwd = folderWith({ "a.md": content });
  const { files } = await convert({ paths: ["a.md"], from, to, out: "out", cwd, ...options });
  const output = join(cwd, "out/a.md");
  return { ...files[0], cwd, text: existsSync(output) ? readFileSync(output, "utf8") : undefined };
}

const agent = role("tools: Read, Glob, MultiEdit, Edit, WebFetch", "model: haiku", "color: blue");

test.for([
  [
    herdr,
    "model: anthropic/claude-haiku-4-5\ntools: read, find, edit\nsystem-prompt: replace\nspawning: false\nauto-exit: true",
  ],
  [subagents, "tools: read, find, edit\nmodel: anthropic/claude-haiku-4-5"],
  [henry, "modelClass: fast\ntools: [read, find, edit]\nextensions: []\nskills: []"],
  [example, "tools: read, find, edit\nmodel: anthropic/claude-haiku-4-5"],
])("a Claude Code agent becomes a role of %s, and its losses are listed", async ([to, keys]) => {
  const { text, lost } = await converted(claude, to, agent);
  expect(text).toBe(role(keys));
  expect(lost).toEqual(["WebFetch", "haiku", "color"].map((word) => expect.stringContaining(`"${word}"`)));
});

test("a role that is turned off stays so, or is refused", async () => {
  expect((await converted(tintin, tintin, role("enabled: false"))).text).toContain("enabled: false");
  const { text, ...file } = await converted(tintin, subagents, role("enabled: false"));
  expect([text, JSON.stringify(file)]).toEqual([undefined, expect.stringContaining("turns it off")]);
});

test("a tool that a list tries to take away is not in the result", async () => {
  const { tools } = await converted(tintin, subagents, role("tools: all, -write, -edit"));
  expect(tools).toEqual(["read", "bash", "grep", "find", "ls"]);
});

test("a limited role keeps extension tools out on a host whose list does not", async () => {
  const { text } = await converted(claude, tintin, agent);
  expect(text).toContain("\ntools: read, find, edit\nextensions: false\n");
  expect(text).toContain("\ncolor: blue\n");
});

test("a Role of the retired host moves on, with the user's model and its resources", async () => {
  const old = role(
    "modelClass: fast",
    "tools: [read, git_read, web]",
    "extensions: [npm:web]",
    "skills: [a]",
    "mcps: [db]",
  );
  const { text, lost } = await converted(henry, subagents, old, {
    models: { fast: "x/y" },
    tools: { git_read: "watchdog_diff" },
  });
  expect(text).toBe(
    role("tools: read, watchdog_diff, web", "model: x/y", "skills: a", "extensions: npm:web"),
  );
  expect(lost).toEqual([expect.stringContaining('"mcps"')]);
  expect((await converted(henry, herdr, old)).lost.join()).toMatch(
    /git_read.*modelClass "fast".*extensions.*mcps/,
  );
});

test("output is carried over to pi-subagents, and interactive is left out with the true reason", async () => {
  const { text, lost } = await converted(herdr, subagents, role("output: plan.md", "interactive: true"));
  expect(text).toContain("\noutput: plan.md\n");
  expect(text).not.toContain("interactive");
  expect(lost).toEqual([
    expect.stringMatching(/"interactive" is left out.* parses it and does not act on it/),
  ]);
});

test("keys with the same meaning are renamed, and their values with them", async () => {
  const { text } = await converted(
    herdr,
    tintin,
    role("system-prompt: append", "session-mode: fork", "thinking: low"),
  );
  expect(text).toBe(role("thinking: low", "prompt_mode: append", "inherit_context: true"));
  const back = await converted(tintin, subagents, role("run_in_background: true", "inherit_context: false"));
  expect(back.text).toBe(role("defaultContext: fresh", "async: true"));
});

test.for([
  [claude, subagents, ["tools: []"], []],
  [claude, subagents, ["tools:"], []],
  [claude, tintin, ["tools: mcp__a__b"], []],
  [claude, herdr, ["tools: '*'"], null],
  [claude, herdr, ["allowedTools:", '  - "Bash(*)"', "  - Read"], ["bash", "read"]],
  [claude, herdr, ["tools: Read, Bash", "allowed-tools: Read, Write"], ["read"]],
  [claude, herdr, ["tools: Read, Bash", "tools: Bash, Write"], ["bash"]],
  [claude, herdr, ["tools: Read, Write, Edit", "disallowedTools: Write, MultiEdit"], ["read"]],
  [claude, herdr, ["tools: Read, Agent(one, bash, two)"], ["read"]],
  [claude, herdr, ["tools: Bash, Bash(git:*)"], ["bash"]],
  [claude, herdr, [" tools: Read"], ["read"]],
  [claude, herdr, ["tools: Read, Write, Edit", "disallowedTools: Write Edit WebFetch"], ["read"]],
  [claude, herdr, ["tools: Read, Write, Edit", "disallowedTools: Write and Edit"], ["read"]],
  [claude, herdr, ["tools: Read, Write", "disallowedTools: Write; NotebookEdit"], ["read"]],
  [claude, herdr, ["tools: Read, Bash, Write, Edit", "readonly: true"], ["read", "bash"]],
  [claude, herdr, ["tools: Read, Write", "readonly: false"], ["read", "write"]],
  [claude, herdr, ["tools: Read", "metadata:", "  owner: me"], ["read"]],
  [claude, henry, ["disallowedTools: Bash, Write"], ["read", "edit", "grep", "find", "ls"]],
  [herdr, subagents, ["tools:", "  - read"], ["read"]],
  [herdr, subagents, ["tools: read, subagent", "spawning: false"], ["read"]],
  [herdr, subagents, ["tools: read, mcp:db, ./load.ts, subagent_resume"], ["read"]],
  [herdr, subagents, ["tools: read, bash", "deny-tools: bash"], ["read"]],
  [subagents, herdr, ["tools: read, mcp:db, contact_supervisor"], ["read"]],
  [subagents, herdr, ["tools: read, subagent", "allowedAgents: scout"], ["read"]],
  [subagents, herdr, ["extensions:"], ["read", "bash", "edit", "write", "grep", "find", "ls"]],
  [tintin, subagents, ["tools: none"], []],
  [tintin, subagents, ["tools: read, web_search", "extensions: false"], ["read"]],
  [tintin, herdr, ["tools: read, web_search", "isolated: true"], ["read"]],
  [tintin, herdr, ["tools: read, web_search"], ["read", "web_search"]],
  [tintin, herdr, ["isolated: true"], ["read", "bash", "edit", "write", "grep", "find", "ls"]],
  [tintin, herdr, ['tools: "*, ext:one"'], ["read", "bash", "edit", "write", "grep", "find", "ls"]],
])("%s to %s: %j gives %j", async ([from, to, lines, tools]) => {
  expect(await converted(from, to, role(...lines))).toMatchObject({ status: "converted", tools });
});

test.for([
  [herdr, subagents, ["tools: read", "spawning: true"], "tools: read"],
  [herdr, herdr, ["spawning: no"], "spawning: false"],
  [herdr, subagents, ["spawning: true"], "allowNestedSubagents: true"],
  [
    subagents,
    herdr,
    ["tools: read, subagent"],
    "tools: read, subagent\nsystem-prompt: replace\nauto-exit: true",
  ],
])("%s to %s: %j delegates only if it could before", async ([from, to, lines, keys]) => {
  expect((await converted(from, to, role(...lines))).text).toBe(role(keys));
});

test("a denial without a list goes into the target's own key", async () => {
  const { text } = await converted(claude, subagents, role("disallowedTools: Write, Bash, mcp__my-db__drop"));
  expect(text).toBe(role("excludeTools: write, bash, mcp__my_db__drop"));
});

test.for([
  [claude, herdr, role("tools: []"), "no tools"],
  [claude, example, role("tools: WebFetch"), "no tools"],
  [claude, herdr, role("disallowedTools: Write"), 'cannot take "write" away'],
  [subagents, example, role("excludeTools: bash"), 'cannot take "bash" away'],
  [claude, subagents, role("tools: Read, Bash(git log:*)"), "Bash(git log:*)"],
  [claude, subagents, role("disallowedTools: Bash(rm:*)"), "Bash(rm:*)"],
  [claude, subagents, role("disallowedTools: mcp__db"), "mcp__db"],
  [herdr, example, role("spawning: false"), "from delegating"],
  [claude, subagents, role("\u200btools: Read"), "may hold a tool limit"],
  [claude, subagents, role("disallowedTools: WebFetch Bash (rm -r:*)"), "Bash (rm -r:*)"],
  [claude, herdr, role("read_only: true"), 'cannot take "edit", "write" away'],
  [claude, subagents, role("config:", "  tools: Read"), '"  tools: Read" may hold a tool limit'],
  [claude, subagents, role("permission:", "  edit: false"), '"permission" limits'],
  [claude, subagents, role("Permissions:", "  edit: deny"), '"Permissions" limits'],
  [claude, subagents, role("permissionMode: plan"), "permissionMode"],
  [claude, subagents, role("hooks:", "  PreToolUse:", "    - matcher: Bash"), "hooks"],
  [subagents, herdr, role("permissions:", "  write: deny"), "permissions"],
  [claude, subagents, role("tools: [Read, Gr"), "not a whole list"],
  [claude, subagents, role("tools:", "  write: false"), "not a whole list"],
  [claude, subagents, "---\n{ name: a, tools: [Read] }\n---\nGo.\n", "may hold a tool limit"],
  [claude, subagents, "---\nname: a\n\ntools: Read\n", "no closing"],
  [claude, subagents, "# Notes\n", "no frontmatter"],
  [claude, henry, "---\nname: a\n---\n", "no prompt"],
  [claude, subagents, Buffer.from(role("model: é"), "latin1"), "not valid UTF-8"],
])("%s to %s refuses %j", async ([from, to, content, cause]) => {
  const { status, reason, text } = await converted(from, to, content);
  expect({ status, reason, text }).toEqual({
    status: "refused",
    reason: expect.stringContaining(cause),
    text: undefined,
  });
});

test("renaming a denied tool does not hand out Pi's own", async () => {
  const { text } = await converted(claude, subagents, role("disallowedTools: Edit"), {
    tools: { Edit: "patch" },
  });
  expect(text).toBe(role("excludeTools: patch, edit"));
});

test("a second description is listed as lost", async () => {
  const { lost } = await converted(claude, subagents, role("description: Also"));
  expect(lost).toEqual([expect.stringContaining('"description" is repeated')]);
});

test("a file as Windows saves it gives the clean one's result", async () => {
  const { text } = await converted(claude, herdr, agent);
  const marked = `\ufeff${agent.replaceAll("\n", "\r\n")}`;
  for (const saved of [marked, Buffer.from(marked, "utf16le")])
    expect((await converted(claude, herdr, saved)).text).toBe(text);
});

test("two names that differ only in how an accent is encoded do not get one file", async (context) => {
  context.skip(process.platform === "darwin", "this disk cannot hold both");
  const named = (name) => `---\nname: ${name}\ndescription: Looks\ntools: read\n---\nGo.\n`;
  const cwd = folderWith({ "in/caf\u00e9.md": named("a"), "in/cafe\u0301.md": named("b") });
  const { files } = await convert({ cwd, paths: ["in"], from: subagents, to: herdr, out: "out" });
  expect(files.map(({ status }) => status)).toEqual(["converted", "refused"]);
});

test("between any two dialects no tool is gained, and check finds no error in the result", async () => {
  const tools = fc.subarray(["read", "bash", "edit", "write", "grep"]);
  const forms = [
    (names) => names.join(", "),
    JSON.stringify,
    (names) => names.map((name) => `\n  - ${name}`).join(""),
  ];
  const list = fc.option(fc.tuple(tools, fc.constantFrom(...forms)), { freq: 3 });
  const description = fc.constantFrom(
    "Use: always",
    "C# # sharp",
    '"A" it\'s',
    "[x] 🧭",
    "true",
    "a\ntools: bash",
  );
  const input = fc.tuple(
    fc.constantFrom(claude, ...hosts),
    fc.constantFrom(...hosts),
    list,
    list,
    description,
  );
  let conversions = 0;
  for (const [from, to, allow, deny, about] of fc.sample(input, { seed: 1, numRuns: 250 })) {
    const lines = [allow && `tools: ${allow[1](allow[0])}`, deny && `disallowedTools: ${deny[1](deny[0])}`];
    const source = role(...lines.filter(Boolean)).replace("Looks", JSON.stringify(about));
    const { status, tools: given, text, cwd } = await converted(from, to, source);
    const why = JSON.stringify({ from, to, source, text });
    const denied = deny?.[0] ?? [];
    const meant = allow?.[0].filter((tool) => !denied.includes(tool));
    if (status === "refused") {
      expect([herdr, `${herdr}@1.3`, example], why).toContain(to);
      expect(meant ? meant.length === 0 : denied.length > 0, why).toBe(true);
      continue;
    }
    conversions++;
    if (meant) expect(given, why).toEqual(meant);
    for (const tool of denied)
      expect(given ? !given.includes(tool) : new RegExp(`ools: .*${tool}`).test(text), why).toBe(true);
    const { diagnostics } = await check({ paths: ["out"], hosts: [to], cwd });
    expect(
      diagnostics.filter(({ severity }) => severity === "error"),
      why,
    ).toEqual([]);
  }
  expect(conversions).toBeGreaterThan(180);
});

test("the command overwrites nothing unasked, and a second run changes nothing", async () => {
  const cwd = folderWith({
    "a.md": agent,
    "team/a.md": agent.replace("name: a", "name: b"),
    "twin.md": agent,
    "out/c.md": "mine",
    "c.md": agent.replace("name: a", "name: c"),
  });
  const run = (...args) => rolecall(["convert", "--from", claude, "--to", subagents, ...args], { cwd });
  const first = await run(".", "--out", "out", "--format", "json");
  expect(validatorOf("convert-report")(first.json())).toBe(true);
  expect(first.code).toBe(1);
  expect(first.json().files.map(({ reason }) => reason)).toEqual([
    undefined,
    "out/c.md exists and differs. --force replaces it.",
    "a.md already has the file out/a.md.",
    'a.md already has the name "a".',
  ]);
  expect(readFileSync(join(cwd, "out/c.md"), "utf8")).toBe("mine");
  expect((await run(".", "--out", "out", "--format", "json")).stdout).toBe(first.stdout);
  expect(await run("c.md", "--out", "out", "--force")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Tools: read, find, edit"),
  });
  expect(readdirSync(join(cwd, "out"))).toEqual(["a.md", "c.md"]);
  expect((await run("a.md", "--out", "out", "--strict")).code).toBe(1);
  expect((await run("a.md", "--out", ".", "--force")).stdout).toContain("is a source");
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toBe(agent);
});

test.for([
  [{ from: "claude" }, "--from also takes claude-code"],
  [{ to: claude }, "a source only"],
  [{ to: "pi-subagentura" }, "has no role files"],
  [{ out: "a.md" }, "not a folder"],
  [{ paths: ["b.md"] }, "does not exist"],
  [{ tools: { Read: "read, bash" } }, "not the name of one tool"],
])("%j is wrong usage", async ([options, cause]) => {
  await expect(converted(claude, herdr, agent, options)).rejects.toThrow(cause);
});

test.for(piVersions)("Pi %s lists the model of every alias", (version) => {
  const models = readFileSync(
    installed(version, "@earendil-works/pi-ai/dist/providers/data/anthropic.json"),
    "utf8",
  );
  for (const { model } of modelAliases.values()) expect(models).toContain(`"${model.split("/")[1]}"`);
});

test("whoever converts to a retired host is told so", async () => {
  const cwd = folderWith({ "a.md": role("tools: Read") });
  const said = async (to) =>
    (await rolecall(["convert", "a.md", "--from", claude, "--to", to, "--out", "out", "--force"], { cwd }))
      .stdout;
  expect(await said(henry)).toContain(`${henry} is retired`);
  expect(await said(herdr)).not.toContain("retired");
});
