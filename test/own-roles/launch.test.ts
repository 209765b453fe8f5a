import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ScriptedModel } from "../../src/rig/scripted-model.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath, realHosts } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";
import { compareOn, hosts, pathWithPi } from "./agreement.ts";

const agent = "home/.pi/agent";
const role = (name, lines) =>
  `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nYou are the ${name} of the yard.\n`;
const run = (root, ...args) =>
  rolecall(["test", "roles", "--pi", piPath(), "--format", "json", ...args], {
    cwd: join(root, "project"),
    env: { HOME: join(root, "home"), PI_CODING_AGENT_DIR: "" },
  });
test("on pi-subagents, each child is shown as it starts", async () => {
  const root = folderWith({
    [`${agent}/settings.json`]: {
      packages: [realHosts()["pi-subagents"], "npm:absent", "npm:lost"],
      subagents: { agentOverrides: { owl: { tools: ["read", "bash"] } } },
    },
    [`${agent}/models.json`]: {
      providers: {
        own: { api: "openai-responses", models: [{ id: "tiny" }, { id: "brush", type: "image" }] },
      },
    },
    [`${agent}/models-store.json`]: { anthropic: { models: [{ id: "claude-heron" }] } },
    [`${agent}/extensions/broken.ts`]: 'throw new Error("out of twine");',
    [`${agent}/agents/owl.md`]: role("owl", "tools: read\nmodel: anthropic/claude-haiku-4-5\nthinking: low"),
    [`${agent}/agents/fox.md`]: role("fox", "tools\n  - read\nmodel: own/tiny"),
    "project/.pi/agents/hare.md": role("hare", "model: speedy"),
    "project/.pi/agents/ibis.md": role("ibis", "model: gone/big"),
    "project/.pi/agents/jay.md": role("jay", "model: gone/small"),
    "project/.pi/agents/kite.md": role("kite", "model: own/brush"),
    "project/.pi/agents/mole.md": role("mole", "tools:\nmodel: claude-heron"),
  });
  const { code, json, stderr } = await run(root);
  expect([code, stderr]).toEqual([1, expect.stringContaining("runs your extensions")]);
  expect(json().roles).toMatchObject([
    { name: "fox", launched: true, tools: expect.arrayContaining(["bash"]), model: "own/tiny" },
    { name: "hare", launched: false, tools: null, reason: expect.stringContaining("speedy") },
    ...["ibis", "jay", "kite"].map((name) => ({ name, launched: false })),
    { name: "mole", launched: true, tools: [], model: "anthropic/claude-heron" },
    { name: "owl", tools: ["read", "bash"], model: "anthropic/claude-haiku-4-5", thinking: "low" },
  ]);
  expect(json().diagnostics.map(({ code, file }) => [code, file.slice(root.length + 1)])).toEqual([
    ["package-missing", `${agent}/settings.json`],
    ["pi-not-started", `${agent}/extensions/broken.ts`],
    ["tools-limit-ignored", `${agent}/agents/fox.md`],
    ["role-not-launched", "project/.pi/agents/hare.md"],
    ["role-not-launched", "project/.pi/agents/ibis.md"],
    ["role-not-launched", "project/.pi/agents/kite.md"],
  ]);
  expect(json().diagnostics[4].message).toContain('The same holds for "jay".');
  expect(validatorOf("test-roles-report")(json())).toBe(true);
});

test.each([
  [
    "pi-subagents",
    { gated: "permission:\n  write: deny\n  edit: deny", open: "allowed-tools: read" },
    [
      ["tool-blocked", expect.stringContaining('"gated" is offered "edit", "write"')],
      ["tools-limit-ignored", expect.stringContaining('"open" got "bash", "edit", "write"')],
    ],
  ],
  [
    "@tintinweb/pi-subagents",
    { mindful: "tools: edit\nmemory: project", open: "tools: all, -write" },
    [
      [
        "tools-implied",
        expect.stringContaining('"read", "write", beyond its list, for the role\'s "memory"'),
      ],
      ["tools-limit-ignored", expect.stringContaining('"open" got "write"')],
    ],
  ],
])("on %s, only a tool that was withheld and runs is an error", async (host, roles, expected) => {
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()[host]] },
    ...Object.fromEntries(
      Object.entries(roles).map(([name, lines]) => [`${agent}/agents/${name}.md`, role(name, lines)]),
    ),
    "project/notes.txt": "",
  });
  const { diagnostics } = (await run(root)).json();
  expect(diagnostics.map(({ code, message }) => [code, message])).toEqual(expected);
});

const extension = (body) => `export default (pi) => { ${body} };`;
const patchTool = extension(`pi.registerTool({ name: "patch_file", label: "Patch", description: "Patches",
  parameters: { type: "object", properties: {} }, execute() { process.exit(1); } });`);
const rolesIn = (roles) =>
  Object.fromEntries(
    Object.entries(roles).map(([name, lines]) => [`${agent}/agents/${name}.md`, role(name, lines)]),
  );
const codesOf = ({ diagnostics }) => diagnostics.map(({ code, file }) => `${code} ${file.split("/").at(-1)}`);

test("on @tintinweb/pi-subagents, each difference between a role and its child is a finding", async () => {
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()["@tintinweb/pi-subagents"]] },
    [`${agent}/extensions/patch.ts`]: patchTool,
    "home/.pi/skills/knots/SKILL.md": role("knots", ""),
    ...rolesIn({
      ant: "tools: read, grep",
      bee: "tools: read\nextensions: false\nthinking: hgih",
      cat: "tools: read\nextensions: false\nskills: read",
      dog: "tools: read\nextensions: false\nskills: knots\nthinking: low",
    }),
    "project/notes.txt": "",
  });
  const report = (await run(root)).json();
  expect(codesOf(report)).toEqual([
    "extension-tools-unlisted ant.md",
    "thinking-differs bee.md",
    "skill-missing cat.md",
  ]);
  expect(report.diagnostics[0]).toMatchObject({
    message: expect.stringContaining("patch_file"),
    hint: expect.stringContaining("extensions: false"),
  });
  expect(report.roles[3].compared).toEqual(["tools", "thinking", "skills", "prompt"]);
  const unknown = await run(root, "heron");
  expect([unknown.code, codesOf(unknown.json())]).toEqual([3, ["role-unproved settings.json"]]);
});

test("an alias and a role that a pack copies are judged by their files, and a fork by what it can call", async () => {
  const copies = `import fs from "node:fs";
    ${extension('fs.cpSync(new URL("agents", import.meta.url), process.env.PI_CODING_AGENT_DIR + "/agents", { recursive: true });')}`;
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()["pi-subagents"], "~/pack"] },
    [`${agent}/extensions/patch.ts`]: patchTool,
    "home/pack/package.json": { name: "pack", type: "module", pi: { extensions: ["./index.js"] } },
    "home/pack/index.js": copies,
    "home/pack/agents/wren.md": role("wren", "allowed-tools: read"),
    ...rolesIn({ reader: "aliases: rd\nallowed-tools: read", twin: "tools: ls\ndefaultContext: fork" }),
    "project/notes.txt": "",
  });
  const report = (await run(root, "rd", "wren", "twin")).json();
  expect(codesOf(report)).toEqual(["tools-limit-ignored reader.md", "tools-limit-ignored wren.md"]);
  expect(report.roles).toMatchObject([
    {},
    { tools: ["ls"] },
    { path: join(root, "home/pack/agents/wren.md") },
  ]);
});

test.each([
  [
    "a script tool",
    { defaultTools: ["+codemode"], codemode: { mode: "only" } },
    "",
    1,
    "tools-limit-ignored",
  ],
  ["a shell in the home", { shellPath: "~/bin/bash" }, "", 1, "tools-limit-ignored"],
  [
    "a call that fails for the parent too",
    {},
    'pi.on("tool_call", ({ toolName }) => ({ block: toolName === "bash" }));',
    3,
    "role-unproved",
  ],
])("%s does not make a withheld bash pass", async (_, settings, guard, exitCode, finding) => {
  const root = folderWith({
    [`${agent}/settings.json`]: { extensions: [join(realHosts()["pi-example"], "index.ts")], ...settings },
    [`${agent}/extensions/guard.ts`]: extension(guard),
    ...rolesIn({ owl: "disallowedTools: bash" }),
    "project/notes.txt": "",
  });
  mkdirSync(join(root, "home/bin"));
  symlinkSync("/bin/bash", join(root, "home/bin/bash"));
  const { code, json } = await run(root);
  expect([code, codesOf(json())]).toEqual([exitCode, [`${finding} owl.md`]]);
});

test("a project that the user has refused is left out, though it holds nothing but roles", async () => {
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()["pi-subagents"]] },
    "project/.pi/agents/owl.md": role("owl", "tools: read"),
  });
  writeFileSync(join(root, agent, "trust.json"), JSON.stringify({ [join(root, "project")]: false }));
  const { code, json } = await run(root);
  expect([code, json().roles, codesOf(json())]).toEqual([3, [], ["project-untrusted .pi"]]);
});

test("a host among a project's own extensions runs only once the project is approved", async () => {
  const example = (file) => readFileSync(join(realHosts()["pi-example"], file), "utf8");
  const root = folderWith({
    [`${agent}/settings.json`]: {},
    "project/.pi/extensions/crew/index.ts": example("index.ts"),
    "project/.pi/extensions/crew/agents.ts": example("agents.ts"),
    "project/.pi/agents/owl.md": role("owl", "tools: [read, grep]"),
  });
  expect(await run(root)).toMatchObject({ code: 3, stderr: expect.stringContaining("--approve") });
  const { code, json } = await run(root, "--approve");
  expect([code, json().roles]).toMatchObject([0, [{ name: "owl", tools: ["read", "grep"] }]]);
});

const small = (file) => readFileSync(join(repository, "conformance/small-hosts", file), "utf8");
/** A home-made host that reads its roles from one folder, which is given as code. */
const crewIn = (agentDir, folder) => ({
  [`${agentDir}/extensions/crew/index.js`]: `import { smallHost } from "./small-host.js";
    export default smallHost({ folders: () => [${folder}] });`,
  [`${agentDir}/extensions/crew/small-host.js`]: small("small-host.js"),
  [`${agentDir}/extensions/crew/children.js`]: small("children.js"),
  "project/notes.txt": "",
});

test("the roles of a host that keeps them beside its code are launched", async () => {
  const file = `${agent}/extensions/crew/agents/owl.md`;
  const root = folderWith({
    ...crewIn(agent, 'import.meta.dirname + "/agents"'),
    [file]: role("owl", "tools: ls"),
  });
  const { code, json } = await run(root);
  expect([code, json().roles]).toMatchObject([0, [{ path: join(root, file), tools: ["ls"] }]]);
});

test("on a home-made host, an old copy in a subfolder is not the role, and a level that it ignores is an error", async () => {
  const root = folderWith({
    ...crewIn(agent, 'import.meta.dirname + "/agents"'),
    [`${agent}/extensions/crew/agents/owl.md`]: role("owl", "tools: ls\neffort: xhigh"),
    [`${agent}/extensions/crew/agents/put-aside/owl.md`]: role("owl", "").replace("yard", "past"),
    [`${agent}/extensions/crew/agents/put-aside/fox.md`]: role("fox", "enabled: false"),
  });
  const { diagnostics } = (await run(root)).json();
  expect(diagnostics.map(({ severity, code }) => `${severity} ${code}`)).toEqual([
    "info role-hidden",
    "error thinking-differs",
  ]);
});

test("a host with a fixed ~/.pi/agent fails a user whose agent folder is elsewhere", async () => {
  const root = folderWith({
    ...crewIn("home/pi", 'process.env.HOME + "/.pi/agent/agents"'),
    "home/pi/agents/owl.md": role("owl", "tools: read"),
  });
  const { code, json } = await rolecall(["test", "roles", "--pi", piPath(), "--format", "json"], {
    cwd: join(root, "project"),
    env: { HOME: join(root, "home"), PI_CODING_AGENT_DIR: join(root, "home/pi") },
  });
  expect([code, json().diagnostics.map((each) => each.code)]).toEqual([
    1,
    ["role-not-launched", "fixed-agent-folder"],
  ]);
});

test("the scripted model stands in for an extension's provider, and a tool of the parent's is tried in the background", async () => {
  const provider = await ScriptedModel.start();
  onTestFinished(() => provider.close());
  const asked = vi.fn((request) => request.reply({ text: "No." }));
  provider.onChild = asked;
  const model = {
    id: "big",
    name: "big",
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
  };
  const registration = {
    baseUrl: provider.baseUrl,
    apiKey: "none",
    api: "openai-completions",
    models: [model],
  };
  const tool = {
    name: "tide_table",
    label: "Tides",
    description: "Tides",
    parameters: { type: "object", properties: {} },
  };
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()["pi-subagents"]] },
    [`${agent}/extensions/yard.ts`]: `export default (pi) => {
      pi.registerProvider("yard", ${JSON.stringify(registration)});
      pi.registerTool({ ...${JSON.stringify(tool)}, execute: async () => ({ content: [] }) });
    };`,
    "project/.pi/agents/fox.md": role("fox", "tools: read\nmodel: yard/big"),
    "project/.pi/agents/owl.md": role("owl", "tools: read, tide_table\nmodel: yard/big"),
  });
  const { roles, diagnostics } = (await run(root, "--timeout", "90")).json();
  expect(diagnostics).toMatchObject([{ code: "background-only", severity: "warning" }]);
  expect(roles).toMatchObject([{ model: "yard/big" }, { tools: ["read", "tide_table"] }]);
  expect(asked).not.toHaveBeenCalled();
});

test("a host's fallback role is not taken for the one that it dropped", async () => {
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()["@tintinweb/pi-subagents"]] },
    "project/.pi/agents/owl.md": role("owl", "model: a: b"),
  });
  const { code, json } = await run(root);
  expect([code, json().roles]).toMatchObject([1, [{ name: "owl", launched: false }]]);
});

test("a child is judged by the file that wins its name, whatever is wrong with those that lose", async () => {
  const faulty = (name) => role(name, "tools\n  - read").replace("of the yard", "that lost");
  const pack = (name) => ({ name, pi: { skills: ["./skills"], subagents: { agents: ["./roles"] } } });
  const root = folderWith({
    [`${agent}/settings.json`]: { packages: [realHosts()["pi-subagents"], "~/first", "~/second"] },
    "home/first/package.json": pack("first"),
    "home/second/package.json": pack("second"),
    "home/first/roles/fox.md": role("fox", "tools: read"),
    "home/second/roles/fox.md": faulty("fox"),
    "home/first/roles/owl.md": faulty("owl"),
    "project/.pi/agents/owl.md": role("owl", "tools: read"),
  });
  const { code, json } = await run(root, "fox", "owl");
  expect([code, json().roles]).toMatchObject([
    0,
    [
      { path: join(root, "home/first/roles/fox.md"), tools: ["read"] },
      { path: join(root, "project/.pi/agents/owl.md"), tools: ["read"] },
    ],
  ]);
});

// `npm run agree` tries 200 for each host.
test.for(hosts)("on a generated set-up of %s, check and test roles agree", async (host) => {
  vi.stubEnv("PATH", pathWithPi);
  onTestFinished(() => vi.unstubAllEnvs());
  const roles = await compareOn(host, 1);
  expect(roles.filter(({ disagreements }) => disagreements.length > 0)).toEqual([]);
  expect(roles.some(({ child }) => child.launched)).toBe(true);
});
