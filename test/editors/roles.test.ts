import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { TextDocument } from "vscode-languageserver-textdocument";
import { check } from "../../src/index.ts";
import { editTo } from "../../src/lsp/positions.ts";
import { roleText } from "../check/role-arbitrary.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { startEditor } from "./client.ts";

const role = (...lines) => `---\n${lines.join("\n")}\n---\nGo.\n`;
const named = (name, ...lines) => role(`name: ${name}`, "description: Looks", ...lines);
const on = (...hosts) => ({ "rolecall.config.json": { hosts } });
const codesOf = async (file) => (await file.diagnostics()).map(({ code }) => code);
const installs = (host) => ({ ".pi/settings.json": { packages: [`npm:${host}`] } });
const labels = (items) => items.map(({ label }) => label);

async function editorIn(files, args) {
  const project = folderWith(files);
  const editor = await startEditor(project, args);
  onTestFinished(editor.stop);
  return { project, ...editor };
}

test("the diagnostics and the fix-all of generated files are those of check", async () => {
  const texts = fc.sample(roleText, { seed: 3, numRuns: 80, unbiased: true });
  const files = Object.fromEntries(
    texts.map((text, index) => [`.pi/agents/r${index}.md`, text.replaceAll("NAME", `r${index % 70}`)]),
  );
  const { project, open } = await editorIn({ ...files, ...on("pi-herdr-agents@1.3", "pi-subagents") });
  const { diagnostics } = await check({ cwd: project, home: project });
  expect(new Set(diagnostics.map(({ code }) => code)).size).toBeGreaterThan(10);
  const repaired = {};
  for (const [path, text] of Object.entries(files)) {
    const file = open(path, text);
    // A run says once what it could not check, and an editor says it in each file.
    const isFault = ({ code }) => code !== "not-checked";
    const shown = (await file.diagnostics()).filter(isFault);
    const expected = diagnostics.filter((each) => each.file === path && isFault(each));
    expect(
      shown.map(({ range, code, message }) => [range.start.line + 1, code, message]).sort(),
      JSON.stringify(text),
    ).toEqual(
      expected
        .map(({ line, code, message, hint }) => [line, code, hint ? `${message}\n${hint}` : message])
        .sort(),
    );
    const [fixAll] = shown[0] ? await file.actions(shown[0].range, ["source.fixAll"]) : [];
    repaired[path] = fixAll ? file.apply(fixAll.edit) : text;
    file.close();
  }
  await check({ cwd: project, home: project, fix: true });
  expect(repaired).not.toEqual(files);
  for (const path in files) expect(repaired[path]).toBe(readFileSync(join(project, path), "utf8"));
});

test.for(["\n", "\r\n"])("places and fixes are right after emoji, with line end %j", async (lineEnd) => {
  const { open } = await editorIn(on("pi-subagents"));
  const text = role("name: a", "description: 🧭 Looks", "tools: 🔭🔭, Grep").replaceAll("\n", lineEnd);
  const file = open(".pi/agents/a.md", text);
  const diagnostics = await file.diagnostics();
  expect(diagnostics.map(({ range }) => file.document.getText(range))).toEqual(["🔭🔭", "Grep"]);
  const [fix] = await file.actions(diagnostics[1].range, ["quickfix"]);
  expect(file.apply(fix.edit)).toBe(text.replace("Grep", "grep"));
  expect(await codesOf(file)).toEqual(["unknown-tool"]);
});

test("an edit never splits a line end or an emoji", () => {
  const text = fc
    .array(fc.constantFrom("a", "\r", "\n", "\r\n", "🔭", "🔬", "🌭"))
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const document = TextDocument.create("file:///a", "", 1, before);
      const edit = editTo(after, document);
      expect(TextDocument.applyEdits(document, [edit])).toBe(after);
      expect(edit.newText.isWellFormed()).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("keys, values and tools are completed from the host's schema", async () => {
  const { open } = await editorIn({
    "rolecall.config.json": { hosts: ["pi-subagents"], tools: ["web", "x*"] },
  });
  const file = open(
    ".pi/agents/a.md",
    named("a", "systemP", "thinking:", "tools: read, gr", "excludeTools:", "  - bash", "  - wr", "async: t"),
  );
  const keys = await file.completeAfter("systemP");
  expect(labels(keys)).toContain("systemPromptMode");
  expect(labels(keys)).not.toContain("name");
  expect(labels(keys)).not.toContain("auto-exit");
  const key = keys.find(({ label }) => label === "systemPromptMode");
  expect(key.documentation.value).toContain("append, replace");
  expect(file.apply(key.textEdit)).toContain("\nsystemPromptMode: \n");

  const high = (await file.completeAfter("thinking:")).find(({ label }) => label === "high");
  expect(file.apply(high.textEdit)).toContain("thinking: high\n");
  const tools = labels(await file.completeAfter("read, gr"));
  expect(tools).toEqual(expect.arrayContaining(["grep", "contact_supervisor", "web"]));
  expect(tools.filter((tool) => ["read", "x*"].includes(tool))).toEqual([]);
  const denied = labels(await file.completeAfter("- wr"));
  expect([denied.includes("write"), denied.includes("bash")]).toEqual([true, false]);
  expect(labels(await file.completeAfter("async: t"))).toEqual(["true", "false"]);
  expect(await file.completeAfter("Go")).toEqual([]);
  expect(labels(await open(".pi/agents/new.md", "---\nna").completeAfter("na"))).toContain("name");
});

test("hover and lenses give the tools that each host really gives", async () => {
  const { open } = await editorIn(on("pi-herdr-agents@1.3", "pi-herdr-agents@3", "pi-subagents"));
  const file = open(".pi/agents/a.md", named("a", "tools:", "  - read", "  - bash", "excludeTools: bash"));
  const lines = [
    "pi-herdr-agents@1.3.0: every tool, bash and write included",
    "pi-herdr-agents@3.0.0: does not load this role",
    "pi-subagents@0.88.1: read",
  ];
  expect(await file.lenses()).toEqual(lines);
  const { value } = await file.hoverAfter("too");
  for (const line of [...lines, "The only tools that the child gets", "named in rolecall.config.json"])
    expect(value).toContain(line);
  expect(await file.hoverAfter("Go")).toBeUndefined();
});

test("settings are followed as they appear, change, break and go", async () => {
  const { project, open } = await editorIn({
    ".pi/agents/other.md": named("other"),
    ...installs("pi-herdr-agents"),
  });
  const settings = join(project, "rolecall.config.json");
  const file = open(".pi/agents/a.md", named("a", "tools:", "  - read"));
  const becomes = (...codes) => file.diagnostics((shown) => shown.join() === codes.join());
  await becomes("list-form");
  writeFileSync(settings, '{ "hosts": ["pi-subagents"] }');
  await becomes();
  writeFileSync(settings, '{ "hosts": ["pi-herdr-agents@1.3"] }');
  await becomes("tools-limit-ignored");
  writeFileSync(settings, '{ "hosts": ["pi-subagent"] }');
  await expect
    .poll(() => file.published().diagnostics[0]?.message, { timeout: 60_000 })
    .toContain('"pi-subagents"?');
  writeFileSync(settings, '{ "ignore": [".pi"] }');
  await becomes();
  rmSync(settings);
  await becomes("list-form");
});

test("a duplicate is seen in saved files, unsaved ones and new folders", async () => {
  const { project, open } = await editorIn({ ".pi/agents/z.md": named("twin"), ...on("pi-subagents") });
  const file = open(".pi/agents/a.md", named("a"));
  const isDuplicate = (is) => file.diagnostics((codes) => codes.includes("duplicate-name") === is);
  await isDuplicate(false);
  file.change({ text: named("twin") });
  const clash = (await isDuplicate(true)).find(({ code }) => code === "duplicate-name");
  expect(clash.message).toContain(".pi/agents/z.md");
  expect(file.document.getText(clash.range)).toBe("twin");
  const other = open(".pi/agents/z.md", named("renamed"));
  await isDuplicate(false);
  other.close();
  await isDuplicate(true);
  rmSync(join(project, ".pi/agents/z.md"));
  await isDuplicate(false);
  mkdirSync(join(project, ".pi/agents/team"));
  file.change({ text: `${named("twin")}\n` });
  await isDuplicate(false);
  writeFileSync(join(project, ".pi/agents/team/b.md"), named("twin"));
  await isDuplicate(true);
});

test("Markdown that is not a role gets nothing at all", async () => {
  const { open } = await editorIn(installs("pi-herdr-agents"));
  const faulty = named("a", "tools: [Read]");
  const files = Object.entries({
    "README.md": "# Title\n",
    "empty.md": "",
    "docs/post.md": role("title: Hi: there", "description: >", "  A post"),
    "docs/agents/intro.md": role("title: Agents", "description: >", "  A page"),
    "docs/agents/setup.md": "---\ndescription: A page\nsidebar_position: 2\n---\n# Set-up\n",
    "ansible/roles/README.md": "---\nname: web\n---\n",
    "roles/web/README.md": "# An Ansible role\n",
    ".pi/agents/README.md": "# Our roles\n",
    ".pi/prompts/go.md": role("description: >", "  A prompt"),
    ".agents/skills/a/SKILL.md": faulty,
    ".claude/agents/a.md": faulty,
    ".github/agents/a.agent.md": faulty,
  }).map(([path, text]) => open(path, text));
  for (const file of files) {
    expect([await file.completeAfter("---\n"), await file.lenses()], file.document.uri).toEqual([
      null,
      undefined,
    ]);
    expect(file.published()).toBeUndefined();
  }
  for (const path of ["agents/a.md", "loose/a.md"])
    expect(await codesOf(open(path, faulty))).toEqual(["list-form"]);
});

test("a pack's roles are judged as a pack's, and text past the limit is refused", async () => {
  const { open } = await editorIn({
    "package.json": { name: "pack", peerDependencies: { "pi-herdr-agents": ">=3" } },
    "roles/b.md": named("b"),
  });
  const file = open("roles/a.md", named("other"));
  expect(await file.diagnostics()).toMatchObject([{ code: "name-mismatch", severity: 1 }]);
  file.change({ text: named("a") + "x".repeat(5_000_000) });
  expect(await codesOf(file)).toEqual(["limit-exceeded"]);
});

test.for(["pi-subagents", "@tintinweb/pi-subagents", "pi-herdr-agents@1.3", "@henryqw/pi-subagent"])(
  "an empty role offers a template that is clean on %s",
  async (host) => {
    const { open } = await editorIn(on(host));
    const file = open(".pi/agents/owl.md", "");
    const [offer] = await file.completeAfter("");
    const [{ range }] = await file.diagnostics();
    const [action] = await file.actions(range);
    expect(file.apply(action.edit)).toBe(offer.insertText);
    expect(offer.insertText).toMatch(/^---\nname: owl\n.*\btools: \[?read, grep/s);
    expect(await file.diagnostics()).toEqual([]);
  },
);

test("the extension's own server works away from the package, and its manifest names real files", async () => {
  const cwd = folderWith();
  expect([
    (await rolecall(["vsix"], { cwd })).code,
    (await rolecall(["vsix", "notes.md"], { cwd })).code,
  ]).toEqual([0, 2]);
  const files = Object.entries(unzipSync(readFileSync(join(cwd, "rolecall.vsix"))));
  const extension = join(
    folderWith(Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes)]))),
    "extension",
  );
  const { main, contributes } = JSON.parse(readFileSync(join(extension, "package.json"), "utf8"));
  for (const path of [main, ...contributes.jsonValidation.map(({ url }) => url)])
    expect(existsSync(join(extension, path)), path).toBe(true);
  expect(readdirSync(join(extension, "dist"))).toContain("THIRD-PARTY-LICENSES.txt");
  const { open } = await editorIn({}, [join(extension, "dist/vscode-server.js")]);
  expect((await open(".pi/agents/a.md", named("a")).hoverAfter("desc")).value).toContain("When to use");
});
