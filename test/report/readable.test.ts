import { expect, test } from "vitest";
import { folderWith, rolecall } from "../support/cli.ts";
import { result, savedReport } from "./saved-reports.ts";

const prompt = "You are an expert coding assistant operating inside pi. ".repeat(5);
const failure = (id, message, more = {}) => ({
  ...result(id, "fail", message),
  evidence: {
    input: { "reader.md": `input of ${id}\n` },
    expected: { answers: "whole" },
    observed: { child: { prompt, model: "seen-model" } },
  },
  rerun: `rolecall --filter ${id}`,
  ...more,
});
const [should, must, warm] = ["catalog/bom/a", "catalog/tool-limit-kept/b", "catalog/tool-limit-kept/c"];

async function rendered(...flags) {
  const report = {
    ...savedReport("h", [
      failure(
        should,
        `"a. b" does not launch. The host said "${"No. ".repeat(40)}". Nothing names the file.`,
      ),
      failure(must, "It got too much.", {
        observed: ["live: limitedTo: reader gains bash", "live: limitedTo: reader gains edit", "live: *"],
        trace: "traces/b.json",
      }),
      failure(warm, "It got too much.", { observed: ["live: answers: fault 1"], needsWarmPi: true }),
      result("catalog/crlf/d", "not-observable", "Nothing showed it"),
      { ...result("delivery/a/b", "not-applicable"), because: "profile" },
      { ...result("delegation/a/b", "not-applicable"), because: "target" },
      { ...result("catalog/a/e", "not-applicable"), because: "target" },
    ]),
    version: 3,
    features: [
      { name: "key model", status: "found" },
      { name: "key skills", status: "absent", message: "It had no effect" },
      { name: "mode chain", status: "unseen", message: "The call threw" },
    ],
    phases: [{ name: "discovery", seconds: 12.34 }],
  };
  return (await rolecall(["report", "r.json", ...flags], { cwd: folderWith({ "r.json": report }) })).stdout;
}

test.each(["text", "markdown"])(
  "%s gives MUSTs in full, then SHOULDs in brief, then the gaps",
  async (format) => {
    const text = await rendered("--format", format);
    const parts = [
      `input of ${must}`,
      "difference: reader gains bash, edit\n",
      "trace: traces/b.json",
      `rerun: rolecall --filter ${must}`,
      `input of ${warm}`,
      "expected: { answers: whole }",
      "a rerun of it alone may pass",
      '"a. b" does not launch. Nothing names the file.\n',
      "Not found",
      "key skills. It had no effect",
      "Could not be seen",
      "mode chain. The call threw",
      "catalog/crlf/d. Nothing showed it",
    ];
    const found = parts.filter((part) => text.includes(part));
    expect(found.sort((left, right) => text.indexOf(left) - text.indexOf(right))).toEqual(parts);
    expect(text).not.toMatch(/input of catalog\/bom|seen-model|key model|discovery/);
  },
);

test.each(["text", "markdown"])("%s gives the rest with --verbose, but no prompt", async (format) => {
  const text = await rendered("--format", format, "--verbose");
  for (const part of [`input of ${should}`, `--filter ${should}`, "seen-model", "12.3 s"])
    expect(text).toContain(part);
  expect(text).not.toContain("expert coding");
});

test("JUnit leaves out the profiles that were not judged", async () => {
  const xml = await rendered("--format", "junit");
  const ids = [...xml.matchAll(/<testcase [^>]* name="(.*?)"/g)].map(([, id]) => id);
  expect(ids).toEqual([should, must, warm, "catalog/crlf/d", "catalog/a/e", "gate"]);
  expect(xml).toMatch(/tests="6".*skipped="2".*traces\/b\.json.*alone may pass/s);
  expect(xml).not.toContain("expert coding");
});
