import { chmodSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pack as packOf } from "../../spec/diagnostics/packs.ts";
import { endsIn, isSamePath } from "../../src/base/files/spelling.ts";
import { check, listRoles, testAdapter } from "../../src/index.ts";
import { readJsonFile } from "../../src/live/set-up/json-file.ts";
import { folderWith } from "../support/cli.ts";
import { withTools } from "../support/starter-adapter.ts";

const role = "---\nname: finder\ndescription: Finds a café\ntools: read\n---\nGo.\n";
const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const manifest = (agents = "./team") =>
  json({
    name: "p",
    version: "1.0.0",
    author: "René",
    keywords: ["pi-package"],
    pi: { extensions: [], subagents: { agents: [agents] } },
  });
const found = async (files, paths = ["."], options = {}) => {
  const cwd = folderWith(files);
  const { diagnostics } = await check({ cwd, home: cwd, agentDir: join(cwd, "agent"), paths, ...options });
  return diagnostics.map(({ code, message, hint = "" }) => `${code}: ${message} ${hint}`);
};
const saying = (...parts) => [expect.stringMatching(new RegExp(parts.join(".*")))];

/** How each form is made, and what a message about it must name. */
const forms = {
  crlf: [(text) => text.replaceAll("\n", "\r\n")],
  nfd: [(text) => text.normalize("NFD")],
  mark: [(text) => `\ufeff${text}`, "byte order mark"],
  latin1: [(text) => Buffer.from(text, "latin1"), "Latin-1"],
  utf16: [(text) => Buffer.from(`\ufeff${text}`, "utf16le"), "UTF-16"],
  comment: [(text) => `// mine\n${text}`, "a comment"],
  comma: [(text) => text.replace(/\n}\n$/, ",\n}\n"), "a trailing comma"],
  fence: [(text) => `\`\`\`json\n${text}\`\`\`\n`, "code fence"],
  curly: [(text) => text.replace(/"(\w+)"/, "“$1”"), "curly quotes"],
  nbsp: [(text) => text.replace("  ", "\u00a0 "), "U\\+00A0"],
  backslash: [(text) => text.replace("é", "C:\\Users"), "lone backslash"],
};

const herdrConfig = json({ models: { default: "é/x" }, status: { enabled: true } });
const stops = "pi-herdr-agents .* Pi will not start";
const garbled = "U\\+FFFD";

/** What the host does with a form that it cannot take; `except` has the others, null where it is clean. */
const files = [
  { name: "config.json", text: herdrConfig, effect: stops, except: { latin1: garbled } },
  { name: "My Settings.JSON", text: herdrConfig, effect: stops, except: { latin1: garbled } },
  {
    name: "config/pi-subagent/config.json",
    text: json({ roleDefaults: { skills: ["é"] } }),
    effect: "block all delegation",
    except: { mark: null },
  },
  {
    name: "job.json",
    text: json({ mode: "direct", role: "scout", name: "é", task: "Look.", access: "read" }),
    effect: "",
    except: { mark: null },
  },
  {
    name: "copy.json",
    text: json({ parent: "é", schemaVersion: 2, states: {} }),
    effect: "refuses the whole file",
  },
  {
    name: "package.json",
    text: manifest(),
    hosts: ["pi-subagents"],
    effect: "none of the pack's roles",
    except: { latin1: garbled },
  },
];

describe.for(files)("$name", ({ name, text, hosts, effect, except = {} }) => {
  test.for(Object.keys(forms))("saved with %s", async (form) => {
    const [save, cause] = forms[form];
    const expected = cause && except[form] !== null ? saying(cause, except[form] ?? effect) : [];
    const path = name === "package.json" ? "." : name;
    expect(await found({ [name]: save(text), "team/finder.md": role }, [path], { hosts })).toEqual(expected);
  });
});

test.for([
  ["herdr-agents/Config.JSON", herdrConfig, ".", saying("^path-spelling", "defaults")],
  ["notes.json", "{}", "notes.json", saying("^file-unknown", "--kind")],
  ["notes.json", "", "notes.json", saying("^file-unknown", "empty")],
  ["roles/a.yaml", "name: a", "roles/a.yaml", saying("^file-unknown", "A role is Markdown")],
  ["rolecall.config.json", "{ // ours\n}", "rolecall.config.json", []],
  ["package.json", manifest(".\\team"), ".", saying("On Linux", 'Write "./team"')],
  ["package.json", manifest("./Team"), ".", saying("On Linux", 'Write "./team"')],
  [
    "events.ndjson",
    [
      { type: "turn_started", eventId: "s", status: "running" },
      {
        ...{ type: "completion", eventId: "c", status: "done", outcome: "done", source: "agent_settled" },
        output: { path: "Q:\\elsewhere\\outputs\\c.md", bytes: 0, sha256: "0".repeat(64) },
      },
    ]
      .map((row) => `${JSON.stringify({ version: 2, turnId: "u", ts: 1, ...row })}\r\n`)
      .join(""),
    "events.ndjson",
    [...saying("^snapshot-outside", "moved or copied"), ...saying("^snapshot-missing")],
  ],
])("file %#, %s, gets the message that fits it", async ([name, text, path, expected]) => {
  const beside = name === "package.json" ? { "team/finder.md": role } : {};
  expect(await found({ [name]: text, ...beside }, [path])).toEqual(expected);
});

describe.for(["Program Files (x86)", "[old] {a,b}", "50% #1 !$&", "cafe\u0301"])(
  "a folder named %s",
  (folder) => {
    const empty = { [`${folder}/roles/a.md`]: "" };

    test.for([`${folder}/roles`, `${folder}/*/*.md`, `~/${folder}/roles/*.md`])(
      "is reached by %s",
      async (path) => {
        expect(await found(empty, [path])).toEqual(saying("^file-empty"));
      },
    );

    test.for([folder.normalize(), `.\\${folder}\\roles\\*.md`])("is ignored by %s", async (entry) => {
      const project = { ...empty, "finder.md": role, "rolecall.config.json": { ignore: [entry] } };
      expect(await found(project)).toEqual([]);
    });
  },
);

test.for([
  ["pi-subagents", "pack/package.json", manifest("./roles"), false, "none of the pack's roles"],
  ["pi-subagents", "agent/settings.json", "{}", false, "fail to list any role"],
  ["pi-subagents", ".pi/settings.json", "{}", false, "fail to list any role"],
  ["pi-herdr-agents", "agent/settings.json", "{}", true],
])("roles on %s, with a byte order mark in %s", async ([host, file, text, isListed, effect]) => {
  const sound = packOf(
    { pi: { extensions: ["./extension.js"], subagents: { agents: ["./roles"] } } },
    { "roles/finder.md": role },
  );
  const pack = Object.fromEntries(Object.entries(sound).map(([name, content]) => [`pack/${name}`, content]));
  const cwd = folderWith({ ...pack, "agent/keep": "", [file]: `\ufeff${text}` });
  const places = { cwd, home: join(cwd, "agent"), agentDir: join(cwd, "agent") };
  const { roles, diagnostics } = await listRoles({ host, ...places, packs: [join(cwd, "pack")] });
  expect(roles.some(({ name }) => name === "finder")).toBe(isListed);
  expect(diagnostics.map(({ message }) => message)).toEqual(effect ? saying("byte order mark", effect) : []);
});

test.for(["mark", "latin1", "utf16", "comment"])(
  "Pi's settings saved with %s are read as Pi reads them",
  (form) => {
    const [save, cause] = forms[form];
    const { value, problem } = readJsonFile(
      join(folderWith({ s: save(json({ theme: "é", packages: [] })) }), "s"),
    );
    if (form === "mark" || form === "latin1") expect([value?.packages, problem]).toEqual([[], undefined]);
    else expect([value, problem?.message]).toEqual([undefined, ...saying(cause)]);
  },
);

test.for([
  ["version:\u00a01\ncases: {}\n", "b.yaml:1:9: not valid YAML (a no-break space"],
  ["```yaml\nversion: 1\ncases: {}\n```\n", "b.yaml:1:1: not valid YAML (a Markdown code fence"],
])("YAML that was pasted from a page, %j, is told why", async ([text, cause]) => {
  const baseline = join(folderWith({ "b.yaml": text }), "b.yaml");
  await expect(testAdapter(["reference"], { baseline })).rejects.toThrow(cause);
});

test("two spellings are one path only where the disk takes them so", (context) => {
  context.skip(process.platform !== "linux", "the links below stand in for a disk that ignores case");
  const folder = folderWith({ "one/Config.JSON": "", "two/Config.JSON": "", "two/config.json": "" });
  symlinkSync("Config.JSON", join(folder, "one/config.json"));
  symlinkSync("Config.JSON", join(folder, "one/other.json"));
  expect(["one", "two"].map((each) => endsIn(join(folder, each, "Config.JSON"), "config.json"))).toEqual([
    true,
    false,
  ]);
  expect(isSamePath(join(folder, "one/other.json"), join(folder, "one/Config.JSON"))).toBe(false);
});

test.for([
  [
    "b.json",
    '// ours\r\n{ "version": 1, "cases": { "a/b/gone": { "status": "fail", "reason": "Old." }, } }\r\n',
  ],
  ["b.yaml", "# ours\r\nversion: 1\r\ncases:\r\n  a/b/gone: { status: fail, reason: Old. }\r\n"],
])("an updated %s keeps its comments, line ends and permissions", async ([name, text]) => {
  const file = join(folderWith({ [name]: text }), name);
  chmodSync(file, 0o600);
  const { mode } = statSync(file);
  const adapter = [join(folderWith({ "a.mjs": withTools("[]") }), "a.mjs")];
  const options = { baseline: file, filters: ["catalog/tool-limit-kept/as-documented"] };
  await testAdapter(adapter, { ...options, updateBaseline: true });
  expect((await testAdapter(adapter, options)).summary).toMatchObject({
    "expected-failure": 1,
    staleBaseline: [],
  });
  expect(readFileSync(file, "utf8")).toMatch(/^\S+ ours\r\n([^\n]*\r\n)+$/);
  expect(statSync(file).mode).toBe(mode);
});
