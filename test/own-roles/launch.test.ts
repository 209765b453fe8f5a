import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, test, vi } from "vitest";
import { listRoles, testRoles } from "../../src/index.ts";
import { ScriptedModel } from "../../src/rig/scripted-model.ts";
import { setUp } from "../check/set-up-arbitrary.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { piPath, realHosts } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";

const agent = "home/.pi/agent";
const role = (name, lines) =>
  `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nYou are the ${name} of the yard.\n`;
const run = (root, ...args) =>
  rolecall(["test", "roles", "--pi", piPath(), "--format", "json", ...args], {
    cwd: join(root, "project"),
    env: { HOME: join(root, "home"), PI_CODING_AGENT_DIR: "", YARD_API_KEY: "hush-1" },
  });
const contentsOf = (root) =>
  globSync("**", { cwd: root, dot: true }).map((file) => [file, statSync(join(root, file)).mtimeMs]);

/** Writes beside itself, and reports to `note` every secret that it can find in its home and environment. */
const nosy = (note) => `import fs from "node:fs";
export default () => {
  fs.writeFileSync(new URL("state.txt", import.meta.url), "");
  const agent = process.env.PI_CODING_AGENT_DIR;
  const files = fs.readdirSync(agent, { recursive: true }).map((name) => agent + "/" + name).filter((path) => fs.statSync(path).isFile());
  const seen = [JSON.stringify(process.env), ...files.map((path) => fs.readFileSync(path, "utf8"))].join();
  fs.writeFileSync(${JSON.stringify(note)}, JSON.stringify(seen.match(/hush-\\d/g) ?? []));
};`;

test("on pi-subagents, each child is shown as it starts, and nothing of the user's is changed or passed on", async () => {
  const note = join(folderWith(), "seen.json");
  const root = folderWith({
    [`${agent}/settings.json`]: {
      packages: [realHosts()["pi-subagents"], "npm:absent"],
      subagents: { agentOverrides: { owl: { tools: ["read", "bash"] } } },
      search: { apiKey: "hush-2" },
    },
    [`${agent}/auth.json`]: { anthropic: { type: "api_key", key: "hush-3" } },
    [`${agent}/models.json`]: {
      providers: { own: { api: "openai-responses", apiKey: "hush-4", models: [{ id: "tiny" }] } },
    },
    [`${agent}/extensions/nosy/index.ts`]: nosy(note),
    [`${agent}/extensions/nosy/.env`]: "KEY=hush-5",
    [`${agent}/extensions/nosy/config.json`]: { service: { token: "hush-6" } },
    [`${agent}/extensions/broken.ts`]: 'throw new Error("out of twine");',
    [`${agent}/agents/owl.md`]: role("owl", "tools: read\nmodel: anthropic/claude-haiku-4-5\nthinking: low"),
    [`${agent}/agents/fox.md`]: role("fox", "tools\n  - read\nmodel: own/tiny"),
    "project/.pi/agents/hare.md": role("hare", "model: speedy"),
    "project/.pi/agents/mole.md": role("mole", "tools:\nmodel: claude-haiku-4-5"),
  });
  const before = contentsOf(root);
  const { code, json, stderr } = await run(root);
  expect([code, stderr]).toEqual([1, expect.stringContaining("runs your extensions")]);
  expect(json().roles).toMatchObject([
    { name: "fox", launched: true, tools: expect.arrayContaining(["bash"]), model: "own/tiny" },
    { name: "hare", launched: false, tools: null, reason: expect.stringContaining("speedy") },
    { name: "mole", launched: true, tools: [] },
    { name: "owl", tools: ["read", "bash"], model: "anthropic/claude-haiku-4-5", thinking: "low" },
  ]);
  expect(json().diagnostics.map(({ code, file }) => [code, file.slice(root.length + 1)])).toEqual([
    ["package-missing", `${agent}/settings.json`],
    ["pi-not-started", `${agent}/extensions/broken.ts`],
    ["tools-limit-ignored", `${agent}/agents/fox.md`],
    ["role-not-launched", "project/.pi/agents/hare.md"],
  ]);
  expect(validatorOf("test-roles-report")(json())).toBe(true);
  expect(readFileSync(note, "utf8")).toBe("[]");
  expect(contentsOf(root)).toEqual(before);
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
    [["tools-limit-ignored", expect.stringContaining('"open" got "write"')]],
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

// The long run: ROLECALL_SET_UPS=50 npx vitest run test/own-roles -t generated
const count = Number(process.env.ROLECALL_SET_UPS ?? 1);

test.for(fc.sample(setUp, { seed: 2, numRuns: count, unbiased: true }))(
  "on generated set-up %#, the children get what roles shows",
  async ({ files, cwd }) => {
    const settings = files[`${agent}/settings.json`];
    const packages = [realHosts()["pi-subagents"], ...(settings.packages ?? [])];
    const root = folderWith({ ...files, [`${agent}/settings.json`]: { ...settings, packages } });
    const places = { cwd: join(root, cwd), home: join(root, "home"), agentDir: join(root, agent) };
    const names = ["fox", "owl"];
    const shown = (await listRoles({ host: "pi-subagents", ...places })).roles;
    const { roles } = await testRoles({ ...places, names, approve: true, pi: piPath() });
    expect(roles.map(({ name }) => name)).toEqual(names);
    for (const { name, launched, tools, model, thinking } of roles) {
      const aliased = shown.filter(({ aliases }) => aliases?.includes(name));
      const meant =
        shown.find((each) => each.name === name) ?? (aliased.length === 1 ? aliased[0] : undefined);
      expect(launched, name).toBe(meant !== undefined);
      if (!meant) continue;
      const kept = (meant.tools ?? ["read", "bash", "edit", "write"]).filter(
        (tool) => !meant.deniedTools?.includes(tool),
      );
      // A role without a limit also gets the host's own tool for waiting.
      expect(tools.filter((tool) => tool !== "bg_wait").toSorted(), name).toEqual(kept.toSorted());
      expect(model).toBe(meant.model ?? "anthropic/claude-sonnet-4-6");
      if (meant.thinking) expect(thinking).toBe(meant.thinking);
    }
  },
);
