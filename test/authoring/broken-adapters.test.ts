import { expect, test } from "vitest";
import { validateAdapterRequest } from "../../spec/generated/validators/adapter-request.ts";
import { validateOperations } from "../../spec/generated/validators/operations.ts";
import { profileNames } from "../../spec/profiles/names.ts";
import { AdapterTarget } from "../../src/live/runner/adapter/adapter-target.ts";
import { TargetFailure } from "../../src/rig/target.ts";
import { testAdapter } from "../../src/testing.ts";
import { rolecall } from "../support/cli.ts";

/** It answers each request with this expression of `id`, `op`, `line` and `hello`, its greeting. */
function adapter(reply, profile = "catalog") {
  const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, op } = JSON.parse(line);
    const hello = { id, output: { protocol: 1, name: "mine", version: "1", profiles: ["${profile}"] } };
    const answer = ${reply};
    if (answer) console.log(typeof answer === "string" ? answer : JSON.stringify(answer));
  });`;
  return [process.execPath, "-e", script];
}

const afterGreeting = (reply) => `op === "hello" ? hello : (${reply})`;

test.each(profileNames)("one reply to everything, or none, never passes %s", async (profile) => {
  const replies = ["hello", afterGreeting("{ id, output: {} }"), afterGreeting('{ id, unsupported: "no" }')];
  const reports = await Promise.all(replies.map((reply) => testAdapter(adapter(reply, profile))));
  expect(reports.map(({ summary }) => summary.exitCode)).not.toContain(0);
});

test.each([
  ["exits", "process.exit(0)", "exited with code 0"],
  ["echoes its input", "line", "it is a request"],
  ["supports nothing", '{ id, unsupported: "no" }', 'does not support "hello"'],
])("an adapter that %s from the start gets exit 3, with the cause", async (_what, reply, words) => {
  const run = await rolecall(["test", "adapter", "--", ...adapter(reply)]);
  expect([run.code, run.stderr]).toEqual([3, expect.stringContaining(words)]);
});

test("an adapter that ends between two operations fails that case, and is restarted for the next", async () => {
  const lives = [];
  const target = new AdapterTarget(() => {
    const life = {
      stop: async () => {},
      request: async () => (life.failure ? Promise.reject(life.failure) : {}),
    };
    lives.push(life);
    return life;
  }, false);
  await target.perform("list", {});
  lives[0].failure = new TargetFailure("exited", "It exited.");
  await expect(target.perform("list", {})).rejects.toThrow("It exited.");
  await target.beginCase();
  await target.perform("list", {});
  await target.close();
  expect(lives).toHaveLength(2);
});

test("the smoke check runs a case of each profile, and what it sends keeps the schemas", async () => {
  const { stdout, code } = await rolecall(["smoke", "reference"]);
  const passed = [...stdout.matchAll(/^PASS ([a-z-]+)\//gm)].map(([, profile]) => profile);
  expect([code, passed]).toEqual([0, JSON.parse(stdout.match(/received (.*)/)[1]).output.profiles]);
  const requests = [...stdout.matchAll(/sent +(.*\})$/gm)].map(([, line]) => JSON.parse(line));
  expect(requests.length).toBeGreaterThan(passed.length);
  const isValid = (request) =>
    validateAdapterRequest(request) && validateOperations({ [request.op]: { input: request.input } });
  expect(requests.filter((request) => !isValid(request))).toEqual([]);
});

test.each([
  ["logs to its output", '"up \\x1b[2J"', 1, ["received up \\u001b[2J", "Logs belong on standard error"]],
  [
    "crashes",
    'console.error("no module") || process.exit(4)',
    1,
    ["stderr   no module", "exited with code 4"],
  ],
  ["leaves a key out", "{ id, output: { roles: [] } }", 1, ['"op":"list"', 'needs the key "diagnostics"']],
  ["supports nothing", '{ id, unsupported: "later" }', 3, ['does not support "begin": later']],
])("the smoke check shows the exchange with an adapter that %s", async (_what, reply, code, texts) => {
  const run = await rolecall(["smoke", "--", ...adapter(afterGreeting(reply))]);
  for (const text of ["PASS the greeting", ...texts]) expect(run.stdout).toContain(text);
  expect(run.code).toBe(code);
});

test("the smoke check tells a silent adapter to flush", async () => {
  const run = await rolecall(["smoke", "--timeout", "0.2", "--", ...adapter("undefined")]);
  expect([run.code, run.stdout]).toEqual([
    1,
    expect.stringMatching(/FAIL the greeting.*"op":"hello".*flush/s),
  ]);
});
