import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { matching, migrated } from "./support.ts";

const guide = join(repository, "../shared/upstream/pi-subagent-27-migration.md");
const roles = "config/pi-subagent";
const role = (...lines) =>
  [
    "---",
    "name: a",
    ...lines,
    "description: Looks",
    "tools: [read]",
    "extensions: []",
    "skills: []",
    "---",
    "color: red",
    "",
  ].join("\n");
const task = (role, name = "Look") => ({ role, name, task: "Find {it}." });
const request = (keys) => JSON.stringify({ mode: "direct", ...keys });
const always = (access) => ({ chooseAccess: () => access });

test('each "before" of the migration guide becomes its "after"', async (context) => {
  context.skip(!existsSync(guide), "the migration guide is not beside this checkout");
  const blocks = (word) => [
    ...readFileSync(guide, "utf8").matchAll(new RegExp(`${word}:\\s+\`{3}(\\w+)\\n([^\`]*)`, "gi")),
  ];
  const [befores, afters] = [blocks("before"), blocks("after")];
  expect(befores.map(([, language]) => language)).toEqual(["json", "json", "json", "ts"]);
  const forms = (index, [, language, code]) => [
    [`${index}.${language}`, code],
    [`${index}.md`, `Do this:\n\n\`\`\`${language}\n${code}\`\`\`\n`],
  ];
  const cwd = folderWith(Object.fromEntries(befores.flatMap((block, index) => forms(index, block))));
  const { code } = await rolecall(
    ["migrate", ".", "--write", "--access", "read", "--access", "implementer=write"],
    { cwd },
  );
  expect(code).toBe(0);
  for (const [file, expected] of afters.flatMap((block, index) => forms(index, block)))
    expect(readFileSync(join(cwd, file), "utf8")).toBe(expected.replace(/ \/\/ .*/, ""));
});

test.for(["\n", "\r\n"])("unknown keys go and are listed, and nothing else changes (%j)", async (lineEnd) => {
  const saved = (text) => `\ufeff${text.replaceAll("\n", lineEnd)}`;
  const old = role(
    "color: blue",
    "# why",
    "hooks:",
    "  - name: x",
    "model: a/b",
    "isolation: worktree",
    "modelclass: fast",
  );
  const cwd = folderWith({ [`${roles}/a.md`]: saved(old), [`${roles}/config.json`]: { maxTurns: 3 } });
  const { text, changes, decisions } = await migrated(cwd);
  expect(text(`${roles}/a.md`)).toBe(saved(role("# why")));
  expect(changes).toEqual(
    matching(
      /:3 .*"color: blue"/,
      /"hooks"/,
      /"model".*modelClass/,
      /"isolation".*"isolated"/,
      /Did you mean "modelClass"/,
    ),
  );
  expect(decisions).toEqual([]);
  expect((await check({ cwd, agentDir: cwd, paths: ["."] })).diagnostics).toEqual([]);
});

test("what cannot be mended safely is a decision, and stays as it is", async () => {
  const { report, decisions } = await migrated(
    folderWith({
      [`${roles}/anchor.md`]: role("base: &b [bash]").replace("[read]", "*b"),
      [`${roles}/one.md`]: role().replace("name: a", "name: twin"),
      [`${roles}/two.md`]: role().replace("name: a", "name: twin"),
      [`${roles}/config.json`]: { maxTurn: 3 },
    }),
  );
  expect(report.changes).toEqual([]);
  expect(decisions).toEqual(
    matching(/anchor.md.*"base"/, /config.json.*maxTurns/, /one.md.*"twin"/, /two.md.*"twin"/),
  );
});

test("a copied Role is recognised by its content, and other hosts' files are left alone", async () => {
  const other = "---\nname: a\ndescription: Looks\ntools: read\ncolor: blue\n---\nGo.\n";
  const cwd = folderWith({
    "copy/a.md": role("color: blue"),
    "other/a.md": other,
    ".pi/agents/a.md": role("color: blue"),
    ".pi/git/example.org/tool/prompt.md": request(task("scout")),
    "node_modules/tool/prompt.md": request(task("scout")),
  });
  const { report } = await migrated(cwd, always("write"));
  expect(report.changes.map(({ file }) => file)).toEqual(["copy/a.md"]);
});

test("in a folder that other programs use too, a Role loses keys only once the host is named", async () => {
  const cwd = folderWith({
    "pack/roles/a.md": role("model: a/b"),
    ".claude/agents/a.md": role("model: opus"),
  });
  const { report, notes } = await migrated(cwd);
  expect(report.changes).toEqual([]);
  expect(notes).toEqual(matching(/^.claude.*--host/, /^pack.*--host/));
  const named = await migrated(cwd, { path: "pack/roles", host: "@henryqw/pi-subagent" });
  expect(named.text("pack/roles/a.md")).toBe(role());
});

test("with the host named, a role in a dotfiles repository counts though the old release refuses it", async () => {
  const cwd = folderWith({ "agents/a.md": "---\nname: a\ndescription: Looks\n---\nGo.\n" });
  const { decisions } = await migrated(cwd, { host: "@henryqw/pi-subagent" });
  expect(decisions.join()).toMatch(/^agents.a.md:1 The role has no/);
});

test("access is never guessed, whatever the task or its Role", async () => {
  const { report, decisions } = await migrated(
    folderWith({ "a.json": request({ role: "scout", name: "Read only", task: "Do not edit anything." }) }),
  );
  expect(report.changes).toEqual([]);
  expect(decisions).toEqual(matching(/^a.json:1 The task "Read only" of "scout" needs "access"/));
});

test("access is added in each request's own layout, wherever the request stands", async () => {
  const tasks = (added) => ({
    tasks: [
      { ...task("scout"), ...added },
      { ...task("worker"), access: "write" },
    ],
  });
  const files = (added) => ({
    "indented.json": `${JSON.stringify({ mode: "direct", ...tasks(added) }, null, "\t").replaceAll("\n", "\r\n")}\r\n`,
    "wrapped.json": JSON.stringify([{ arguments: { ...task("scout"), mode: "direct", ...added } }]),
    "prompt.md": `🧭 Use {braces} and {"broken. Call \`${request({ chain: [{ ...task("scout"), ...added }] })}\`,\nthen ${request(tasks(added))}.\n`,
    "isolated.json": JSON.stringify({ mode: "isolated", tasks: [task("scout")] }),
    "proxy.json": JSON.stringify({ mode: "direct", port: 1 }),
    "login.json": JSON.stringify({ mode: "direct", role: "admin", name: "Ops" }),
    "build.json": JSON.stringify({ mode: "direct", tasks: [{ name: "lint" }] }),
  });
  const { text, decisions } = await migrated(folderWith(files({})), always("read"));
  for (const [file, expected] of Object.entries(files({ access: "read" }))) expect(text(file)).toBe(expected);
  expect(decisions).toEqual([]);
});

test("requests and code that cannot be rewritten are reported with their lines", async () => {
  const { report, decisions } = await migrated(
    folderWith({
      "a.json": request({ ...task("scout"), access: "readonly" }),
      "b.ts": '\ndelegate({ mode: "direct", role: "scout", name: "a", task });\n',
      "c.ts": 'import { loadRoles } from "@henryqw/pi-subagent";\n\nexport const all = loadRoles();\n',
      "d.json": Buffer.from(`\ufeff${request(task("scout"))}`, "utf16le"),
      "own.ts": "function loadRoles() {}\n",
      "done.ts": 'delegate({ mode: "direct", role: "scout", name: "a", task, access: "read" });\n',
    }),
    always("read"),
  );
  expect(report.changes).toEqual([]);
  expect(decisions).toEqual(
    matching(
      /^a.json:1 .*got "readonly"/,
      /^b.ts:2 .*by hand/,
      /^c.ts:1 loadRoles/,
      /^c.ts:3 loadRoles/,
      /^d.json .*UTF-16/,
    ),
  );
});

test("a script's request is judged as a whole, however long, and apart from what is near it", async () => {
  const long = `task: "${"Use {it}. ".repeat(90)}"`;
  const { decisions } = await migrated(
    folderWith({
      "a.js": `run({ mode: "direct", tasks: [{ role: "a", access: "read", ${long} }, { role: "b", task }] });`,
      "b.js": `run({ role: "a", ${long}, mode: "direct" });`,
      "c.js": 'open({ access: "all" });\nrun({ mode: "direct", role: "a", task });',
      "d.yaml": "mode: direct\nrole: a\ntask: Look\n",
      "done.js": `run({ mode: "direct", role: "a", ${long}, access });\nsay({ role: "user" });`,
    }),
  );
  expect(decisions).toEqual(matching(/^a.js:1 /, /^b.js:1 /, /^c.js:2 /, /^d.yaml:1 /));
});

test("a request past a flood of open braces is reported, and not searched for without end", async () => {
  const cwd = folderWith({ "a.md": "{/*".repeat(300_000) + request(task("scout")) });
  expect((await migrated(cwd, always("read"))).decisions).toEqual(matching(/by hand/));
});

test("a role's name in --access does not reach another role's task of that name, and a stray name is noted", async () => {
  const tasks = [task("implementer", "scout"), task("scout"), task("scout", "Cafe\u0301")];
  const access = ["scout=read", "Café=write", "implementor=read", "write"];
  const { text, notes } = await migrated(folderWith({ "a.json": request({ tasks }) }), { access });
  expect(JSON.parse(text("a.json")).tasks.map((each) => each.access)).toEqual(["write", "read", "write"]);
  expect(notes).toEqual(matching(/--access names "implementor"/, /is retired/));
});

test("--access goes by task name, then role, then the rest; and a pipe is never asked", async () => {
  const cwd = folderWith({
    "a.json": request({ tasks: [task("scout"), task("scout", "Fix"), task("other")] }),
  });
  const run = (...args) => rolecall(["migrate", "a.json", "--write", ...args], { cwd });
  const accesses = () =>
    JSON.parse(readFileSync(join(cwd, "a.json"), "utf8")).tasks.map(({ access }) => access);
  expect(await run("--access", "scout=read", "--access", "Fix=write")).toMatchObject({ code: 1, stderr: "" });
  expect(accesses()).toEqual(["read", "write", undefined]);
  expect((await run("--access", "write")).stdout).toContain("Backup: a.json.before-migrate-2");
  expect(accesses()).toEqual(["read", "write", "write"]);
  expect(await run("--access", "scout")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("read or write"),
  });
});

test("on a terminal it asks, and an empty answer decides nothing", async () => {
  const cwd = folderWith({
    "a.json": request({ tasks: [task("scout"), task("worker"), task("other")] }),
    "terminal.cjs": "process.stdin.isTTY = process.stderr.isTTY = true;",
  });
  const { code, stderr } = await rolecall(["migrate", "a.json", "--write"], {
    cwd,
    env: { NODE_OPTIONS: "--require ./terminal.cjs" },
    onStart: (child) => child.stdin.end("r\nmaybe\nwrite\n\n"),
  });
  expect(stderr).toContain("a.json:1  Look (worker)");
  const { tasks } = JSON.parse(readFileSync(join(cwd, "a.json"), "utf8"));
  expect([code, ...tasks.map(({ access }) => access)]).toEqual([1, "read", "write", undefined]);
});
