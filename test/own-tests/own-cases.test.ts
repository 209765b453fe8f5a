import { join } from "node:path";
import { expect, test } from "vitest";
import { methods } from "../../spec/kit/areas/own-tests.ts";
import { mismatches } from "../../src/live/own-tests/patterns.ts";
import { PlayedChild } from "../../src/live/own-tests/played-child.ts";
import { RunningPi } from "../../src/live/own-tests/running-pi.ts";
import { exportCases, registerTests, testAdapter, testHost } from "../../src/testing.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { resultOf } from "../support/reports.ts";

const requirements = [{ id: "owls/count", text: "An owl counts." }];
const fileOf = (cases) => [join(folderWith({ "c.json": { version: 3, requirements, cases } }), "c.json")];
const own = (name, when, then) => ({
  id: `owls/count/${name}`,
  requirement: "owls/count",
  given: { roles: [{ name: "owl", tools: ["read"] }], pi: { thinking: "low" } },
  when,
  then,
});
const dispatch = (task) => ({ pi: { call: ["dispatch", { agent: "owl", task }], wait: false } });

test("a case of one's own plays the rig, runs beside the suite, and fails the run", async () => {
  const cases = [
    own(
      "passes",
      [
        dispatch("Count"),
        {
          pi: { nextChild: [], as: "first" },
          then: { gives: { first: { tools: ["read"], thinking: "low" } } },
        },
        dispatch({ $from: "call/text", $matches: "Your (\\w+)" }),
        { pi: "nextChild" },
        { child: { reply: ["Sev", { stopReason: "length" }], on: "first" } },
        { pi: "nextMessage" },
      ],
      {
        gives: {
          nextChild: { task: "helper", isWaiting: true },
          nextMessage: { text: { $contains: "length" } },
          pi: { told: { $not: { $contains: { isError: true } } } },
        },
      },
    ),
    own("differs", [dispatch("Count")], { gives: { call: { isError: true } } }),
    own("no-tool", [{ pi: { call: "count" } }], { started: true }),
  ];
  const report = await testHost(join(repository, "conformance/small-hosts/shapes/later-message"), {
    caseFiles: fileOf(cases),
    withSuite: true,
    filters: ["owls/", "catalog/tool-limit-kept/as-documented"],
    pi: piPath(),
  });
  expect(report.results).toMatchObject([
    { id: "catalog/tool-limit-kept/as-documented", status: "pass" },
    { id: "owls/count/passes", status: "pass", origin: "own", requirementText: "An owl counts." },
    { status: "fail", message: "call.isError is false, and should be true." },
    { status: "fail", message: expect.stringContaining('Pi has no tool "count"') },
  ]);
  expect(report.summary).toMatchObject({ exitCode: 1, profiles: [{ verdict: "partial" }, {}] });
});

test("one that names a SHOULD of the spec fails the run too, and is not skipped", async () => {
  const { id } = exportCases({ profiles: ["catalog"] }).requirements.find(({ level }) => level === "SHOULD");
  const given = { roles: [{ name: "owl" }] };
  const cases = [{ id: `${id}/mine`, requirement: id, given, when: ["list"], then: { absent: ["owl"] } }];
  const report = await testAdapter(["reference"], { caseFiles: fileOf(cases) });
  expect([resultOf(report, `${id}/mine`).status, report.summary.exitCode]).toEqual(["fail", 1]);
  const bodies = new Map();
  registerTests(
    Object.assign((name, body) => bodies.set(name, body), { skip() {} }),
    report,
  );
  expect(bodies.get(`${id}/mine`)).toThrow("owl");
});

test("a case has a step for each method that a test has", () => {
  const methodsOf = ({ prototype }, ...inner) =>
    Object.entries(Object.getOwnPropertyDescriptors(prototype))
      .flatMap(([name, { value }]) => (value && !["constructor", ...inner].includes(name) ? name : []))
      .sort();
  expect(methodsOf(PlayedChild, "take")).toEqual(methods.child.toSorted());
  expect(methodsOf(RunningPi)).toEqual(expect.arrayContaining(methods.pi));
});

test.for([
  [{ a: 1, b: 2 }, { a: 1 }, []],
  [{ a: [1, 2] }, { a: [1] }, ["x.a"]],
  [{ a: [{ b: 1 }] }, { a: [{ b: 2 }] }, ["x.a[0].b"]],
  ["owl", { $matches: "^o", $not: { $contains: "w" } }, ["x"]],
  [["read", "bash"], { $not: { $matches: "bash|write" } }, ["x"]],
  [["read"], { $not: { $matches: "bash|write" } }, []],
  [null, { $not: { $contains: "secret" } }, ["x"]],
  [{ text: "" }, { txet: { $not: { $contains: "w" } } }, ["x.txet"]],
])("%j against %j differs at %j", ([value, pattern, places]) => {
  expect(mismatches(value, pattern, "x").map(({ place }) => place)).toEqual(places);
});
