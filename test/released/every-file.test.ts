// Each archive is JSON, with the text of each file under FORMAT/NAME, and is never remade. It has a release's cases,
// baselines and host descriptions, the examples in its schemas, and under "written" the output of its commands.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { brotliDecompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDescription } from "../../src/base/descriptions/read-description.ts";
import { readCaseFile } from "../../src/live/runner/cases/parsed-cases.ts";
import { loadCases } from "../../src/live/runner/cases/suite.ts";
import { readBaseline } from "../../src/live/runner/results/baseline.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { validatorOf } from "../support/schemas.ts";

const filesOf = (release) =>
  JSON.parse(
    String(brotliDecompressSync(readFileSync(new URL(`files-of-${release}.json.br`, import.meta.url)))),
  );

/** Each throws on a file that it refuses. Any other format is held to its published schema. */
const readers = {
  baseline: (file) => readBaseline({ baseline: file }),
  "case-file": (file) => loadCases([file], readCaseFile),
  "host-description": readDescription,
};

test.each(["0.1.0", "0.2.0"])("every file of release %s opens", (release) => {
  const files = filesOf(release);
  const folder = folderWith(files);
  expect(Object.keys(files).map(dirname)).toEqual(
    expect.arrayContaining([...Object.keys(readers), "settings", "test-report", "check-report"]),
  );
  for (const [name, text] of Object.entries(files)) {
    const format = dirname(name);
    if (readers[format]) expect.soft(() => readers[format](join(folder, name)), name).not.toThrow();
    else expect.soft(validatorOf(format)(JSON.parse(String(text))), name).toBe(true);
  }
});

test("a description that 0.2.0 learnt still judges a role", async () => {
  const role = (limit) => `---\nname: owl\ndescription: Counts\n${limit}: read\n---\nCount.\n`;
  const host = filesOf("0.2.0")["host-description/written-learnt.yaml"];
  const cwd = folderWith({
    "host.yaml": host,
    "good/owl.md": role("tools"),
    "bad/owl.md": role("readonly: true\nflavour"),
  });
  const check = (path) => rolecall(["check", path, "--host", "host.yaml"], { cwd });
  expect((await check("good")).code).toBe(0);
  expect((await check("bad")).stdout).toContain("error  tools-limit-ignored");
});

test("the test reports of both releases make one matrix", async () => {
  const reports = ["0.1.0", "0.2.0"]
    .flatMap((release) => Object.entries(filesOf(release)))
    .flatMap(([name, text]) => (name.startsWith("test-report/") ? String(text) : []))
    .concat(
      [1, 2].map((version) => readFileSync(new URL(`test-report-${version}.json`, import.meta.url), "utf8")),
    );
  const cwd = folderWith({ ...reports });
  await rolecall(["matrix", ...Object.keys(reports), "--out", "."], { cwd });
  expect(readFileSync(join(cwd, "index.html"), "utf8").match(/<tr data-host/g)).toHaveLength(6);
});
