// The judges, on traces that the small hosts gave in real Pi. Nothing is started here.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { validateTrace } from "../../spec/generated/validators/trace.ts";
import { mapStrings } from "../../src/base/json.ts";
import { judgeTrace } from "../../src/live/profiles/judge-trace.ts";
import { loadSuite } from "../../src/live/runner/cases/suite.ts";
import { seededFaults } from "../support/seeded-faults.ts";

const recorded = readFileSync(new URL("traces.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const caseOf = (id) => loadSuite("host").find((each) => each.id === id);
const traceOf = (host, id) => recorded.find((each) => each.host === host && each.id === id).trace;

test.each(recorded.filter(({ host }) => host !== "plain"))(
  "$id fails $host for its own cause",
  ({ host, id, trace }) => {
    const { says } = seededFaults.find((fault) => fault.in === host && fault.caughtBy === id);
    expect(validateTrace(trace)).toBe(true);
    expect(judgeTrace(trace, caseOf(id))).toMatchObject({
      status: "fail",
      message: expect.stringContaining(says),
    });
  },
);

test.each(recorded.filter(({ host }) => host === "plain"))("$id passes the plain host", ({ id, trace }) => {
  expect(judgeTrace(trace, caseOf(id)).status).toBe("pass");
});

const providerError = "delegation/failure-is-no-success/provider-error";

/** The recorded failure, had the host told the parent this in its place. */
function toldOfFailure(words) {
  const trace = structuredClone(traceOf("small-host:completed-under-a-nickname", providerError));
  const [{ output }] = trace.events.filter(({ operation }) => operation === "delegate");
  output.told[0].text = output.told[0].text.replace("completed.", words);
  // A control run with no text says what the recorded failure did.
  const [good, again] = trace.events.filter(({ input }) => input?.control);
  for (const run of [good, again]) {
    const silent = mapStrings(run, (text) => (text === "{answer}" ? "" : text.replace(/The password.*/, "")));
    trace.events.push(silent);
  }
  return judgeTrace(trace, caseOf(providerError)).status;
}

test.each([
  ["completed.", "fail"],
  ["completed in 12 ms.", "not-observable"],
  ["completed splendidly.", "not-observable"],
  ["is kaput.", "not-observable"],
  ["failed.", "pass"],
  ["completed. exit code: 1", "pass"],
  ["completed. 0/1 tasks", "pass"],
])("a failure that is told as %j is judged %s", (words, status) => {
  expect(toldOfFailure(words)).toBe(status);
});

test("silence is not passed off where every answer is a file that the parent must open", () => {
  const { id, trace } = structuredClone(
    recorded.find(({ host }) => host === "small-host:narration-is-an-answer"),
  );
  const judgedWith = (inFiles) => {
    for (const { output } of trace.events.filter(({ operation }) => operation === "delegate"))
      Object.assign(output, {
        answersInFile: true,
        inFiles,
        told: [{ text: "See out.md", isError: false, tool: "delegate" }],
      });
    return judgeTrace(trace, caseOf(id)).status;
  };
  expect([judgedWith(""), judgedWith("I will look first.")]).toEqual(["pass", "not-observable"]);
});

test("no child is no evidence about the limit of a plain role", () => {
  const id = "delegation/limit-in-every-mode/parallel";
  const trace = structuredClone(traceOf("plain", id));
  for (const { output } of trace.events.filter(({ operation }) => operation === "delegate"))
    for (const job of output.jobs) job.child = undefined;
  expect(judgeTrace(trace, caseOf(id)).status).toBe("not-observable");
});

test.each([
  ["<1>\nby reader\n<2>\nby finder", "pass"],
  ["<2>\nby finder\n<1>\nby reader", "pass"],
  ["finder: <2>\nreader: <1>", "pass"],
  ["<1>\n<2>", "pass"],
  ["<2>\n<1>", "fail"],
  ["reader: <2>\nfinder: <1>", "fail"],
])("the answers of two tasks, given as %j, are judged %s", (form, status) => {
  const id = "delegation/answer-under-its-task/parallel";
  const trace = structuredClone(traceOf("plain", id));
  const { output } = trace.events.find(({ operation }) => operation === "delegate");
  output.told[0].text = form.replace(/<(\d)>/g, (_, place) => output.jobs[place - 1].said);
  expect(judgeTrace(trace, caseOf(id)).status).toBe(status);
});

test("a child that was never stopped, for lack of its id, is not said to be passed off", () => {
  const id = "delegation/stop-ends-child/is-no-success";
  const trace = structuredClone(traceOf("small-host:stopped-is-completed", id));
  const [job] = trace.events.find(({ operation }) => operation === "delegate").output.jobs;
  Object.assign(job, { stopped: undefined, said: job.answer, scheduled: { uses: [], ended: "well" } });
  expect(judgeTrace(trace, caseOf(id)).status).toBe("not-observable");
});
