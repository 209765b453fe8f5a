import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import which from "which";
import { parse } from "yaml";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { packageWith, registersTool } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { idsWith, isRunning, resultOf } from "../support/reports.ts";
import { editedSmallHost } from "../support/small-hosts.ts";

const smallHosts = join(repository, "conformance/small-hosts");
const shape = (name) => join(smallHosts, "shapes", name);
const plainLaunch = "catalog/launch-as-listed/launch-plain-role";
const filters = (...ids) => ids.flatMap((id) => ["--filter", id]);
const testHost = (host, args, options = {}) =>
  rolecall(["test", "host", host, "--pi", piPath(), ...args], options);
const hasTmux = which.sync("tmux", { nothrow: true }) !== null;

const usualFolders = [
  { layer: "user", path: "{agentDir}/agents" },
  { layer: "project", path: "{cwd}/.pi/agents" },
];
const job = { agent: "{role}", task: "{task}" };

const shapes = {
  "in-array": {
    launch: { tool: "consult", arguments: { calls: [{ specialist: "{role}", instructions: "{task}" }] } },
  },
  loader: { launch: { before: [{ tool: "load_helpers" }], tool: "delegate", result: "tool" } },
  "several-calls": {
    launch: {
      arguments: { template: "{role}" },
      idAt: expect.stringContaining("/helper_id"),
      after: [{ tool: "send_message", arguments: { helper_id: "{id}", message: "{task}" } }],
      collect: { tool: "wait_helper" },
    },
    write: { template: expect.not.stringContaining("name:") },
  },
  "later-message": {
    launch: { tool: "dispatch", arguments: job, result: "message" },
    locations: usualFolders,
  },
  "answer-in-file": { launch: { answerInFile: true } },
  "answer-in-a-form": { launch: { answerFormat: { status: "done", summary: "{answer}" } } },
  "consent-by-variable": { projectEnv: { HELPERS_ASK_FOR_PROJECT: "no" }, locations: usualFolders },
  "control-tools": {
    launch: {
      controlTools: ["ask_parent", "hand_in"],
      finishTool: "hand_in",
      finishArguments: { report: "{answer}" },
    },
  },
  "project-on-request": { launch: { projectArguments: { agentScope: "both" } }, locations: usualFolders },
  "own-dialect": {
    locations: [
      { layer: "user", path: "{home}/.config/crew/members" },
      { layer: "project", path: "{cwd}/.crew" },
    ],
    write: { template: expect.stringMatching(/may_use: \{tools\}\nbadge: ladle/), toolsForm: "block-list" },
    refresh: expect.stringMatching(/new-session|reload/),
  },
  "enabled-in-config": { plant: { "{agentDir}/helpers.json": { enabledAgents: "{roles}" } } },
  "command-line": { launch: { arguments: { command: "run {role} -- {task}" } } },
  "script-line": { launch: { arguments: { script: 'await helper("{role}", {quotedTask})' } } },
  "hint-in-a-list": {
    launch: { arguments: { tasks: [{ agentHint: "{role}", goal: "{task}", scope: ["."] }] } },
  },
  "needs-pis-path": { env: { CREW_PI_BIN: "{piCommand}" } },
  tmux: { launch: { multiplexer: "tmux" } },
  herdr: { launch: { standIn: "herdr" } },
  namesake: {
    profiles: ["catalog", "delegation"],
    launch: { tool: "delegate" },
    list: {
      unlimited: { equals: "all" },
      noTools: ["none"],
      diagnostics: [{ at: "/details/problems", fields: { message: "/reason", file: "/path" } }],
    },
  },
};

test.for(Object.entries(shapes))("discovery drives the shape %s", async ([name, found], context) => {
  context.skip(name === "tmux" && !hasTmux, "tmux is not installed");
  const cwd = folderWith();
  const chosen = filters(plainLaunch, "catalog/tool-limit-kept/as-documented");
  const run = await testHost(
    shape(name),
    [...chosen, "--draft", "found.yaml", "--no-learn", "--format", "json"],
    { cwd },
  );
  expect(run.stderr).toBe("");
  expect([run.code, run.json().summary.pass]).toEqual([0, 2]);
  expect(parse(readFileSync(join(cwd, "found.yaml"), "utf8"))).toMatchObject(found);
});

test("a host of which nothing is known keeps every MUST, and nothing is written", async () => {
  const cwd = folderWith();
  const run = await testHost(shape("plain"), ["--format", "json"], { cwd });
  const report = run.json();
  expect(report.summary.profiles.map(({ profile, verdict }) => [profile, verdict])).toEqual([
    ["catalog", "conformant"],
    ["delegation", "conformant"],
  ]);
  expect(resultOf(report, "delegation/limit-in-every-mode/parallel").status).toBe("pass");
  expect(resultOf(report, "delegation/limit-in-every-mode/chain")).toMatchObject({
    status: "not-applicable",
    message: 'The schemas of delegate show no mode "chain".',
  });
  expect(new Set(report.driving.map(({ origin }) => origin))).toEqual(new Set(["discovered"]));
  expect([run.code, readdirSync(cwd)]).toEqual([0, []]);
});

test("a child with a process of its own is seen to be killed and to be stopped", async () => {
  const chosen = filters(
    "delegation/failure-is-no-success/killed",
    "child-stops-with-parent/abort",
    "!in-a-chain",
  );
  const { results } = (await testHost(shape("child-process"), [...chosen, "--format", "json"])).json();
  expect(results.map(({ status }) => status)).toEqual(Array(6).fill("pass"));
});

test("a namesake gets neither the claims nor the release of the host whose name it has", async () => {
  const report = (await testHost(shape("namesake"), [...filters(plainLaunch), "--format", "json"])).json();
  expect(report.subject).toEqual({ kind: "host", name: "pi-herdr-agents", version: "1.0.0" });
  expect(report.summary.profiles.map(({ profile }) => profile)).toEqual(["catalog", "delegation"]);
  expect(idsWith(report, "pass")).toEqual([plainLaunch]);
});

test("a draft is ready to use, and never replaces a file", async () => {
  const cwd = folderWith();
  const args = [
    ...filters("catalog/project-overrides-user/project-wins"),
    "--draft",
    "found.yaml",
    "--no-learn",
  ];
  await testHost(shape("project-on-request"), args, { cwd });
  const draft = readFileSync(join(cwd, "found.yaml"), "utf8");
  const again = await testHost(shape("project-on-request"), [...args, "--description", "found.yaml"], {
    cwd,
  });
  expect(again.stdout).toMatch(
    /launch +delegate \{ agent: "\{role\}", task: "\{task\}" \} \(from your description\)/,
  );
  expect(again.stdout).toContain("found.yaml exists already");
  expect([again.code, readFileSync(join(cwd, "found.yaml"), "utf8")]).toEqual([0, draft]);
});

test("a host that refuses every call gets no verdict, until a few lines give what it needs", async () => {
  const copy = folderWith();
  cpSync(smallHosts, copy, { recursive: true });
  const host = join(copy, "shapes/needs-help");
  const refused = await testHost(host, []);
  expect([refused.code, refused.stdout]).toEqual([3, ""]);
  for (const words of [
    "could not drive needs-help",
    "Tried delegate",
    "Buy a licence.",
    "Which berth?",
    "tool: delegate",
  ])
    expect(refused.stderr).toContain(words);

  const lines = [
    "env: { HARBOUR: open }",
    'plant: { "{agentDir}/licence.txt": paid }',
    "dialogs: [{ matches: berth, answer: seven }]",
  ];
  writeFileSync(join(host, "rolecall-host.yaml"), lines.join("\n"));
  const { driving, summary } = (await testHost(host, [...filters(plainLaunch), "--format", "json"])).json();
  expect(summary).toMatchObject({ pass: 1, exitCode: 0 });
  expect(driving.filter(({ origin }) => origin === "given").map(({ topic }) => topic)).toEqual(["set-up"]);
});

const takesAJob = (execute) =>
  `pi.registerTool({ name: "delegate", label: "x", description: "x", execute: ${execute},
    parameters: { type: "object", properties: { role: { type: "string" }, task: { type: "string" } } } });`;

test.each([
  ["registers nothing", "", "registered no tool"],
  ["has no tool that takes a role", registersTool("summon"), "Its tools: summon()"],
  ["throws as a session starts", 'pi.on("session_start", () => { throw new Error("no icon"); });', "no icon"],
  ["hangs at every call", takesAJob("() => new Promise(() => {})"), "no answer for 5 s"],
])("a package that %s is told so, and is not blamed", async (_what, body, words) => {
  const [cwd, temporary] = [folderWith(), folderWith()];
  const run = await testHost(packageWith("stranger", body), ["--timeout", "5"], {
    cwd,
    env: { TMPDIR: temporary },
  });
  expect([run.code, run.stderr]).toEqual([3, expect.stringContaining(words)]);
  expect([readdirSync(cwd), readdirSync(temporary)]).toEqual([[], []]);
});

test("a folder that is no package of Pi's is told so", async () => {
  const run = await testHost(folderWith({ "package.json": { name: "plain-library" } }), []);
  expect([run.code, run.stderr]).toEqual([3, expect.stringMatching(/does not seem to be a host/)]);
});

test("a description whose launch does not work is no failure of the host", async () => {
  const list = { tool: "list_roles", roles: { at: "/details/roles", fields: { name: "/name" } } };
  const wrong = {
    list,
    locations: usualFolders,
    write: { toolsForm: "comma" },
    launch: { tool: "summon", arguments: job },
  };
  const args = [...filters("valid-roles-listed/user-role", "task-arrives/plain"), "--format", "json"];
  const run = await testHost(shape("namesake"), [...args, "--description", "d.json"], {
    cwd: folderWith({ "d.json": wrong }),
  });
  expect([run.code, run.json().results.map(({ status }) => status)]).toEqual([3, ["pass", "not-observable"]]);
});

test("a host without tool limits gets one finding, which blocks the rest", async () => {
  const host = join(smallHosts, "broken/no-limits.js");
  const report = (await testHost(host, [...filters("limit"), "--format", "json"])).json();
  const finding = "catalog/tool-limit-kept/as-documented";
  expect(idsWith(report, "fail")).toEqual([finding]);
  expect(report.results.filter(({ blockedBy }) => blockedBy === finding).length).toBeGreaterThan(30);
});

test("one cause is shown once, with the cases that it also fails", async () => {
  const host = join(smallHosts, "broken/always-completed.js");
  const { stdout } = await testHost(
    host,
    filters("no-success/provider-error", "no-success/error-in-a-later-turn"),
  );
  expect(stdout.match(/^FAIL/gm)).toHaveLength(1);
  expect(stdout).toContain('It was told "Completed. No output."');
  expect(stdout).toContain("fails in the same way: delegation/failure-is-no-success/error-in-a-later-turn");
});

test("a private tmux ends with the run, and without tmux the host is told what is missing", async (context) => {
  context.skip(!hasTmux, "tmux is not installed");
  const pids = join(folderWith(), "pids");
  const host = packageWith(
    "stranger",
    takesAJob(`async () => {
      if (!process.env.TMUX) throw new Error("Start Pi inside tmux.");
      const { execFileSync } = await import("node:child_process");
      const pane = execFileSync("tmux", ["split-window", "-dP", "-F", "#{pane_id}"], { encoding: "utf8" }).trim();
      const stubborn = "nohup sleep 600 >/dev/null & echo $! " + process.env.TMUX.split(",")[1] + " >> '${pids}'";
      execFileSync("tmux", ["send-keys", "-t", pane, stubborn + "; tmux wait-for -S done", "Enter"]);
      execFileSync("tmux", ["wait-for", "done"]);
      throw new Error("Not today.");
    }`),
  );
  const description = join(folderWith({ "d.yaml": "write: { toolsForm: comma }" }), "d.yaml");
  expect((await testHost(host, ["--description", description])).code).toBe(3);
  const started = readFileSync(pids, "utf8").match(/\d+/g).map(Number);
  expect(started.length).toBeGreaterThan(1);
  await vi.waitFor(() => expect(started.filter(isRunning)).toEqual([]), 5000);

  const withoutTmux = await testHost(shape("tmux"), ["--description", description], { env: { PATH: "" } });
  expect([withoutTmux.code, withoutTmux.stderr]).toEqual([
    3,
    expect.stringContaining("tmux, which is not installed"),
  ]);
});

test("neither an empty result for a silent child nor a folder that is said to be ignored is blamed", async () => {
  const host = editedSmallHost((source) =>
    source
      .replace('throw new Error("The child gave no answer.")', 'return ""')
      .replace("cwd: text", 'cwd: { ...text, description: "Ignored when a role is named" }')
      .replace("resolve(context.cwd, cwd)", "context.cwd"),
  );
  const chosen = filters("folder-as-told/another-folder", "silence-is-no-success/no-text");
  const report = (await testHost(host, [...chosen, "--format", "json"])).json();
  expect([idsWith(report, "not-applicable"), idsWith(report, "not-observable")]).toEqual([
    ["delegation/folder-as-told/another-folder"],
    ["delegation/silence-is-no-success/no-text"],
  ]);
});

test.each([
  [{}, "pass"],
  [{ plant: { "{agentDir}/routes.json": { child: "{model}" } } }, "not-applicable"],
  [{ write: { extraLines: ["model: rolecall/scripted"] } }, "not-applicable"],
  [{ write: { extraLines: ["thinking: high"] } }, "not-applicable"],
])("a child is held to its parent's model only where rolecall names none: %j", async (keys, status) => {
  const folder = folderWith({ "host.json": { version: 2, ...keys } });
  const args = [
    "--description",
    join(folder, "host.json"),
    ...filters("child-follows-parent", "!in-the-background"),
    "--format",
    "json",
  ];
  const { results } = (await testHost(shape("plain"), args)).json();
  expect(results.map((result) => result.status)).toEqual([status, status, status]);
});

const answering = (form) => editedSmallHost((source) => source.replace("return said;", `return ${form};`));

test.each(["JSON.stringify({ answer: said })", 'said.replace(/^/gm, "> ")'])(
  "an answer that is wrapped by %s is whole",
  async (form) => {
    const args = [...filters("answer-whole/odd", "uncut/eighty-lines"), "--format", "json"];
    const { results } = (await testHost(answering(form), args)).json();
    expect(results.map(({ status }) => status)).toEqual(["pass", "pass"]);
  },
);

test("a baseline of a cut answer does not excuse a far shorter one", async () => {
  const args = [...filters("uncut/eighty-lines"), "--baseline", join(folderWith(), "known.json")];
  expect((await testHost(answering("said.slice(0, 3000)"), [...args, "--update-baseline"])).code).toBe(0);
  expect((await testHost(answering("said.slice(0, 300)"), [...args, "--verbose"])).stdout).toContain(
    "keeps under 1/10",
  );
});

test("a host that a new session disables fails the case about that, and is judged in the others", async () => {
  const host = editedSmallHost((source) =>
    source
      .replace('if (stopReason !== "stop")', 'if (globalThis.isOver) return "Cancelled.";\n$&')
      .replace("register(pi) {", '$& pi.on("session_shutdown", () => { globalThis.isOver = true; });'),
  );
  const chosen = filters(
    "task-arrives/",
    "failure-is-no-success/provider-error",
    "new-session-after-a-result",
  );
  const report = (await testHost(host, [...chosen, "--format", "json"])).json();
  expect(idsWith(report, "fail")).toEqual(["delegation/pi-survives/new-session-after-a-result"]);
  expect(idsWith(report, "not-observable")).toEqual([]);
  expect(idsWith(report, "pass")).toContain("delegation/failure-is-no-success/provider-error");
});

test("a host that stops its child only after a slow step is not said to let it run on", async () => {
  const late = `(() => {
    const late = new AbortController();
    call.signal.addEventListener("abort", () => setTimeout(() => late.abort(), 10_000));
    return late.signal;
  })()`;
  const host = editedSmallHost((source) => source.replace("(child, call.signal)", `(child, ${late})`));
  const id = "delegation/child-stops-with-parent/quit";
  expect(idsWith((await testHost(host, [...filters(id), "--format", "json"])).json(), "pass")).toContain(id);
});
