import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { roleLimits } from "../../spec/check-constants.ts";
import { pack } from "../../spec/diagnostics/packs.ts";
import { check, listRoles, UsageError } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { validatorOf } from "../support/schemas.ts";

const role = (name, lines = "tools: read") => `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nGo.\n`;
const checkIn = (cwd, options = {}) => check({ cwd, agentDir: join(cwd, "agent"), ...options });
const brief = ({ diagnostics }) => diagnostics.map(({ file, code }) => `${file} ${code}`);
const nested = (levels) => `skills: ${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}`;

describe("bad input", () => {
  test.for(["pi-herdr-agents", "pi-subagents", "@tintinweb/pi-subagents"])(
    "on %s each bad file gives one diagnostic, and the rest are checked",
    async (host) => {
      const aliases = Array.from(
        { length: 12 },
        (_, level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]`,
      );
      const cwd = folderWith({
        "aliases.md": role("aliases", `a0: &a0 x\n${aliases.join("\n")}`),
        "big.md": role("big").padEnd(roleLimits.fileBytes + 1, "x"),
        "binary.md": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1]),
        "deep.md": role("deep", nested(roleLimits.nesting + 1)),
        "empty.md": "",
        "latin.md": Buffer.from(role("latin", "model: café"), "latin1"),
        "long.md": role("long", `model: ${"x".repeat(roleLimits.frontmatterLength)}`),
        "many.md": role(
          "many",
          Array.from({ length: roleLimits.keys - 1 }, (_, key) => `k${key}: v`).join("\n"),
        ),
        "utf16.md": Buffer.from(role("utf16"), "utf16le").swap16(),
        "z-largest.md": role("z-largest", "tools: Read").padEnd(roleLimits.fileBytes, "x"),
      });
      mkdirSync(join(cwd, "folder.md"));
      symlinkSync("gone.md", join(cwd, "dangling.md"));
      symlinkSync("loop.md", join(cwd, "loop.md"));
      symlinkSync(".", join(cwd, "here"));
      const { diagnostics } = await checkIn(cwd, { paths: ["."], hosts: [host] });
      const causes = {
        aliases: "aliases",
        big: "4 MiB",
        binary: "binary",
        dangling: "dangling",
        deep: "64 levels",
        empty: "empty",
        folder: "a folder",
        latin: "not valid UTF-8",
        long: "128 KiB",
        loop: "loop",
        many: "256 keys",
        utf16: "UTF-16",
        "z-largest": "case-sensitive",
      };
      expect(diagnostics).toMatchObject(
        Object.entries(causes).map(([stem, cause]) => ({
          file: `${stem}.md`,
          severity: "error",
          message: expect.stringContaining(cause),
        })),
      );
    },
  );

  test("nesting up to the limit is read", async () => {
    const cwd = folderWith({ "r.md": role("r", nested(roleLimits.nesting)) });
    expect(brief(await checkIn(cwd, { hosts: ["@tintinweb/pi-subagents"] }))).toEqual([]);
  });

  test("a file without read permission is named", async (context) => {
    context.skip(
      process.getuid?.() === 0 || process.platform === "win32",
      "permissions do not bind this user",
    );
    const cwd = folderWith({ "r.md": role("r") });
    chmodSync(join(cwd, "r.md"), 0);
    expect((await checkIn(cwd)).diagnostics).toMatchObject([
      { code: "file-unreadable", message: expect.stringContaining("permission") },
    ]);
  });

  test("a dangling link where the host never looks is not blamed on it", async () => {
    const cwd = folderWith({ ".pi/agents/r.md": role("r"), ".pi/agents/old/.keep": "" });
    symlinkSync("gone.md", join(cwd, ".pi/agents/old/link.md"));
    expect(brief(await checkIn(cwd, { hosts: ["pi-herdr-agents"] }))).toEqual([]);
    expect(brief(await checkIn(cwd, { hosts: ["pi-subagents"] }))).toEqual([
      ".pi/agents/old/link.md file-unreadable",
    ]);
  });

  test("a pipe is named and never opened", async (context) => {
    context.skip(process.platform === "win32", "there is no mkfifo");
    const cwd = folderWith();
    execFileSync("mkfifo", [join(cwd, "r.md")]);
    expect(brief(await checkIn(cwd))).toEqual(["r.md file-unreadable"]);
  });

  test.for([["check", "--diff"], ["check", "--format", "json"], ["roles"]])(
    "%s %s prints no control character raw",
    async (args) => {
      const cwd = folderWith({
        ".pi/agents/r.md": role(
          "\u001b[2Jr\u009b",
          "tools: [re\u0007ad\u202e]\nauto-exit: True # \u001b]0;x",
        ),
      });
      const { stdout } = await rolecall([...args, "--host", "pi-herdr-agents@1.3"], {
        cwd,
        env: { PI_CODING_AGENT_DIR: cwd },
      });
      expect(stdout).toContain("\\u001b");
      expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
    },
  );
});

describe("exit codes", () => {
  test.for([
    ["check ok.md", 0, ""],
    ["check warns.md", 0, ""],
    ["check warns.md --host pi-subagents --strict", 1, ""],
    ["check *.md --host pi-subagents", 1, ""],
    ["check ok.md missing.md", 2, "missing.md does not exist"],
    ["check ok.md none/*.md", 2, "matches no file"],
    ["check ok.md other", 2, "nothing to check"],
    ["check --host pi-subagent", 2, 'Did you mean "pi-subagents"'],
    ["check --host pi-subagents@next", 2, "not a version"],
    ["check --kind song", 2, "role"],
    ["check other --kind pack", 2, "no package.json"],
    ["roles", 2, "needs --host"],
    ["roles --host pi-example --cwd missing", 2, "not a folder"],
    ["explain tool-name-cas", 2, 'Did you mean "tool-name-case"'],
    ["explain tool-name-case", 0, ""],
  ])("%s exits %i", async ([command, code, said]) => {
    const cwd = folderWith({
      "ok.md": role("ok"),
      "warns.md": role("warns", "thinkng: low"),
      "bad.md": role("bad", "tools: [ls]"),
      "other/notes.txt": "",
    });
    expect(await rolecall(command.split(" "), { cwd, env: { PI_CODING_AGENT_DIR: cwd } })).toMatchObject({
      code,
      stderr: expect.stringContaining(said),
    });
  });
});

test("the text report has a code frame and a file-by-host table, and the JSON report fits its schema", async () => {
  const cwd = folderWith({ "r.md": role("r", "tools:\n  - read") });
  const args = ["check", "--host", "pi-herdr-agents@1.3.0", "--host", "pi-subagents@9"];
  expect((await rolecall(args, { cwd })).stdout).toBe(`Host: pi-herdr-agents@1.3.0
Host: pi-subagents@0.88.1
pi-subagents 9.0.0 is past the newest described version, and is judged as 0.88.1.

r.md:4:1  error  tools-limit-ignored
  4 | tools:
    | ^^^^^
  Only the line of "tools" itself is read, and it names no tool. pi-herdr-agents 1.3.0 will run "r" with every tool, bash and write included.
  Write: tools: read    (rolecall check --fix)

File  pi-herdr-agents@1.3.0  pi-subagents@0.88.1
r.md  error                  ok

1 file checked: 1 error, 0 warnings. --fix repairs 1.
Failed (exit code 1): 1 error.
Next: Run again with --diff to see the repairs, or with --fix to make them.
`);
  expect(
    validatorOf("check-report")((await rolecall([...args, "--diff", "--format", "json"], { cwd })).json()),
  ).toBe(true);
});

describe("what is checked, and for which host", () => {
  test.for([
    [{ ".pi/agents/r.md": role("r") }, [], ""],
    [{ ".agents/r.md": role("r") }, [], ""],
    [
      { "config/pi-subagent/r.md": role("r") },
      ["@henryqw/pi-subagent@29.2.0"],
      "it reads config/pi-subagent",
    ],
    [
      { ".pi/agents/r.md": role("r"), ".pi/settings.json": { packages: ["npm:pi-subagents"] } },
      ["pi-subagents@0.88.1"],
      "installs it",
    ],
    [
      {
        ".pi/agents/r.md": role("r"),
        "agent/settings.json": {
          packages: [{ source: "git:github.com/o/pi-herdr-agents@v1.3.0" }],
        },
      },
      ["pi-herdr-agents@1.3.0"],
      "installs it",
    ],
    [
      { ".pi/agents/r.md": role("r"), "rolecall.config.json": { hosts: ["pi-example"] } },
      ["pi-example@1.11.0"],
      "rolecall.config.json",
    ],
    [pack(), ["pi-herdr-agents@3.0.0"], "package.json"],
  ])("%# infers its host and says why", async ([files, ids, reason]) => {
    expect((await checkIn(folderWith(files))).hosts).toMatchObject(
      ids.map((id) => ({ id, reason: expect.stringContaining(reason) })),
    );
  });

  test("without arguments, a subfolder stands for its project, whose other Markdown is left alone", async () => {
    const root = folderWith({
      "package.json": {},
      "docs/guide.md": "# Guide",
      ".agents/skills/s/SKILL.md": role("s"),
      ".pi/agents/r.md": role("r"),
      ".pi/agents/README.md": "# Roles",
    });
    const { files, summary } = await checkIn(join(root, "docs"));
    expect(files.map(({ file }) => file)).toEqual([
      join(root, ".pi/agents/README.md"),
      join(root, ".pi/agents/r.md"),
    ]);
    expect(summary).toMatchObject({ errors: 0, infos: 1 });
  });

  test("a pack's roles are those that its extension registers, and a role named alone is still a pack role", async () => {
    const files = pack({}, { "src/team/a.md": role("b"), "roles/notes.md": "Not a role" });
    const cwd = folderWith({
      ...files,
      "extension.js": files["extension.js"].replace('"roles"', '"./src/team"'),
    });
    for (const paths of [[], ["src/team/a.md"], [".", "src/team/a.md"]]) {
      expect((await checkIn(cwd, { paths })).diagnostics).toMatchObject([
        { file: "src/team/a.md", code: "name-mismatch", severity: "error" },
      ]);
    }
  });

  test("a broken manifest has its position, and the roles are still checked", async () => {
    const cwd = folderWith({
      "package.json": '{\n  "name": "p",\n}',
      "roles/a.md": role("a", "tools: Read"),
    });
    expect((await checkIn(cwd)).diagnostics).toMatchObject([
      { code: "manifest-invalid", line: 2, column: 14 },
      { code: "tool-name-case" },
    ]);
  });

  test("a host of one's own is read by its folders and parser", async () => {
    const description =
      "version: 1\nname: mine\nnewest: 1.0.0\nevidence: read\nparser: { syntax: yaml, lists: string-or-array, emptyTools: none }\nprofiles: [catalog]\nlocations: [{ layer: project, path: '{cwd}/.team' }]\nlist: { tool: list, roles: { at: /roles, fields: { name: /name } } }\n";
    const cwd = folderWith({ "host.yaml": description, ".team/r.md": role("r", "tools: [ls]") });
    const run = async (command) =>
      (await rolecall([command, "--description", "host.yaml", "--format", "json"], { cwd })).json();
    expect(await run("check")).toMatchObject({
      files: [{ file: ".team/r.md", hosts: { "mine@1.0.0": "ok" } }],
    });
    expect(await run("roles")).toMatchObject({ roles: [{ name: "r", tools: ["ls"] }] });
  });

  test("a duplicate names both paths", async () => {
    const { diagnostics } = await checkIn(folderWith({ "a.md": role("b"), "b.md": role("b") }));
    expect(diagnostics.find(({ code }) => code === "duplicate-name")).toMatchObject({
      file: "a.md",
      line: 2,
      message: expect.stringContaining("a.md and b.md"),
    });
  });
});

describe("settings", () => {
  test("ignore paths, change severities and add tools", async () => {
    const settings =
      '// ours\n{ "hosts": ["pi-herdr-agents"], "ignore": ["drafts/"], "severity": { "unknown-key": "error", "name-mismatch": "off" }, "tools": ["mcp__*"], }';
    const cwd = folderWith({
      "rolecall.config.json": settings,
      "drafts/a.md": "",
      "r.md": role("other", "tools: mcp__docs, web\ncolor: red"),
    });
    expect((await checkIn(cwd)).diagnostics).toMatchObject([
      { code: "unknown-tool", column: 19 },
      { code: "unknown-key", severity: "error" },
    ]);
  });

  test.for([
    [{ host: ["pi-example"] }, 'unknown key "host"'],
    [{ hosts: ["nobody"] }, "not a described host"],
    [{ severity: { "unknown-keys": "off" } }, 'Did you mean "unknown-key"'],
  ])("%j is refused", async ([settings, said]) => {
    const failure = await checkIn(folderWith({ "rolecall.config.json": settings, "r.md": role("r") })).catch(
      (error) => error,
    );
    expect(failure).toBeInstanceOf(UsageError);
    expect(failure.message).toContain(said);
  });
});

test("the library refuses options that plain JavaScript lets through", async () => {
  for (const call of [
    () => check({ paths: "roles" }),
    () => check({ hosts: "pi-subagents" }),
    () => listRoles({}),
  ])
    await expect(call).rejects.toThrow(UsageError);
});

const gate = { prepublishOnly: "rolecall test host ." };
const noScripts = "ignore-scripts=true\n";

test.for([
  ["in a host's folder", { "p/.npmrc": "\ufeff; Safe\r\nignore-scripts = true\r\n" }, gate, true],
  ["in the user's file", { "home/.npmrc": noScripts }, gate, true],
  [
    "at the root of its workspace",
    { ".npmrc": noScripts, "package.json": { workspaces: ["./*"] } },
    gate,
    true,
  ],
  [
    "of a gate that another script runs",
    { "p/.npmrc": noScripts },
    { prepack: "npm test", test: "npx rolecall check" },
    true,
  ],
  [
    "that the project overrules",
    { "home/.npmrc": noScripts, "p/.npmrc": "ignore-scripts=false" },
    gate,
    false,
  ],
  ["in a folder above that is no workspace", { ".npmrc": noScripts }, gate, false],
  [
    "beside no gate",
    { "p/.npmrc": noScripts },
    { prepack: "npm run prepack", test: "rolecall check" },
    false,
  ],
])("ignore-scripts %s", async ([, files, scripts, isSkipped]) => {
  const root = folderWith({ ...files, "p/package.json": { name: "my-host", scripts } });
  const report = await checkIn(join(root, "p"), { home: join(root, "home"), allowEmpty: true });
  expect(brief(report)).toEqual(isSkipped ? ["package.json gate-skipped"] : []);
});
