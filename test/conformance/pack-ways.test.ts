import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { check, compat, testPack } from "../../src/index.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { modelPack, packageWith, registersCommand, skill } from "../support/packages.ts";
import { piPath, realHosts } from "../support/real-packages.ts";
import { idsWith, resultOf } from "../support/reports.ts";

const piSubagents = realHosts()["pi-subagents"];
const tintinweb = realHosts()["@tintinweb/pi-subagents"];
const smallHost = (name) => join(repository, "conformance/small-hosts", name);
const good = (name) => join(repository, "conformance/packs", name);
const run = (pack, hosts = [], options = {}) => testPack(pack, { pi: piPath(), with: hosts, ...options });
const role = (name, lines = "tools: read", body = `You are ${name}.`) =>
  `---\nname: ${name}\ndescription: Helps\n${lines}\n---\n${body}\n`;
const failures = (report) =>
  Object.fromEntries(
    report.results
      .filter(({ status }) => status === "fail")
      .map(({ id, message }) => [id.slice(16), message]),
  );
const holding = (...parts) => expect.stringMatching(new RegExp(parts.join("[^]*")));

/** A copy of a good pack. Each change is a file's new text, or a text to find in it and its replacement. */
function changed(from, changes = {}) {
  const folder = folderWith();
  cpSync(from, folder, { recursive: true });
  for (const [file, change] of Object.entries(changes)) {
    const path = join(folder, file);
    mkdirSync(dirname(path), { recursive: true });
    const text = Array.isArray(change) ? readFileSync(path, "utf8").replace(...change) : change;
    writeFileSync(path, text.replaceAll("{folder}", folder));
  }
  return folder;
}

const withManifest = (from, keys, changes = {}) =>
  changed(from, {
    "package.json": JSON.stringify({
      ...JSON.parse(readFileSync(join(from, "package.json"), "utf8")),
      ...keys,
    }),
    ...changes,
  });

test("a manifest pack passes on the peer that is installed, runs no script, and owes nothing of the event", async () => {
  const script = "node -e \"fs.writeFileSync('ran', '')\"";
  const pack = withManifest(good("manifest"), {
    scripts: { prepack: script, prepare: script, install: script },
  });
  mkdirSync(join(pack, "node_modules"));
  symlinkSync(piSubagents, join(pack, "node_modules/pi-subagents"));
  const report = await run(pack, [], { strict: true });
  expect(report.summary).toMatchObject({ exitCode: 0, profiles: [{ verdict: "conformant" }] });
  expect(report.pack).toMatchObject({
    ways: ["manifest"],
    hosts: [expect.stringContaining("pi-subagents")],
    roles: [
      { name: "clerk", onHosts: [{ status: "pass", tools: ["ls"] }] },
      { name: "pilot", onHosts: [{ status: "pass", tools: ["read", "grep"], model: "claude-haiku-4-5" }] },
    ],
  });
  expect(resultOf(report, "role-packs/pack-answers-discovery/registers").status).toBe("not-applicable");
  expect(existsSync(join(pack, "ran"))).toBe(false);
});

test("a manifest pack is told each fault of its roles, and one host that cannot take it is one finding", async () => {
  const pack = withManifest(
    good("manifest"),
    { dependencies: { "@earendil-works/pi-coding-agent": "*" } },
    {
      "agents/open.md": role("open", "allowed-tools: read"),
      "agents/lost.md": role("lost", "tools: read, telescope"),
      "agents/mute.md": "---\nname: mute\ntools: read\n---\nSay nothing.\n",
      "agents/unskilled.md": role("unskilled", "tools: read\nskills: knots", "Use the skill knots."),
      "agents/.pi/draft.md": role("draft"),
      "agents/README.md": "The roles.\n",
      ...skill("council-mode"),
    },
  );
  const report = await run(pack, [piSubagents, "reference:role-packs"]);
  expect(failures(report)).toEqual({
    "roles-listed/under-the-pack-name": holding(
      '^pi-subagents does not list "mute".*\n',
      "gets none of the pack's roles.*$",
    ),
    "roles-start/on-each-host": holding('"lost" does not start', "telescope", '"mute" does not start'),
    "children-as-meant/tools": holding('"open" got', "bash"),
    "children-as-meant/skills": holding('"unskilled"', '"knots"'),
    "delivers-every-role/beside-the-others": holding("agents/.pi/draft.md"),
    "roles-read-as-meant/peer-range": holding("agents/mute.md", "agents/open.md"),
    "declares-pi-peer/manifest": holding("second Pi"),
    "takes-no-host-names/commands-and-skills": holding("council-mode"),
  });
  expect(
    report.pack.roles.map(({ name, onHosts }) => [name, ...onHosts.map(({ status }) => status)]),
  ).toEqual([
    ["clerk", "pass", "not-applicable"],
    ...["lost", "mute", "open"].map((name) => [name, "fail", "not-applicable"]),
    ["pilot", "pass", "not-applicable"],
    ["unskilled", "fail", "not-applicable"],
  ]);
});

const agentsAt = (agents) => ({ pi: { skills: ["./skills"], subagents: { agents } } });

test.each([
  [agentsAt(["./roles"]), "manifest-paths/every-path", "does not exist.*Correct the path"],
  [{ ...agentsAt(["./dist"]), scripts: { build: "tsc" } }, "manifest-paths/every-path", "npm run build"],
  [agentsAt(["../agents"]), "manifest-paths/every-path", "not a relative path within the package"],
  [agentsAt(["/"]), "manifest-paths/every-path", "not a relative path within the package"],
  [agentsAt("./agents"), "manifest-paths/every-path", "is not a list"],
  [agentsAt(["./agents/*.md"]), "manifest-paths/every-path", "is a pattern"],
  [{ files: ["skills"] }, "publishes-content/roles", "leave out agents/clerk.md"],
  [
    { pi: { extensions: ["dist/index.js"], subagents: { agents: ["agents"] } }, scripts: { prepack: "tsc" } },
    "loads/starts",
    "npm run prepack",
  ],
])("the manifest %j fails only %s, and check says the same", async (keys, id, words) => {
  const pack = withManifest(good("manifest"), keys);
  expect(failures(await run(pack, [piSubagents], { filters: ["roles-start"] }))).toEqual({
    [id]: holding(words),
  });
  const { diagnostics } = await check({ paths: [pack] });
  expect(diagnostics.filter(({ severity }) => severity === "error")).toHaveLength(1);
});

test("a pack of roles alone passes as npm installs it, and proves too little with no host", async () => {
  const manifest = { name: "bare", version: "1.0.0", "pi-subagents": { agents: ["agents"] } };
  const report = await run(folderWith({ "package.json": manifest, "agents/owl.md": role("owl") }));
  expect([report.summary.exitCode, failures(report)]).toEqual([3, {}]);
  expect(report.notes).toEqual([holding("Nothing was run on pi-subagents"), holding("as a local folder")]);
});

test("a copying pack passes on its peer and on a host that nobody has described, and check finds nothing", async () => {
  const hosts = ["--with", tintinweb, "--with", smallHost("shapes/plain")];
  const { code, stdout } = await rolecall([
    "test",
    "pack",
    good("copying"),
    ...hosts,
    "--strict",
    "--pi",
    piPath(),
  ]);
  expect(stdout).toMatch(
    /Role +@tintinweb\S+ \S+ +\S.*\nclerk +ok: ls +ok: ls\nkeeper +ok: read +ok: read\n/,
  );
  expect(code).toBe(0);
  expect((await check({ paths: [good("copying")] })).diagnostics).toEqual([]);
});

test("a copying pack is told each fault of its roles", async () => {
  const pack = changed(good("copying"), {
    "extension.js": ["force: false", 'filter: (path) => !path.includes("keeper")'],
    "agents/open.md": role("open", "allowed-tools: read"),
    "agents/slow.md": role("slow", "tools: read\nmodel: walrus"),
    "agents/odd.md": role("odd", "tools: [read"),
    "agents/lost.md": role("lost", "tools: read\nskills: knots"),
  });
  const report = await run(pack, [tintinweb]);
  expect(failures(report)).toEqual({
    "roles-listed/under-the-pack-name": holding('"odd"'),
    "roles-start/on-each-host": holding('"odd" does not start'),
    "children-as-meant/tools": holding('"open" got'),
    "children-as-meant/model": holding('"slow" ran on', '"walrus"'),
    "children-as-meant/skills": holding('"lost" was not given the skill "knots"'),
    "delivers-every-role/beside-the-others": holding("agents/keeper.md"),
    "roles-read-as-meant/peer-range": holding("agents/odd.md", "agents/open.md"),
  });
});

test.for([tintinweb, "reference:role-packs"])(
  "on %s, a listed tool that no package has is no pass",
  async (host) => {
    const pack = changed(good("copying"), { "agents/far.md": role("far", "tools: read, telescope") });
    const report = await run(pack, [host], { filters: ["children-as-meant/tools"] });
    expect(report.results).toMatchObject([
      { status: "not-observable", message: holding('"far" did not get "telescope"', "--with") },
    ]);
  },
);

test("a child that lacks the pack's own tool or skill is not told to look for it in another package", async () => {
  const pack = withManifest(
    good("copying"),
    { files: ["*"], pi: { extensions: ["./extension.js", "./lens.js"], skills: ["./skills"] } },
    {
      "lens.js": `export default (pi) => pi.registerTool({
        name: "lens", label: "lens", description: "Looks", parameters: { type: "object", properties: {} }, execute() {} });`,
      "skills/knots/SKILL.md": role("knots", ""),
      "agents/sharp.md": role("sharp", "tools: read, ext:lens/lens"),
      "agents/blind.md": role("blind", "tools: read, ext:lenz/lens"),
      "agents/apart.md": role("apart", "tools: read\nskills: knots\nisolated: true"),
    },
  );
  expect(failures(await run(pack, [tintinweb], { filters: ["children-as-meant"] }))).toEqual({
    "children-as-meant/tools": expect.stringMatching(
      /^[^\n]*"blind" did not get the pack's own "lens"[^\n]*$/,
    ),
    "children-as-meant/skills": holding('"apart" was not given the skill "knots". Pi has that skill'),
  });
});

test.each([
  [{ "extension.js": ['(), "agents"', '(), "my-agents"'] }, "roles-listed/under-the-pack-name", "gets none"],
  [
    { "extension.js": ["cpSync(roles", 'cpSync("{folder}/agents"'] },
    "paths-portable/in-its-code",
    "extension.js:",
  ],
  [{ "package.json": ['"agents",', ""] }, "publishes-content/roles", "agents/clerk.md"],
  [
    { "extension.js": ["join(getAgentDir()", 'join(process.env.HOME, ".pi/agent"'] },
    "paths-portable/in-another-agent-folder",
    "PI_CODING_AGENT_DIR",
  ],
])("the copying pack with %j fails %s", async (changes, id, words) => {
  const report = await run(changed(good("copying"), changes), ["reference:role-packs"], {
    filters: ["roles-listed", "another-agent-folder"],
  });
  expect(failures(report)).toEqual({ [id]: holding(words) });
});

test("a role that the pack's own extension guards is launched without it", async () => {
  const pack = packageWith(
    "guarded",
    'pi.on("tool_call", ({ input }) => ({ block: "agent" in input, reason: "Use /go." }));',
    {
      manifest: { pi: { extensions: ["./index.js"], subagents: { agents: ["agents"] } } },
      files: { "agents/owl.md": role("owl") },
    },
  );
  const { summary, notes } = await run(pack, [piSubagents], { filters: ["roles-start"] });
  expect([summary.exitCode, notes]).toEqual([0, [holding("blocks a direct launch")]]);
});

test("a forked child that is offered its parent's tools, and cannot call them, keeps its limit", async () => {
  const pack = changed(good("manifest"), {
    "agents/clerk.md": role("clerk", "tools: ls\nexcludeTools: subagent\ndefaultContext: fork"),
  });
  const report = await run(pack, [piSubagents], { filters: ["as-meant/tools"] });
  const clerk = report.pack.roles.find(({ name }) => name === "clerk");
  expect([report.summary.exitCode, clerk.onHosts[0].tools]).toEqual([0, ["ls"]]);
});

test.each([
  [{}, [holding("node_modules/@a/b/agents/owl.md", "bundleDependencies")]],
  [{ bundleDependencies: ["@a/b"] }, []],
])("roles in a dependency are published only if it is bundled, as with %j", async (keys, messages) => {
  const pack = withManifest(
    good("manifest"),
    { ...agentsAt(["node_modules/@a/b/agents"]), dependencies: { "@a/b": "1" }, ...keys },
    { "node_modules/@a/b/agents/owl.md": role("owl") },
  );
  expect(Object.values(failures(await run(pack, [], { filters: ["content/roles"] })))).toEqual(messages);
  expect((await check({ paths: [pack] })).diagnostics.map(({ hint }) => hint)).toEqual(
    messages.map(() => holding("bundleDependencies")),
  );
});

test("check takes the spec's manifest, only warns of a private pack's version, and asks for a peer as the spec does", async () => {
  const chapter = readFileSync(join(repository, "spec/packs.md"), "utf8");
  const manifest = JSON.parse(/### Manifest keys[\s\S]*?```json.*([^`]*)/.exec(chapter)[1]);
  const found = async (keys) =>
    (
      await check({
        paths: [folderWith({ "package.json": { ...manifest, ...keys }, "agents/owl.md": role("owl") })],
      })
    ).diagnostics;
  expect(await found({})).toEqual([]);
  expect(await found({ private: true, version: undefined })).toMatchObject([{ severity: "warning" }]);
  expect(await found({ dependencies: { "pi-subagents": "*" } })).toMatchObject([{ hint: holding(">=0.88") }]);
  const { diagnostics } = await check({
    paths: [withManifest(modelPack, { peerDependencies: {} })],
    hosts: ["pi-herdr-agents@1.3.0"],
  });
  expect(diagnostics).toMatchObject([{ code: "host-peer", hint: holding(">=3.0.0") }]);
});

test("a baseline of one role's lost limit does not excuse another's", async () => {
  const options = { filters: ["as-meant/tools"], baseline: join(folderWith(), "baseline.json") };
  const on = (name, more) =>
    run(
      changed(good("manifest"), { [`agents/${name}.md`]: role(name, "allowed-tools: read") }),
      [piSubagents],
      { ...options, ...more },
    );
  expect((await on("open", { updateBaseline: true })).summary.exitCode).toBe(0);
  expect((await on("wide")).results).toMatchObject([{ status: "fail", message: holding("wide gains bash") }]);
});

test("a child that is sent only a part of its prompt is found", async () => {
  const body = "This first line is the longest of them all.\nThen report.";
  const pack = changed(good("copying"), { "agents/clerk.md": role("clerk", "tools: ls", body) });
  const report = await run(pack, [smallHost("broken/first-line-of-prompt.js")], {
    filters: ["as-meant/prompt"],
  });
  expect(failures(report)).toEqual({ "children-as-meant/prompt": holding('"clerk"', '"Then report."') });
});

test("what waits for a command, or for npm install, is not shown and not blamed", async () => {
  const onCommand = changed(good("copying"), {
    "extension.js": ['pi.on("session_start",', `${registersCommand("set-up")} pi.on("never",`],
  });
  const needy = withManifest(
    good("copying"),
    { dependencies: { "left-pad": "1" } },
    { "extension.js": ["const roles", 'import "left-pad";\nconst roles'] },
  );
  for (const [pack, words] of [
    [onCommand, "/set-up"],
    [needy, "npm install"],
  ]) {
    const { results, summary } = await run(pack, ["reference:role-packs"], { filters: ["roles-start"] });
    expect([summary.exitCode, results.at(-1).message]).toEqual([3, holding(words)]);
  }
});

test.each([
  [{ extensions: ["./extension.js", "./node_modules/@a/b/index.js"] }, { "@a/b": "1" }, 3],
  [{ extensions: ["node_modules/@a/b"] }, { "@a/b": "1" }, 3],
  [{ extensions: ["./extension.js", "./node_modules/@a/bc/index.js"] }, { "@a/b": "1" }, 1],
  [{ extensions: ["./extension.js", "./node_modules/here/typo.js"] }, { here: "1" }, 1],
])(
  "a manifest path is not blamed for a dependency that is not installed: %j",
  async (pi, dependencies, code) => {
    const pack = withManifest(good("copying"), { pi, dependencies }, { "node_modules/here/index.js": "" });
    const { summary } = await run(pack, ["reference:role-packs"], { filters: ["manifest-paths"] });
    expect(summary.exitCode).toBe(code);
    const { diagnostics } = await check({ paths: [pack] });
    expect(diagnostics.find((each) => each.code === "manifest-path-missing")).toMatchObject({
      severity: code === 3 ? "warning" : "error",
    });
  },
);

test.each([
  [{ pi: { skills: ["./skills"] } }, [piSubagents], '"postinstall" script'],
  [{ pi: { skills: ["./skills"] }, peerDependencies: {}, scripts: {} }, [], "names no host"],
  [agentsAt(["./made"]), [], '"postinstall" script'],
  [{ files: ["skills"] }, [], '"postinstall" script'],
])(
  "a pack that an install script may complete, or that names no host, is not blamed: %j",
  async (keys, hosts, words) => {
    const pack = withManifest(good("manifest"), { scripts: { postinstall: "node link.js" }, ...keys });
    const { results, summary } = await run(pack, hosts, { filters: ["roles-listed"] });
    expect([summary.exitCode, results.at(-1).message]).toEqual([3, holding(words)]);
    const { diagnostics } = await check({ paths: [pack] });
    expect(diagnostics.filter(({ code, severity }) => severity === "error" || code === "host-peer")).toEqual(
      [],
    );
  },
);

test("a package of skills that needs a host is clean, and one that names none is no pack", async () => {
  const manifest = {
    name: "knots",
    version: "1.0.0",
    keywords: ["pi-package"],
    pi: { skills: ["./skills"] },
  };
  const peerDependencies = { "pi-herdr-agents": ">=3.0.0" };
  const skills = folderWith({ "package.json": { ...manifest, peerDependencies }, ...skill("knots") });
  const report = await run(skills, [], { strict: true });
  expect([report.summary.exitCode, report.pack.ways]).toEqual([0, []]);
  expect(idsWith(report, "pass")).toContain("role-packs/pack-publishes-content/skills");
  expect((await check({ paths: [skills] })).diagnostics).toEqual([]);
  for (const folder of [folderWith(), packageWith("tools", "")])
    await expect(run(folder)).rejects.toThrow(/not a role pack.*rolecall init pack/);
  await expect(run(piSubagents)).rejects.toThrow("rolecall test host");
});

test("a pack for two hosts is clean on both, in check and in compat", async () => {
  const pack = withManifest(
    modelPack,
    { pi: { extensions: ["./extension.js"], skills: ["./skills"], subagents: { agents: ["./roles"] } } },
    {
      "roles/owl.md": role(
        "owl",
        "tools: read\nsystem-prompt: replace\nsystemPromptMode: replace\nskill: read-a-log",
      ),
    },
  );
  expect((await check({ paths: [pack] })).diagnostics).toEqual([]);
  const { packages, summary } = await compat([piSubagents, pack], { pi: piPath() });
  expect(summary).toMatchObject({ errors: 0, warnings: 0 });
  expect(packages[1].roles).toEqual(["log-reader", "owl", "test-runner"]);
});

test("a clash of role names has its winner named", async () => {
  const first = changed(good("manifest"), { "agents/scout.md": role("scout") });
  const second = folderWith({
    "package.json": {
      name: "second",
      version: "1.0.0",
      pi: { extensions: [] },
      "pi-subagents": { agents: ["a"] },
    },
    "a/clerk.md": role("clerk"),
    "a/keeper.md": role("keeper"),
  });
  const { diagnostics, packages } = await compat([piSubagents, first, second, good("copying")], {
    pi: piPath(),
  });
  expect(
    diagnostics
      .filter(({ code }) => code !== "peer-untested")
      .map(({ message }) => message)
      .sort(),
  ).toEqual([
    holding('"clerk"', "uses that of pi-rolecall-copying-pack"),
    holding('uses the role "scout" of pi-rolecall-manifest-pack in place of its own'),
    holding('"keeper"', "uses that of pi-rolecall-copying-pack"),
  ]);
  expect(packages.map(({ roles }) => roles)).toEqual([
    [],
    ["harbour.pilot", "scout"],
    [],
    ["clerk", "keeper"],
  ]);

  const checked = (await check({ paths: [first, second] })).diagnostics.filter(
    ({ code }) => code === "role-shadowed",
  );
  expect(checked.map(({ message }) => message).sort()).toEqual([
    holding('its own "scout"', "the pack's"),
    holding('"clerk"', "use that of pi-rolecall-manifest-pack"),
  ]);
});
