// The files beside this one were written by or for a release, and are never remade.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { packageWith, registersCommand } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";
import { withTools } from "../support/starter-adapter.ts";

const stored = (name) => fileURLToPath(new URL(name, import.meta.url));
const readJson = (file) => JSON.parse(readFileSync(file, "utf8"));

test("a host description of version 1 drives its host, with its own listing and claims", async () => {
  const run = await rolecall([
    ...[
      "test",
      "host",
      "reference:role-packs",
      "--pi",
      piPath(),
      "--format",
      "json",
      "--revision",
      "2026-12",
    ],
    ...[
      "--description",
      stored("host-description-1.yaml"),
      "--filter",
      "catalog/description-kept/folded-block",
    ],
  ]);
  const { summary, driving } = run.json();
  expect(summary).toMatchObject({ pass: 1, exitCode: 0 });
  expect(summary.profiles.map(({ profile }) => profile)).toEqual(["catalog", "role-packs"]);
  expect(driving).toContainEqual({ topic: "listing", text: "subagents_list", origin: "given" });
});

test("a test report of version 1 is rendered", async () => {
  const { stdout } = await rolecall(["report", stored("test-report-1.json"), "--format", "junit"]);
  expect(stdout.match(/<testcase /g)).toHaveLength(3);
});

test("a case file of version 1 runs", async () => {
  const run = await rolecall([
    "test",
    "adapter",
    "--cases",
    stored("case-file-1.json"),
    "--format",
    "json",
    "--",
    "reference",
  ]);
  expect(run.json().summary).toMatchObject({ total: 2, pass: 2 });
});

test("a test report of version 1 is compared, and is a column of the matrix", async () => {
  const [file, out] = [stored("test-report-1.json"), folderWith()];
  const compared = await rolecall(["compare", file, file, "--format", "json"]);
  expect([compared.code, compared.json().summary.compared]).toEqual([0, 3]);
  await rolecall(["matrix", file, "--out", out]);
  expect(readFileSync(join(out, "index.html"), "utf8")).toContain(readJson(file).subject.name);
});

test("a gate pinned to 2026-12 runs the same cases, and its baseline keeps its meaning until it is updated", async () => {
  const baseline = readJson(stored("baseline-1.json"));
  const cwd = folderWith({
    "b.json": baseline,
    "a.mjs": withTools("tools.slice(0, -1)"),
    "worse.mjs": withTools('["bash"]'),
  });
  const gate = async (...args) =>
    (
      await rolecall(
        ["test", "adapter", "--revision", "2026-12", "--baseline", "b.json", "--format", "json", ...args],
        { cwd },
      )
    ).json();
  const id = "catalog/tool-limit-kept/as-documented";
  const { summary, notes, results } = await gate("a.mjs");
  // The total is the first release's own. Other cases have since come to need this one.
  expect(summary).toMatchObject({ total: 1210, fail: 0, staleBaseline: [], exitCode: 3 });
  expect(new Set(results.flatMap(({ blockedBy }) => blockedBy ?? []))).toEqual(new Set([id]));
  expect(notes).toContainEqual(expect.stringContaining("do not say what was observed"));

  expect((await gate("--filter", id, "worse.mjs")).summary.exitCode).toBe(0);
  await gate("--filter", id, "--update-baseline", "a.mjs");
  expect(readJson(join(cwd, "b.json"))).toMatchObject({ version: 3, cases: baseline.cases });
  expect((await gate("--filter", id, "worse.mjs")).summary.exitCode).toBe(1);
});

/** The set-up of which the reports of check and roles were made. Each setting silences one finding. */
function project() {
  const role = (name, ...lines) =>
    ["---", `name: ${name}`, "description: Finds code", ...lines, "---", "Look.\n"].join("\n");
  const root = folderWith({
    "project/rolecall.config.json": readFileSync(stored("settings-1.json")),
    "project/.pi/agents/scout.md": role("scout", "tools: read, web_search", "flavour: salt"),
    "project/.pi/agents/wide.md": role("wide", "tools:", "  - read"),
    "project/.pi/agents/draft.md": "---\ntools: [\n",
  });
  return { root, cwd: join(root, "project"), env: { HOME: join(root, "home"), PI_CODING_AGENT_DIR: "" } };
}

/** Without the sentences, which may be reworded. */
const facts = (text) =>
  JSON.parse(text, (key, value) => (["message", "hint", "reason"].includes(key) ? typeof value : value));

test.each([
  ["check", []],
  ["roles", ["--host", "pi-herdr-agents@1.3.0"]],
])(
  "settings of version 1 hold, and a report of %s keeps its schema, keys and values",
  async (command, args) => {
    const { root, ...options } = project();
    const file = stored(`${command}-report-1.json`);
    const { stdout } = await rolecall([command, ...args, "--format", "json"], options);
    expect(validatorOf(`${command}-report`)(readJson(file))).toBe(true);
    expect(facts(stdout.replaceAll(root, ""))).toMatchObject({
      ...facts(readFileSync(file, "utf8")),
      version: expect.any(Number),
    });
  },
);

test("a report of test roles of version 1 is still valid", () => {
  expect(validatorOf("test-roles-report")(readJson(stored("test-roles-report-1.json")))).toBe(true);
});

test("a report of compat keeps its schema, keys and values", async () => {
  const file = stored("compat-report-1.json");
  const [a, b] = ["a", "b"].map((name) => packageWith(name, registersCommand("ship")));
  const { stdout } = await rolecall(["compat", a, b, "--pi", piPath(), "--format", "json"]);
  expect(validatorOf("compat-report")(readJson(file))).toBe(true);
  expect(facts(stdout.replaceAll(a, "/a").replaceAll(b, "/b"))).toMatchObject({
    ...facts(readFileSync(file, "utf8")),
    versions: { node: expect.any(String), pi: expect.any(String) },
  });
});

test("a baseline of version 2 holds, says once that it should be updated, and keeps its entries then", async () => {
  const baseline = readJson(stored("baseline-2.json"));
  const cwd = folderWith({ "b.json": baseline, "a.mjs": withTools("tools.slice(0, -1)") });
  const args = [
    "test",
    "adapter",
    "a.mjs",
    "--filter",
    Object.keys(baseline.cases)[0],
    "--baseline",
    "b.json",
  ];
  const gate = async (...more) => {
    const { code, stdout } = await rolecall([...args, ...more], { cwd });
    return [code, stdout.split("should be updated").length - 1];
  };
  expect(await gate()).toEqual([0, 1]);
  await gate("--update-baseline");
  expect(readJson(join(cwd, "b.json"))).toEqual({ ...baseline, version: 3 });
  expect(await gate()).toEqual([0, 0]);
});

test("a test report of version 2 opens whole, is rendered and is compared", async () => {
  const file = stored("test-report-2.json");
  expect((await rolecall(["report", file, "--format", "json"])).json()).toEqual(readJson(file));
  expect((await rolecall(["report", file])).stdout).toContain(
    "FAIL delegation/failure-is-no-success/provider-error",
  );
  const compared = await rolecall(["compare", file, file, "--format", "json"]);
  expect([compared.code, compared.json().summary.compared]).toEqual([0, 3]);
});

test("a case file of version 2 runs", async () => {
  const args = ["test", "host", "reference:role-packs", "--pi", piPath(), "--format", "json"];
  const { results } = (await rolecall([...args, "--cases", stored("case-file-2.json")])).json();
  expect(results.map(({ id, status }) => [id, status])).toEqual(
    readJson(stored("case-file-2.json")).cases.map(({ id }) => [id, "pass"]),
  );
});

test("a host description of version 2 drives its host, with its own listing", async () => {
  const host = join(repository, "conformance/small-hosts/shapes/namesake");
  const args = [
    "--description",
    stored("host-description-2.yaml"),
    "--filter",
    "tool-limit-kept/as-documented",
  ];
  const { summary, driving } = (
    await rolecall(["test", "host", host, "--pi", piPath(), "--format", "json", ...args])
  ).json();
  expect(summary).toMatchObject({ pass: 1, exitCode: 0 });
  expect(driving).toContainEqual({ topic: "listing", text: "list_roles", origin: "given" });
});
