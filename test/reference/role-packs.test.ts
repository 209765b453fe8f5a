import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readRoleFile } from "../../reference/catalog/role-file.ts";
import { piArguments } from "../../reference/launcher/child-options.ts";
import { startPi } from "../../src/testing.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { modelPack } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { isRunning } from "../support/reports.ts";

const read = (text) => readRoleFile(join(folderWith({ "reader.md": text }), "reader.md"), "user");

test("any ordinary spelling of a tool list, saved any way, gives exactly those tools", () => {
  const spellings = [
    (tools) => ` ${tools.join(", ")}`,
    (tools) => ` [${tools.join(",")}] # few`,
    (tools) => tools.map((tool) => `\n  - "${tool}"`).join(""),
  ];
  const tools = fc.uniqueArray(fc.constantFrom("read", "grep", "ls", "mcp__a__b"), { minLength: 1 });
  const property = fc.property(
    tools,
    fc.constantFrom(...spellings),
    fc.constantFrom("\n", "\r\n"),
    fc.constantFrom("", "\ufeff"),
    (names, spell, lineEnd, mark) => {
      const text = `${mark}---\ndescription: Use for: #7\ntools:${spell(names)}\n---\nBody`.replaceAll(
        "\n",
        lineEnd,
      );
      expect(read(text).role).toMatchObject({
        name: "reader",
        description: "Use for: #7",
        tools: names,
        prompt: "Body",
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  "tools:",
  "tools: read grep",
  "tools: {read: true}",
  "tools: [[read]]",
  "tools: true",
  "disallowedTools: bash",
])("a limit written as %j is refused", (line) => {
  expect(read(`---\n${line}\n---\nBody`).refusal).toMatchObject({
    code: "invalid-capability-declaration",
    message: expect.stringContaining("reader.md"),
  });
});

test.for([
  ["*", null],
  ["none", []],
])("tools: %s is a word for a limit, not a tool", ([word, tools]) => {
  expect(read(`---\ntools: ${word}\n---\nBody`).role.tools).toEqual(tools);
});

test("a tool name that Pi would read as a change to its defaults is never passed on", () => {
  expect(() => piArguments({ cwd: ".", trustsProject: false, tools: ["+grep"] })).toThrow("not a tool name");
});

test("pi install accepts the host", async () => {
  const home = folderWith();
  const folder = (await rolecall(["where", "reference:role-packs"])).stdout.trim();
  const env = { HOME: home, PI_CODING_AGENT_DIR: home, PI_OFFLINE: "1" };
  execFileSync(process.execPath, [piPath(), "install", folder], { cwd: home, env });
  const run = await rolecall([
    "compat",
    modelPack,
    "--agent-dir",
    home,
    "--cwd",
    home,
    "--pi",
    piPath(),
    "--format",
    "json",
  ]);
  expect(readFileSync(join(home, "settings.json"), "utf8")).toContain("role-packs");
  expect(run.json().packages.map(({ roles }) => roles)).toEqual([[], ["log-reader", "test-runner"]]);
});

const hostWithModelPack = () =>
  startPi({ packages: ["reference:role-packs", modelPack], pi: piPath(), timeoutMs: 60_000 });
const job = { agent: "log-reader", task: "/look" };

test("a child gets its role's skill, and a provider error is a failure, not an empty answer", async () => {
  await using pi = await hostWithModelPack();
  const call = pi.call("subagent", job);
  const child = await pi.nextChild();
  await child.fail("quota used up");
  expect(await call).toMatchObject({ isError: true, text: expect.stringContaining("quota used up") });
  expect(child.prompt + child.task).toContain("Search for the first error");
});

test("a child does not outlive a parent that is killed", async () => {
  await using pi = await hostWithModelPack();
  pi.call("subagent", job);
  const { pid } = await pi.nextChild();
  await pi.quit("SIGKILL");
  await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
});

test("a limit after a YAML document end is never dropped", () => {
  expect(read("---\nname: reader\n...\ntools: read\n---\nBody").refusal.message).toContain("reader.md");
});

test("a file that cannot be parsed is refused under the name that it declares", () => {
  expect(read("---\nname: scout\ntools: [read\n---\nBody").refusal.role).toBe("scout");
});
