import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { explanations } from "../../spec/diagnostics/index.ts";
import { sarif } from "../../src/report/sarif.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { packageWith, registersCommand } from "../support/packages.ts";
import { requireReportTool } from "../support/programs.ts";
import { piPath } from "../support/real-packages.ts";
import { validatorOf } from "../support/schemas.ts";
import { hostile, result, savedReport } from "./saved-reports.ts";

const [loads, limit, bom, crlf] = [
  "catalog/host-loads/starts",
  "catalog/tool-limit-kept/block-list",
  "catalog/bom/user-role",
  "catalog/crlf/whole-file",
];

async function rendered(format) {
  const results = [
    result(loads),
    result(limit, "fail", hostile),
    result(bom, "expected-failure", hostile),
    result(crlf, "error"),
    result("catalog/a/b", "not-observable"),
  ];
  return (
    await rolecall(["report", "r.json", "--format", format], {
      cwd: folderWith({ "r.json": savedReport(hostile, results) }),
    })
  ).stdout;
}

// What Jenkins' junit-10.xsd lets each element have, and its pattern for a time. No npm package ships the file.
const outcome = ["type", "message"];
const junitAttributes = {
  testsuites: ["name", "time", "tests", "failures", "errors"],
  testsuite: ["name", "time", "tests", "failures", "errors", "skipped"],
  testcase: ["name", "time", "classname"],
  failure: outcome,
  error: outcome,
  skipped: outcome,
  "system-out": [],
};
const junitTime = /^\d+(\.\d{0,3})?$/;

/** Throws unless the text is well-formed XML, with only what the schema allows. */
function elementsOf(xml) {
  const parser = new (requireReportTool("saxes").SaxesParser)();
  const elements = [];
  parser.on("opentag", (tag) => elements.push(tag));
  parser.write(xml).close();
  for (const { name, attributes } of elements) {
    expect(junitAttributes[name]).toEqual(expect.arrayContaining(Object.keys(attributes)));
    expect(attributes.time ?? "0").toMatch(junitTime);
  }
  return elements;
}

test("JUnit is well-formed whatever a host said, and only a pass is a pass", async () => {
  const elements = elementsOf(await rendered("junit"));
  expect(elements.map(({ name }) => name).join(" ")).toBe(
    "testsuites testsuite testcase testcase failure testcase skipped testcase error testcase skipped testcase failure system-out",
  );
  expect(elements[1].attributes).toMatchObject({ tests: "6", failures: "2", errors: "1", skipped: "2" });
  expect(elements[4].attributes.message).toContain("</pre><script>");
});

test("a real run prints JUnit with its times, and keeps its exit code", async () => {
  const run = await rolecall([
    "test",
    "adapter",
    "reference",
    "--filter",
    "catalog/crlf/",
    "--format",
    "junit",
  ]);
  const timed = elementsOf(run.stdout).filter(({ name }) => name.startsWith("test"));
  expect([run.code, timed.filter(({ name }) => name === "testcase").length]).toEqual([0, 3]);
  expect(timed.filter(({ attributes }) => !(attributes.time > 0))).toEqual([]);
});

test.each([
  [3, "not-observable", "proves too little"],
  [1, "not-applicable", "strict allows no"],
])("a run that exited with %i and failed no case says so in every format", async (code, status, words) => {
  const report = savedReport("h", [result(loads), result(limit, status)], { verdict: "partial" });
  report.summary.exitCode = code;
  report.versions.revision = "2026-12";
  const cwd = folderWith({ "r.json": report });
  const [junit, ...others] = await Promise.all(
    ["junit", "markdown", "text"].map((format) =>
      rolecall(["report", "r.json", "--format", format], { cwd }),
    ),
  );
  expect(elementsOf(junit.stdout)[0].attributes.failures).toBe("1");
  for (const { stdout } of [junit, ...others]) {
    expect(stdout).toContain(words);
    expect(stdout).toContain("revision 2026-12");
  }
});

test("in Markdown a mention, an address and an issue number are code", async () => {
  const cwd = folderWith({ "r.json": savedReport("@a/b c@d.org #12 `@e`", []) });
  const { stdout: markdown } = await rolecall(["report", "r.json", "--format", "markdown"], { cwd });
  expect(markdown).toContain("# `@a/b` c`@d.org` `#12` \\``@e`\\` 1.0.0");
});

test("in SARIF a backslash cannot bring a link back", () => {
  const diagnostics = [{ severity: "error", code: "a", file: "a", message: String.raw`C:\a \[b\](c)` }];
  expect(JSON.parse(sarif({ diagnostics })).runs[0].results[0].message.text).toBe(
    String.raw`C:\a \\\[b\\\](c)`,
  );
});

test("in Markdown a known failure names its section of the spec", async () => {
  const row = (await rendered("markdown")).split("\n").find((line) => line.startsWith(`| ${bom} |`));
  expect(row).toContain("| Files as people save them |");
});

test("in Markdown a host's text is escaped or fenced", async () => {
  const markdown = await rendered("markdown");
  const outsideFences = markdown.replace(/^(`{3,})\n[\s\S]*?\n\1$/gm, "");
  expect(markdown).toContain("````\n</pre><script>");
  expect(outsideFences).toContain("\\<script\\>");
  expect(outsideFences).not.toMatch(/(?<!\\)[<`[]|^::/m);
  expect(markdown.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

const {
  id: _id,
  $schema: _draft,
  ...sarifSchema
} = requireReportTool("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
const validateSarif = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(
  sarifSchema,
);

const oddRole = () =>
  folderWith({
    "my roles/a,b%.md":
      "---\nname: a\ndescription: x\ntools:\n  - read\n{0}[x](y)::warning::50%: 1\n---\nBody\n",
  });
const checkOddRole = (format) =>
  rolecall(["check", "my roles", "--host", "pi-herdr-agents@1.3.0", "--format", format], { cwd: oddRole() });

test("in a subfolder, SARIF and annotations give paths from the top of the repository", async () => {
  const role = "---\nname: a\ndescription: x\ntools: [read]\n---\nBody\n";
  const cwd = join(folderWith({ ".git/HEAD": "", "packs/owl/a.md": role, "b.md": role }), "packs/owl");
  const run = (format) =>
    rolecall(["check", "a.md", "../../b.md", "--host", "pi-herdr-agents", "--format", format], { cwd });
  const expected = new Set(["packs/owl/a.md", "b.md"]);
  for (const [format, path] of [
    ["sarif", /(?<="uri": ")[^"]+/g],
    ["github", /(?<= file=)[^,]+/g],
  ])
    expect(new Set((await run(format)).stdout.match(path))).toEqual(expected);
});

test("check prints valid SARIF with encoded paths", async () => {
  const run = await checkOddRole("sarif");
  expect(validateSarif(run.json())).toBe(true);
  expect(validateSarif(JSON.parse(run.stdout.replace('"level": "error"', '"level": "info"')))).toBe(false);
  const found = run.json().runs[0].results.find(({ ruleId }) => ruleId === "tools-limit-ignored");
  expect(found.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "my%20roles/a%2Cb%25.md" },
    region: { startLine: 4, startColumn: 1 },
  });
  expect(run.json().runs[0].tool.driver.rules[found.ruleIndex]).toMatchObject({
    id: "tools-limit-ignored",
    shortDescription: { text: explanations["tools-limit-ignored"].summary },
    fullDescription: { text: expect.stringContaining(explanations["tools-limit-ignored"].summary) },
    help: { text: expect.any(String), markdown: expect.stringContaining("Good:") },
  });
  expect(run.code).toBe(1);
});

test("SARIF holds no more results than GitHub takes, the errors first, and says so", () => {
  const found = (severity) => ({ severity, code: "a", file: "a", line: 1, column: 1, message: "A" });
  const log = JSON.parse(sarif({ diagnostics: [...Array(25_000).fill(found("warning")), found("error")] }));
  const [{ results, invocations }] = log.runs;
  expect([results.length, results[0].level]).toEqual([25_000, "error"]);
  expect(invocations[0].toolExecutionNotifications[0].message.text).toContain("of 25001 results");
  results.length = 1;
  expect(validateSarif(log)).toBe(true);
});

test("check prints one workflow command per diagnostic", async () => {
  const lines = (await checkOddRole("github")).stdout.trimEnd().split("\n");
  expect(lines).toHaveLength((await checkOddRole("json")).json().diagnostics.length);
  expect(lines).toContainEqual(
    expect.stringMatching(/^::error file=my roles\/a%2Cb%25\.md,line=4,.*title=tools-limit-ignored::.*%0A/),
  );
});

test("compat prints both too, and a package's text stays text", async () => {
  const packages = ["a\n::error::b", "[c](d){0}"].map((name) => packageWith(name, registersCommand("ship")));
  const print = (format) => rolecall(["compat", ...packages, "--pi", piPath(), "--format", format]);
  const log = (await print("sarif")).json();
  expect([validateSarif(log), log.runs[0].results[0].message.text]).toEqual([
    true,
    expect.stringContaining("\\[c\\](d){{0}}"),
  ]);
  expect(log.runs[0].tool.driver.rules[0].help.text).toContain("Two packages register one command.");
  expect((await print("github")).stdout).toMatch(
    /^::error file=[^\n]*title=command-renamed::a%0A::error::b[^\n]*\n$/,
  );
});

async function compare(before, after, ...flags) {
  const cwd = folderWith({ "a.json": savedReport("h", before), "b.json": savedReport("h", after) });
  return rolecall(["compare", "a.json", "b.json", "--format", "json", ...flags], { cwd });
}

test("compare lists regressions, even those that a baseline now accepts or that were not run", async () => {
  const before = [result(loads), result(limit), result(bom, "fail"), result(crlf, "fail")];
  const run = await compare(before, [
    result(limit, "expected-failure"),
    result(bom),
    result(crlf, "expected-failure"),
    result("catalog/a/b", "fail"),
  ]);
  const ids = (kind) => run.json()[kind].map(({ id }) => id);
  expect([ids("regressions"), ids("improvements"), ids("newFailures")]).toEqual([
    [loads, limit],
    [bom],
    ["catalog/a/b"],
  ]);
  expect([run.code, validatorOf("comparison")(run.json())]).toEqual([1, true]);
});

test("compare fails on a SHOULD only with --strict, and proves nothing without a common case", async () => {
  const pair = [[result(bom)], [result(bom, "fail")]];
  expect([
    (await compare(...pair)).code,
    (await compare(...pair, "--strict")).code,
    (await compare([], [result(bom)])).code,
  ]).toEqual([0, 1, 3]);
});

test.each([
  ["one case with a broken whole", [loads], "fail", "share only 1 of 3 cases"],
  ["one case with a sound whole", [loads], "pass", "share only 1 of 3 cases"],
  ["most cases with a whole that fails in another", [loads, crlf], "fail", `${limit} does not pass`],
  ["most cases with a whole that could not see another", [loads, crlf], "not-observable", "lacks it"],
])("comparing %s proves too little", async (_what, earlier, status, words) => {
  const cwd = folderWith({
    "a.json": savedReport(
      "h",
      earlier.map((id) => result(id)),
    ),
    "b.json": savedReport("h", [result(loads), result(crlf), result(limit, status)]),
  });
  const { code, stdout } = await rolecall(["compare", "a.json", "b.json"], { cwd });
  expect([code, stdout]).toEqual([3, expect.stringContaining(words)]);
});

test("a file that is no report is a usage error", async () => {
  const run = await rolecall(["report", "r.json"], {
    cwd: folderWith({ "r.json": { version: 1, cases: {} } }),
  });
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining('needs the key "subject"')]);
});
