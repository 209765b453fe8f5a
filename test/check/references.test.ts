// What a role, or a whole pack, refers to beyond its own file.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createJiti } from "jiti";
import { afterEach, expect, test, vi } from "vitest";
import { namedHost } from "../../src/base/descriptions/named-host.ts";
import { check, listRoles } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { installed, realHosts } from "../support/real-packages.ts";

afterEach(() => vi.unstubAllEnvs());

const [subagents, tintinweb] = ["pi-subagents", "@tintinweb/pi-subagents"];
const role = (lines, name = "owl") => `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nGo.\n`;
const placesIn = (root) => ({ cwd: join(root, "app"), home: root, agentDir: join(root, "agent") });
const brief = ({ diagnostics }) =>
  diagnostics.map(({ severity, code, message }) => `${severity} ${code}: ${message}`);
const saying = (...texts) => texts.map((text) => expect.stringMatching(text));

async function found(host, lines, files = {}) {
  const root = folderWith({ "app/.pi/agents/owl.md": role(lines), ...files });
  return brief(await check({ ...placesIn(root), hosts: host ? [host] : [] }));
}

const patcher = {
  "agent/extensions/patch.ts": 'export default (pi) => pi.registerTool({\n  name: "patch_file" });',
};

test.for([
  ["tools: read, grep", saying(/warning extension-tools-unlisted.*"patch_file"/)],
  ["tools: read\nextensions: false", []],
  ["tools: read\nisolated: true", []],
  ["tools: read, ext:patch", []],
  ["tools: read, ext:patch\nisolated: true", saying(/warning key-overridden.*selectors in "tools"/)],
  ["isolated: true\nextensions: [patch]", saying(/warning key-overridden.*"extensions"/)],
  [
    "isolated: true\nskills: true\nallowed_subagents: all",
    saying(/overrides "skills"/, /overrides "allowed_/),
  ],
  ["isolated: true\nskills: false\nextensions: []", []],
  ["isolated: false\nskills: true", []],
  ["tools: read\ndisallowed_tools: patch_file", []],
  ["tools: all", []],
  ["allowed-tools: read", saying("error tools-limit-ignored", "warning extension-tools-unlisted")],
  ["tools:", saying("error tools-limit-ignored", "warning extension-tools-unlisted")],
  [
    "tools: grep, edit\nmemory: user\nextensions: false",
    saying(/info tools-implied: "memory".*"read", "write"/),
  ],
])("on @tintinweb/pi-subagents, beside an extension with a tool, %j", async ([lines, expected]) => {
  expect(await found(tintinweb, lines, patcher)).toEqual(expected);
});

test.for([
  [tintinweb, "tools: read, Read\nisolated: true", saying("^warning tool-name-case")],
  [tintinweb, "tools: ls, Read\ndisallowed_tools: read\nisolated: true", saying("^warning tool-name-case")],
  [tintinweb, "tools: ls, Read\nisolated: true", saying("^error tool-name-case")],
  [subagents, "tools: read, Read", saying("^error tool-name-case")],
  [subagents, "tools: read\nexcludeTools: [bash]", saying("^warning list-misread")],
  [subagents, "excludeTools: []", saying("^warning list-misread")],
  [subagents, "excludeTools: [bash]", saying("^error tools-limit-ignored")],
  [subagents, "tools: read\nexcludeTools: [subagent]", saying("^error tools-limit-ignored")],
  [subagents, "disallowedTools: Bash(rm:*)", saying("^error tools-limit-ignored")],
  [subagents, "disallowedTools: none", saying("unknown-key")],
  [subagents, "disallowedTools: WebFetch", saying("^warning tools-limit-ignored.*if an extension adds it")],
  [subagents, "tools: find\ndisallowedTools: Glob", saying('^error tools-limit-ignored.*keep "find"')],
  [
    subagents,
    "tools: ls\ndisallowedTools: read\nskills: knots",
    saying("unknown-key", '^error tools-limit-ignored.*"read"'),
  ],
  [subagents, "tools: ls\ndisallowedTools: read\nskills: tides", saying("unknown-key", "unknown-skill")],
  [subagents, "tools: ls\nexcludeTools: [read]\nskills: knots", saying("^error tools-limit-ignored")],
  [subagents, "tools: ls\nexcludeTools: read\nskills: knots", []],
  [subagents, "tools: ls\nskills: knots", []],
  [tintinweb, "disallowedTools: patch_file", saying("^error tools-limit-ignored")],
  [tintinweb, "disallowedTools: patch_file\nisolated: true", saying("^warning tools-limit-ignored")],
  [
    tintinweb,
    "tools: read\ndisallowedTools: patch_file",
    saying("unknown-key", "^error tools-limit-ignored"),
  ],
])("on %s, %j is an error only if the child differs", async ([host, lines, expected]) => {
  expect(await found(host, lines, { ...patcher, "agent/skills/knots/SKILL.md": role("", "knots") })).toEqual(
    expected,
  );
});

const replaced = (code) => `^info ${code}.*an override in Pi's settings replaces this`;

test.for([
  ["tools: [grep]", { tools: ["ls"] }, saying(replaced("list-misread"))],
  ["allowed-tools: read", { tools: ["ls"] }, saying(replaced("tools-limit-ignored"))],
  [
    "skills: [knots]\ntools: [grep]",
    { skills: false },
    saying(replaced("list-misread"), "^error list-misread"),
  ],
  ["tools: read\ndisallowedTools: bash", { tools: "inherit" }, saying("^error tools-limit-ignored")],
  ["tools: read\nreadonly: true", { tools: ["write"] }, saying("^error tools-limit-ignored")],
  ["disallowedTools: bash", { tools: ["read"] }, saying("^info unknown-key")],
  ["disallowedTools: bash", { excludeTools: ["bash"] }, saying("^info unknown-key")],
  ["tools: read\nexcludeTools: bash", { tools: "inherit", excludeTools: false }, []],
])("on pi-subagents, %j is judged under the override %j", async ([lines, owl, expected]) => {
  const files = { "agent/settings.json": { subagents: { agentOverrides: { owl } } } };
  expect(await found(subagents, lines, files)).toEqual(expected);
});

test("an extension's tool is not taken for another agent's of that name", async () => {
  const files = { "agent/extensions/web.ts": 'export default (pi) => pi.registerTool({ name: "search" });' };
  expect(await found(tintinweb, "tools: search", files)).toEqual(saying("^info unknown-tool"));
});

test("roles shows the tools that a memory adds, and names those of extensions", async () => {
  const root = folderWith({ "app/.pi/agents/owl.md": role("tools: grep, edit\nmemory: user"), ...patcher });
  const report = await listRoles({ ...placesIn(root), host: tintinweb });
  expect(report.roles.find(({ name }) => name === "owl").tools).toEqual(["grep", "edit", "read", "write"]);
  expect(brief(report)).toEqual(saying("patch_file", '"memory"'));
});

test.for([
  ["pi-example", "tools: read, -bash", /^error unknown-tool: Pi refuses.*fail to run/],
  ["pi-herdr-agents", "tools: read, +grep", /^warning unknown-tool: Pi refuses.*probably fail/],
  ["pi-herdr-agents", "skills: Read_Logs", /^warning unknown-skill.*refuse to launch/],
  [
    "@henryqw/pi-subagent",
    "tools: []\nextensions: []\nskills: [knots]",
    /^warning unknown-skill.*refuse to launch/,
  ],
  [subagents, "skills: pi-subagents", /^error unknown-skill.*fail to run/],
])("on %s, %j cannot start", async ([host, lines, words]) => {
  expect(await found(host, lines)).toEqual(saying(words));
});

test.for([
  ["own/tiny", []],
  ["anthropic/painter", saying("unknown-model")],
])("with comments and an image model in models.json, %s", async ([model, expected]) => {
  vi.stubEnv("PATH", installed("latest", ".bin"));
  const providers =
    '{ "own": { "models": [{ "id": "tiny" },] }, "anthropic": { "models": [{ "id": "painter", "type": "image" }] } }';
  expect(
    await found(subagents, `model: ${model}`, {
      "agent/models.json": `// Mine\n{ "providers": ${providers} }`,
    }),
  ).toEqual(expected);
});

test.for([
  ["antropic/claude-haiku-4-5", patcher, saying("warning unknown-model")],
  ["gone/big", {}, saying("warning unknown-model")],
  ["gone/big", patcher, saying('info not-checked.*"gone"')],
])("the provider of %s does not pass in silence", async ([model, files, expected]) => {
  vi.stubEnv("PATH", installed("latest", ".bin"));
  expect(await found(subagents, `model: ${model}`, files)).toEqual(expected);
});

const heron = "anthropic/claude-heron";

test.for([
  [`model: ${heron}`, { defaultProvider: "anthropic", defaultModel: "claude-heron" }, 1],
  [`model: ${heron}`, { enabledModels: [heron] }, 1],
  ["", { subagents: { defaultModel: heron } }, 1],
  ["", { subagents: { defaultModel: "anthropic/claude-haiku-4-5" } }, 0],
  ["model: inherit", { subagents: { defaultModel: heron, disableBuiltins: true } }, 0],
])("with %j, the settings %j make no model exist", async ([lines, settings, count]) => {
  vi.stubEnv("PATH", installed("latest", ".bin"));
  const findings = await found(subagents, lines, { "app/.pi/settings.json": settings });
  expect(findings).toEqual(Array(count).fill(expect.stringMatching(/^warning unknown-model.*heron/)));
});

const piCode = "node_modules/@earendil-works/pi-coding-agent";

test.for([
  ["pnpm", `exec node "$basedir/global/5/${piCode}/dist/cli.js" "$@"`, "bin/global/5", "unknown-model"],
  ["the installer", 'exec node "$here/pi-launcher.js"', "install/releases/1.10.0", "unknown-model"],
  ["Homebrew", `PI_SKIP_VERSION_CHECK=1 exec "ROOT/cellar/${piCode}/dist/cli.js"`, "cellar", "unknown-model"],
  ["an unknown wrapper", "exec other", "elsewhere", "info not-checked"],
])("with the pi of %s, a misspelt model does not pass in silence", async ([, line, folder, words]) => {
  const root = folderWith({ "bin/pi": "", "install/current-version": "1.10.0\n" });
  writeFileSync(join(root, "bin/pi"), `#!/bin/sh\n${line.replace("ROOT", root)}\n`);
  mkdirSync(join(root, folder), { recursive: true });
  symlinkSync(installed("latest", ""), join(root, folder, "node_modules"));
  vi.stubEnv("PATH", join(root, "bin"));
  expect(await found(subagents, "model: anthropic/claude-haiko-4-5")).toEqual(saying(words));
});

test.for([{ extensions: [] }, { autoload: false, extensions: ["!*"] }])(
  "a project that turns the user's host off with %j is judged by its own",
  async (filter) => {
    const root = folderWith({
      "agent/settings.json": { packages: ["npm:pi-subagents"] },
      "app/.pi/settings.json": { packages: [{ source: "npm:pi-subagents", ...filter }, `npm:${tintinweb}`] },
      "app/.pi/agents/owl.md": role("tools: read"),
    });
    expect((await check(placesIn(root))).hosts).toMatchObject([{ id: expect.stringContaining(tintinweb) }]);
  },
);

test("roles says that a role is missing because Pi distrusts its project", async () => {
  const root = folderWith({ "app/.pi/agents/owl.md": role(""), "agent/settings.json": {} });
  writeFileSync(join(root, "agent/trust.json"), JSON.stringify({ [join(root, "app")]: false }));
  const args = ["roles", "owl", "--host", subagents, "--agent-dir", join(root, "agent")];
  const { code, stdout } = await rolecall(args, { cwd: join(root, "app") });
  expect([code, stdout]).toEqual([1, expect.stringContaining("does not trust")]);
});

test("one package that is not installed is one finding", async () => {
  const files = {
    "app/.pi/settings.json": { packages: ["npm:web"] },
    "app/.pi/agents/fox.md": role("tools: web_fetch\nskills: surf", "fox"),
  };
  expect(await found(subagents, "tools: web_search, web_fetch", files)).toEqual(
    saying('info not-checked.*"npm:web"'),
  );
});

test("a bare check says that it left out the user's own roles, and writes none of them", async () => {
  const files = { "agent/agents/fox.md": role("tools: [read]", "fox") };
  const words = /left out. Files: 1; errors in them: 1/;
  const options = (more) => ({
    ...placesIn(folderWith({ ...files, ...more })),
    hosts: [subagents],
    fix: true,
  });
  expect(brief(await check(options({ "app/.pi/agents/owl.md": role("tools: read") })))).toEqual(
    saying(words),
  );
  await expect(check(options({ "app/.git/HEAD": "" }))).rejects.toThrow(words);
});

test("roles names the folder that hides the project's pack", async () => {
  const root = folderWith({
    "app/.pi/settings.json": { packages: ["../pack"] },
    "app/pack/package.json": { name: "pack", "pi-subagents": { agents: ["./roles"] } },
    "app/pack/roles/owl.md": role("tools: ls"),
    "app/web/.pi/notes.txt": "",
  });
  const { code, stdout } = await rolecall(["roles", "owl", "--host", subagents], {
    cwd: join(root, "app/web"),
    env: { HOME: root },
  });
  expect([code, stdout]).toEqual([
    1,
    expect.stringContaining(`installs the pack "../pack", and ${root}/app/web/.pi makes`),
  ]);
});

async function inPack(host, lines, text = "") {
  const cwd = folderWith({
    "package.json": {
      name: "p",
      version: "1.0.0",
      keywords: ["pi-package"],
      pi: { extensions: ["./main.js"], skills: ["./skills"], subagents: { agents: ["./roles"] } },
    },
    "main.js": 'pi.registerTool({ name: "tide_table" }); copyFileSync(role, join(getAgentDir(), "agents"));',
    "roles/owl.md": role(lines),
    "roles/log-reader.md": role("aliases: lr", "log-reader"),
    "skills/knots/SKILL.md": `---\nname: knots\ndescription: Ties\n---\n${text}\n`,
  });
  const { diagnostics } = await check({ cwd, hosts: [host], home: folderWith() });
  return brief({ diagnostics: diagnostics.filter(({ code }) => code !== "unknown-key") });
}

test.for([
  [subagents, "allowedAgents: log-reader, lr, scout\nskills: knots, council-mode", []],
  [subagents, "allowedAgents: log-raeder", saying('unknown-role.*"log-raeder"')],
  [subagents, "skills: nots", saying('unknown-skill.*in this pack.*"nots"')],
  [subagents, "tools: tide_table\nsubagentOnlyExtensions: ../main.js", []],
  [subagents, "tools: tide_table", saying("unknown-tool.*that the role itself names")],
  [subagents, "extensions: ./guard.ts", saying("unknown-extension")],
  [tintinweb, "skills: knots", saying("does not look where it is")],
  [tintinweb, "skills: knots\nprompt_mode: append", []],
  [tintinweb, "skills: nots\nprompt_mode: append", saying("unknown-skill")],
  [tintinweb, "tools: read", saying("every extension that the user has")],
])("in a pack for %s, a role with %j", async ([host, lines, expected]) => {
  expect(await inPack(host, lines)).toEqual(expected);
});

test.for([
  [subagents, 'subagent({ agent: "owl", task: `Say "tasks: x" }`, async: "true", context: "fork" })', []],
  [
    subagents,
    'subagent({ agent: "<name>", ... }) subagent({ action: "get", agent: "new" }) subagent({ agent',
    [],
  ],
  [subagents, 'subagent({\n  // The bird\n  agent: "heron",\n  task })', saying('unknown-role.*"heron"')],
  [subagents, 'subagent({ agent: "Owl" }) subagent({ agent: "role" })', saying('unknown-role.*"Owl"')],
  [subagents, 'subagent({ agent: "role-checker" })', saying("unknown-role")],
  [subagents, 'subagent({ chain: [{ agent: "heron" }] })', saying('call-refused.*"chain"', "unknown-role")],
  [subagents, 'subagent({ agent: ["owl"], task: "Look" })', saying('"agent" must be of the type string')],
  [tintinweb, 'Agent({ subagent_type: "owl", prompt: "Look" })', saying('it lacks "description"')],
  [tintinweb, 'Agent({ subagent_type: "explore", ... })', []],
])("in a pack for %s, a skill that shows %j", async ([host, text, expected]) => {
  expect(await inPack(host, "", text)).toEqual(expected);
});

test("calls are also read in prompts that a pattern names, and in a skill at the top of a pack", async () => {
  const call = 'subagent({ agent: "heron" })';
  const pi = { prompts: ["./prompts/*.md"], skills: ["./"], subagents: { agents: ["./roles"] } };
  const cwd = folderWith({
    "package.json": { name: "birds", version: "1.0.0", keywords: ["pi-package"], pi },
    "roles/owl.md": role(""),
    "prompts/go.md": call,
    "SKILL.md": `---\nname: knots\ndescription: Ties\n---\n${call}\n`,
  });
  const { diagnostics } = await check({ cwd, hosts: [subagents], home: folderWith() });
  const files = diagnostics.filter(({ code }) => code === "unknown-role").map(({ file }) => file);
  expect(files.sort()).toEqual(["SKILL.md", join("prompts", "go.md")]);
});

test("a folder without roles does not hide the one that a pack copies", async () => {
  const cwd = folderWith({
    "package.json": { name: "birds", version: "1.0.0", pi: { extensions: ["./main.js"] } },
    "main.js": 'copyFileSync(role, join(getAgentDir(), "agents"));',
    "roles/notes.txt": "",
    "agents/owl.md": role("allowed-tools: read"),
  });
  const { diagnostics } = await check({ cwd, hosts: [tintinweb], home: folderWith() });
  expect(diagnostics.map(({ code }) => code)).toContain("tools-limit-ignored");
});

test("the described launch calls are those of the real hosts", async () => {
  const load = (host, file) => createJiti(import.meta.url).import(join(realHosts()[host], "src", file));
  const expectSchema = (host, { properties, required }) => {
    const { types, required: described } = namedHost(host).launchCall;
    const typesOf = ({ type, anyOf }) => anyOf?.map((each) => each.type) ?? [type];
    expect(Object.fromEntries(Object.keys(types).map((key) => [key, typesOf(properties[key])]))).toEqual(
      types,
    );
    expect(required).toEqual(described);
  };
  expectSchema(subagents, (await load(subagents, "extension/schemas.js")).SubagentParams);
  const { normalizePublicSubagentExecution, removedModelWorkflowFieldError } = await load(
    subagents,
    "extension/public-execution.js",
  );
  for (const key of Object.keys(namedHost(subagents).launchCall.retired)) {
    const call = { agent: "owl", task: "Look", [key]: [] };
    expect(
      removedModelWorkflowFieldError(call) ?? normalizePublicSubagentExecution(call).error,
      key,
    ).toContain("removed");
  }

  vi.stubEnv("PI_CODING_AGENT_DIR", folderWith());
  const tools = [];
  const ignore = () => () => {};
  const api = { registerTool: (tool) => tools.push(tool), events: { on: ignore, emit: ignore } };
  (await load(tintinweb, "index.ts")).default(new Proxy(api, { get: (own, key) => own[key] ?? (() => {}) }));
  expectSchema(tintinweb, tools.find(({ name }) => name === "Agent").parameters);
});

// The expected values are those of npm-packlist 10.0.4 and 11.3.2.
test.for([
  [["./roles/owl.md"], { "roles/.npmignore": "owl.md" }, saying("^warning file-not-published: npm 12 would")],
  [["*.md"], {}, saying("^error file-not-published: npm would")],
  [["roles", "!owl.md"], {}, saying("^warning file-not-published: npm before 12 would")],
  [["roles", "!roles/owl.md"], {}, saying("^error file-not-published: npm would")],
  [["roles/owl.md"], {}, []],
  [["./roles/"], {}, []],
  [["roles/*"], {}, []],
  [["**/*.md"], {}, []],
])("a pack whose files are %j, beside %j", async ([files, others, expected]) => {
  const pi = { extensions: [], subagents: { agents: ["roles"] } };
  const manifest = { name: "p", version: "1.0.0", keywords: ["pi-package"], pi, files };
  const cwd = folderWith({ "package.json": manifest, "roles/owl.md": role(""), ...others });
  expect(brief(await check({ cwd }))).toEqual(expected);
});

test.for([
  ["12.2.3", saying("^error file-not-published: npm would")],
  ["10.9.11", []],
])(
  "in a gate, a pack is judged by the npm that publishes it: %s",
  async ([version, expected], { onTestFinished }) => {
    vi.stubEnv("npm_lifecycle_event", "prepublishOnly").stubEnv(
      "npm_config_user_agent",
      `npm/${version} node/v22`,
    );
    onTestFinished(() => void vi.unstubAllEnvs());
    const pi = { extensions: [], subagents: { agents: ["roles"] } };
    const manifest = { name: "p", version: "1.0.0", keywords: ["pi-package"], pi, files: ["roles/owl.md"] };
    const cwd = folderWith({
      "package.json": manifest,
      "roles/owl.md": role(""),
      "roles/.npmignore": "owl.md",
    });
    expect(brief(await check({ cwd }))).toEqual(expected);
  },
);

test("a model whose words only another has is not taken for that one", async () => {
  const files = { "agent/models.json": { providers: { own: { models: [{ id: "heron-4-5" }] } } } };
  expect(await found(tintinweb, "model: own/heron-4.5", files)).toEqual([]);
  expect(await found(tintinweb, "model: own/heron-5-4", files)).toEqual(
    saying("^warning unknown-model.*on that other model"),
  );
});

test("a model that only another provider has is not taken to be usable", async () => {
  const files = { "agent/models.json": { providers: { own: { models: [{ id: "big-heron" }] } } } };
  expect(await found(tintinweb, "model: own/big-heron", files)).toEqual([]);
  expect(await found(tintinweb, "model: gone/big-heron", files)).toEqual(
    saying("^info not-checked.*has a key"),
  );
});
