import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { sarif } from "../../src/report/sarif.ts";
import { testMarkdown } from "../../src/report/test-markdown.ts";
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

/** Throws unless the text is well-formed XML. */
function elementsOf(xml) {
  const parser = new (requireReportTool("saxes").SaxesParser)();
  const elements = [];
  parser.on("opentag", (tag) => elements.push(tag));
  parser.write(xml).close();
  return elements;
}

test("JUnit is well-formed whatever a host said, and only a pass is a pass", async () => {
  const elements = elementsOf(await rendered("junit"));
  expect(elements.map(({ name }) => name).join(" ")).toBe(
    "testsuites testsuite testcase testcase failure testcase skipped testcase error testcase skipped testcase failure system-out",
  );
  expect(elements[0].attributes).toMatchObject({ tests: "6", failures: "2", errors: "1", skipped: "2" });
  expect(elements[4].attributes.message).toContain("</pre><script>");
});

test("a real run prints JUnit and keeps its exit code", async () => {
  const run = await rolecall([
    "test",
    "adapter",
    "reference",
    "--filter",
    "catalog/crlf/",
    "--format",
    "junit",
  ]);
  expect([run.code, elementsOf(run.stdout).filter(({ name }) => name === "testcase").length]).toEqual([0, 3]);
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

test("in Markdown a mention, an address and an issue number are code", () => {
  const markdown = testMarkdown(savedReport("@a/b c@d.org #12 `@e`", []));
  expect(markdown).toContain("# `@a/b` c`@d.org` `#12` \\``@e`\\` 1.0.0");
});

test("in SARIF a backslash cannot bring a link back", () => {
  const diagnostics = [{ severity: "error", code: "a", file: "a", message: String.raw`C:\a \[b\](c)` }];
  expect(JSON.parse(sarif({ diagnostics })).runs[0].results[0].message.text).toBe(
    String.raw`C:\a \\\[b\\\](c)`,
  );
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

test("check prints valid SARIF with encoded paths", async () => {
  const run = await checkOddRole("sarif");
  expect(validateSarif(run.json())).toBe(true);
  expect(validateSarif(JSON.parse(run.stdout.replace('"level": "error"', '"level": "info"')))).toBe(false);
  const found = run.json().runs[0].results.find(({ ruleId }) => ruleId === "tools-limit-ignored");
  expect(found.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: "my%20roles/a%2Cb%25.md" },
    region: { startLine: 4, startColumn: 1 },
  });
  expect(run.code).toBe(1);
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

test("a file that is no report is a usage error", async () => {
  const run = await rolecall(["report", "r.json"], {
    cwd: folderWith({ "r.json": { version: 1, cases: {} } }),
  });
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining('needs the key "subject"')]);
});
