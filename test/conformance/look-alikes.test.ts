// Each look-alike is driven through the built-in description of its upstream. These runs are simulated.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { testHost } from "../../src/testing.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

const lookAlike = (name) => join(repository, "conformance/look-alikes", name);
const run = (folder, options) => testHost(folder, { pi: piPath(), timeoutMs: 120_000, ...options });

// Each of these needs one of the things that set its upstream apart from the reference.
const telling = {
  "henryqw-pi-subagent": [
    "strict-roles/sources/all-three",
    "strict-roles/bad-config-blocks/no-catalog-either",
    "direct-tasks/request-shape/unknown-field-on-a-task",
    "direct-tasks/partial-output/launch-marked-and-failed",
    "direct-tasks/size-caps/launch-share-is-counted-in-bytes",
    "direct-tasks/stop-one-worker/launch-the-other-goes-on",
    "direct-tasks/writers-cancel-whole/launch-readers-can-be-cancelled-too",
    "direct-tasks/model-precedence/launch-roles-class",
  ],
  "pi-subagentura": [
    "artifacts/writer-explains/launch-killed",
    "artifacts/turns-published/launch-turn-with-a-tool",
    "delivery/one-entry-per-completion/oversized-and-partial-lines",
    "delivery/own-session-only/completion-during-another-session",
    "delivery/cancel-stops-child/launch-cancel-in-mid-turn",
  ],
  "pi-herdr-agents": ["delegation/silence-is-no-success/no-text", "role-packs/hidden-roles/launch-by-name"],
};

test.for(Object.entries(telling))(
  "the look-alike %s is driven, and passes (simulated)",
  async ([name, filters]) => {
    const { results, notes } = await run(lookAlike(name), { filters });
    expect(Object.fromEntries(results.map(({ id, status, message }) => [id, `${status}${message}`]))).toEqual(
      Object.fromEntries(filters.map((id) => [id, "pass"])),
    );
    expect(notes.join()).toContain("This run is simulated");
  },
);

test.for(Object.keys(telling))(
  "the look-alike %s is judged on 90% of its live MUST cases, and passes those of its own profiles (simulated)",
  { timeout: 3_600_000 },
  async (name, context) => {
    context.skip(!process.env.ROLECALL_LOOK_ALIKES, "it takes minutes; set ROLECALL_LOOK_ALIKES=1");
    const { results } = await run(lookAlike(name));
    const musts = results.filter(({ level, status }) => level === "MUST" && status !== "not-applicable");
    const judged = musts.filter(({ status }) => status === "pass" || status === "fail");
    const failed = judged.filter(({ status }) => status === "fail").map(({ id }) => id);
    console.log(`${judged.length} of ${musts.length} MUST cases were judged. Failed:`, failed);
    expect(judged.length / musts.length).toBeGreaterThanOrEqual(0.9);
    // The upstreams do not keep all of `catalog` and `delegation`, and their look-alikes copy that.
    expect(failed.filter((id) => !/^(catalog|delegation)\//.test(id))).toEqual([]);
  },
);

function copyOf(name, changedManifest, files) {
  const folder = folderWith(files);
  cpSync(lookAlike(name), folder, { recursive: true });
  const manifest = { ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")), ...changedManifest };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  return folder;
}

function replaceIn(folder, file, from, to) {
  const path = join(folder, file);
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(from);
  writeFileSync(path, text.replace(from, to));
}

const builtIn = (name) => parse(readFileSync(join(repository, "spec/hosts", name, "driving.yaml"), "utf8"));
const describedBy = (name, facts) => copyOf(name, {}, { "rolecall-host.yaml": stringify(facts) });
const asVersion = (name, version) => copyOf(name, { version });
const statuses = ({ results }) => Object.fromEntries(results.map(({ id, status }) => [id, status]));

test("a host that holds a writer and so cancels a new session gets a new Pi, and no case of the reference's own", async () => {
  // In 29.2.0, whose description has no listing, a request that fails can leave its writer held.
  const holding = `export default (pi) => {
    let isHeld = false;
    pi.on("tool_execution_end", ({ isError }) => { isHeld ||= isError; });
    pi.on("tool_call", () => ({ block: isHeld, reason: "A writer is held." }));
    pi.on("session_before_switch", () => ({ cancel: isHeld }));
  };`;
  const extensions = ["./index.js", "./holding.js"];
  const host = copyOf(
    "henryqw-pi-subagent",
    { version: "29.2.0", pi: { extensions } },
    { "holding.js": holding },
  );
  const expected = {
    "direct-tasks/request-shape/unknown-field-on-a-task": "pass",
    "direct-tasks/chains-in-order/launch-error-without-text-stops-it": "pass",
    "direct-tasks/inspect-as-read/launch-scout-with-an-extension-beside-a-writer": "not-applicable",
  };
  expect(statuses(await run(host, { filters: Object.keys(expected), jobs: 1 }))).toEqual(expected);
});

test("a description with `tasks` and neither a listing nor a launch drives a host", async () => {
  const { list, launch, ...rest } = builtIn("reference-direct");
  const description = join(folderWith({ "host.yaml": stringify({ ...rest, name: "mine" }) }), "host.yaml");
  const id = "direct-tasks/requests-run/launch-single-example";
  expect(statuses(await run("reference:direct", { description, filters: [id] }))).toEqual({ [id]: "pass" });
});

test.for([
  ["pi-subagentura", "tmux", "delivery/cancel-stops-child/launch-cancel-in-mid-turn"],
  ["henryqw-pi-subagent", "lsof", "direct-tasks/requests-run/launch-single-example"],
])("a case that starts a child of %s is not observable without %s", async ([name, program, id]) => {
  const args = ["test", "host", lookAlike(name), "--pi", piPath(), "--filter", id, "--format", "json"];
  expect((await rolecall(args, { env: { PATH: "" } })).json().results).toMatchObject([
    { status: "not-observable", message: expect.stringContaining(`${program}, which is not `) },
  ]);
});

test("a Herdr command that is not simulated is named, and costs only the cases that launch", async () => {
  // Saying how to launch spares the search for another way.
  const host = describedBy("pi-herdr-agents", {
    launch: builtIn("pi-herdr-agents").launch,
    write: { toolsKey: "tools" },
    locations: [{ layer: "user", path: "{agentDir}/agents" }],
  });
  replaceIn(host, "pane.js", '["workspace", "list"]', '["layout", "get"]');
  const expected = {
    "catalog/valid-roles-listed/user-role": "pass",
    "delegation/silence-is-no-success/no-text": "not-observable",
  };
  const report = await run(host, { filters: Object.keys(expected) });
  expect(statuses(report)).toEqual(expected);
  expect(report.notes.join()).toContain("stand-in does not simulate: herdr layout get");
});

test("a case that fails after a Herdr command that is not simulated is not observable", async () => {
  const host = describedBy("henryqw-pi-subagent", { profiles: ["direct-tasks"] });
  replaceIn(host, "tab.js", '["pane", "current"', '["layout", "get"');
  const { results } = await run(host, { filters: ["direct-tasks/requests-run/launch-single-example"] });
  expect(results).toMatchObject([
    { status: "not-observable", message: expect.stringContaining("layout get") },
  ]);
});

test("a host's poll is called at once, and a missing tool is named and never taken for a refusal", async () => {
  const artifacts = { ...builtIn("pi-subagentura").artifacts, pollIntervalMs: 3_600_000, pollMs: 1 };
  const host = describedBy("pi-subagentura", { artifacts });
  replaceIn(host, "index.js", "5000", "3_600_000");
  replaceIn(host, "index.js", '"subagent_interactive"', '"start_subagent"');
  const filters = [
    "delivery/one-entry-per-completion/one-completion",
    "delivery/removed-parameters-refused/",
  ];
  const { results } = await run(host, { filters });
  expect(new Set(results.map(({ status, message }) => `${status} ${message}`))).toEqual(
    new Set([
      "pass ",
      "not-observable pi-subagentura has no tool subagent_interactive, which its description names.",
    ]),
  );
});

test("a description's spawnArguments reach the tool that starts a child", async () => {
  const artifacts = { ...builtIn("pi-subagentura").artifacts, spawnArguments: { mux: "tmux" } };
  const id = "delivery/lock-blocks-no-longer-than-needed/old-lock-of-process-zero";
  for (const [facts, status] of [
    [{ artifacts }, "pass"],
    [{ env: {} }, "fail"],
  ]) {
    const host = describedBy("pi-subagentura", facts);
    replaceIn(host, "index.js", 'oneOf("auto", "tmux", "zellij", "herdr")', "Type.String()");
    expect(statuses(await run(host, { filters: [id] }))).toEqual({ [id]: status });
  }
});

test("a reading without structuredContent, as on 4.0, is not observable", async () => {
  const host = asVersion("pi-subagentura", "4.0.0");
  replaceIn(host, "read-tool.js", /structuredContent/g, "unknownToPi");
  const { results } = await run(host, { filters: ["artifacts/v2-rows-returned/one-whole-turn"] });
  expect(results).toMatchObject([
    { status: "not-observable", message: expect.stringContaining("structuredContent") },
  ]);
});

test.for([
  ["for a moment, as a poll does", 3000, "pass"],
  ["for good", 3_600_000, "fail"],
])("a host that takes its lock again %s", async ([, heldMs, status]) => {
  const locking = `import { rmSync, writeFileSync } from "node:fs";
  export default (pi) => pi.on("tool_execution_end", (_, { cwd }) => {
    const lock = cwd + "/.pi/subagentura-state.lock";
    writeFileSync(lock, JSON.stringify({ pid: process.pid, token: "again" }));
    setTimeout(() => rmSync(lock, { force: true }), ${heldMs}).unref();
  });`;
  const extensions = ["./index.js", "./locking.js"];
  const host = copyOf("pi-subagentura", { pi: { extensions } }, { "locking.js": locking });
  const id = "delivery/lock-blocks-no-longer-than-needed/old-lock-of-process-zero";
  expect(statuses(await run(host, { filters: [id] }))).toEqual({ [id]: status });
});

test("a release past the newest described is judged as that, and says so", async () => {
  const filters = ["artifacts/v2-rows-returned/one-whole-turn"];
  const { results, notes } = await run(asVersion("pi-subagentura", "9.0.0"), { filters });
  expect(results).toMatchObject([{ status: "pass" }]);
  expect(notes.join()).toContain("9.0.0 is past the newest described version, and is judged as 4.3.0");
});

test.for([
  ["henryqw-pi-subagent", "26.2.2", ["catalog", "delegation"]],
  ["henryqw-pi-subagent", "27.5.0", ["catalog", "delegation", "direct-tasks"]],
  ["pi-subagentura", "3.6.5", []],
])("%s %s runs only the profiles that it has", async ([name, version, profiles]) => {
  const { summary } = await run(asVersion(name, version), { filters: ["catalog/host-loads/starts"] });
  expect(summary.profiles.map(({ profile }) => profile)).toEqual(profiles);
});

test.for([
  ["reference:artifacts", "artifacts", "read_subagent_artifact"],
  ["reference:direct", "direct-tasks", "delegate_task"],
])(
  "a host described as %s fails one case of %s, which says that it lacks %s",
  async ([description, profile, tool]) => {
    const folder = folderWith({
      "package.json": { name: "toolless", version: "0.1.0", pi: { extensions: ["./index.js"] } },
      "index.js": `export default (pi) =>
      pi.registerTool({ name: "other", label: "Other", description: "Other", parameters: { type: "object" }, execute() {} });`,
    });
    const { results } = await run(folder, { description, profiles: [profile] });
    const failed = results.filter(({ status }) => status === "fail");
    expect(failed).toMatchObject([{ message: expect.stringContaining(tool) }]);
    expect(
      results.filter(({ status, blockedBy }) => status === "error" && blockedBy !== failed[0].id),
    ).toEqual([]);
  },
);
