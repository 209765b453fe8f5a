import { join } from "node:path";
import { expect, test } from "vitest";
import { readRequest } from "../../reference/adapter/read-request.ts";
import { readRoleFile } from "../../reference/catalog/role-file.ts";
import { splitStrictRole } from "../../reference/strict-roles/frontmatter.ts";
import { namedHost } from "../../src/base/descriptions/named-host.ts";
import { roleChecker } from "../../src/index.ts";
import { splitNames } from "../../src/static/roles/dialects/lists.ts";
import { readerOf } from "../../src/static/roles/dialects/reader.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { endsWithin } from "./run.ts";
import { readingOf } from "./subjects/dialects.ts";
import { catalogRoles } from "./subjects/reference-roles.ts";

const reference = readerOf(namedHost("reference:role-packs"));

test.each([
  ["tools: 07", { tools: ["07"], refusals: [] }],
  ["tools: [1.50]", { tools: ["1.50"], refusals: [] }],
  ["name: .nan", { name: ".nan", refusals: [] }],
  ['tools: "\\0"', { tools: ["\0"], refusals: [] }],
  ["tools: |\n all", { tools: ["all"], refusals: [] }],
  ["allowtool: read", { refusals: [{ code: "unknown-key" }] }],
  ["blockedTools: bash", { refusals: [{ code: "unknown-key" }] }],
  ["tool-: read", { refusals: [{ code: "unknown-key" }] }],
  ["cli: false", { refusals: [{ code: "retired-key" }] }],
  ["&a", { refusals: [{ code: "yaml-syntax" }] }],
  ["!!binary", { refusals: [{ code: "yaml-syntax" }] }],
  ["# only this", { refusals: [] }],
])("the reference and its dialect agree on %j", (lines, reading) => {
  const text = `---\n${lines}\n---\n`;
  expect(readingOf(text, reference)).toMatchObject(reading);
  const subject = catalogRoles();
  try {
    expect(subject.check(text)).toBe(reading.refusals.length === 0 ? "loaded" : "refused");
  } finally {
    subject.close();
  }
});

test("no repair closes the frontmatter above a tool limit that a host reads", async () => {
  const checker = await roleChecker("r.md", { hosts: ["pi-herdr-agents@1.3.0", "pi-subagents"] });
  const [herdr] = checker.check(checker.fix("---\n---\ntools: read\n---\nGo.\n")).readings;
  expect(herdr.tools).toEqual(["read"]);
});

// Each took time by the square of the blanks, which at this size is an hour.
const blanks = " ".repeat(3_000_000);

test.each([
  ["a prose description", () => readingOf(`---\ndescription:${blanks}a\u2028b\n---\n`, reference)],
  ["a list item", () => splitNames(`-${blanks}a\u2028b`, readerOf(namedHost("pi-subagents")))],
])("a run of blanks does not hang %s", (_where, read) => {
  expect(endsWithin(30_000, read)).toBe(true);
});

test("the reference refuses a map of many keys, which it would compare each with each", () => {
  const keys = Array.from({ length: 100_000 }, (_, key) => `k${key}`);
  const path = join(folderWith({ "r.md": `---\nk: {${keys}}\n---\n` }), "r.md");
  expect(readRoleFile(path, "user").refusal.message).toContain("more than 256 keys");
});

test.each([
  ["", { id: 0, error: "The request is not a JSON object." }],
  ["null", { id: 0, error: "The request is not a JSON object." }],
  ['{"id":1,"op":"constructor","input":{}}', { id: 1, unsupported: "it is no known operation" }],
  ['{"id":2,"op":"begin","input":{}}', { id: 2, error: expect.stringContaining("home") }],
  ['{"op":"hello","input":{}}', { id: 0, error: expect.stringContaining("'id'") }],
])("the reference adapter turns %j away", (line, reply) => {
  expect(readRequest(line)).toEqual(reply);
});

test("a module's output that JSON cannot hold is an error, and no crash", async () => {
  const cwd = folderWith({ "a.mjs": "export default { hello: () => ({ protocol: 1n }) };" });
  const { stdout } = await rolecall(["smoke", "--", "a.mjs"], { cwd });
  expect(stdout).toMatch(/The adapter failed at "hello": .*BigInt/);
});

test("a strict Role is held to the bounds on YAML, whose parser is quadratic in a map's keys", () => {
  const keys = Array.from({ length: 300 }, (_, index) => `k${index}: 1`).join("\n");
  expect(() => splitStrictRole(`---\n${keys}\n---\nGo.`)).toThrow("256");
});
