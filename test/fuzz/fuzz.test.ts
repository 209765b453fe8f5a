import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { firstLine } from "../../src/static/roles/dialects/syntaxes/first-line.ts";
import { repository } from "../support/cli.ts";
import { validatorOf } from "./json-text.ts";
import { Random } from "./random.ts";
import { fuzz } from "./run.ts";
import { adapterRequests } from "./subjects/adapter.ts";
import { subjects } from "./subjects/index.ts";

function briefly(name, options = {}) {
  const subject = subjects[name]();
  onTestFinished(() => subject.close?.());
  return fuzz(subject, { seed: 1, count: 2000 * (subject.share ?? 1), ...options });
}

test.each(Object.keys(subjects))("%s keeps its properties on inputs of more than one outcome", (name) => {
  const { finds, outcomes } = briefly(name);
  expect(finds).toEqual([]);
  expect(Object.values(outcomes).filter((times) => times > 10).length).toBeGreaterThan(1);
});

function plant(bug) {
  const { read } = firstLine;
  const planted = vi.spyOn(firstLine, "read").mockImplementation((text) => bug(text, read));
  onTestFinished(() => planted.mockRestore());
}

test("a planted bug that throws nothing is found, and its input shrunk", () => {
  plant((text, read) => {
    const frontmatter = read(text);
    if (text.includes("\nname: x")) frontmatter.fields.set("name", "x");
    return frontmatter;
  });
  const [{ problem, input }] = briefly("first-line").finds;
  expect(problem).toContain("keys in the prompt change nothing");
  expect(input.length).toBeLessThan(12);
});

test("a planted regular expression that never ends is stopped, and its input reported", () => {
  plant((text, read) => (text.includes("\t") && /^(a+)+$/.test(`${"a".repeat(60)}!`)) || read(text));
  expect(briefly("first-line", { deadlineMs: 1000 }).finds).toEqual([
    { problem: "It did not end within 1000 ms.", input: expect.stringContaining("\t") },
  ]);
});

test("the reference adapter answers each bad line, and then still greets", () => {
  const [subject, random] = [adapterRequests(), new Random(1)];
  const lines = Array.from({ length: 2000 }, () => subject.generate(random)).filter(
    (line) => !/[\r\n\u2028\u2029]/.test(line) && subject.check(line) !== "taken",
  );
  const { stdout, status } = spawnSync(process.execPath, [join(repository, "dist/reference/adapter.js")], {
    input: [...lines, '{"id":7,"op":"hello","input":{}}'].join("\n"),
    encoding: "utf8",
  });
  const replies = stdout.trimEnd().split("\n").map(JSON.parse);
  const isReply = validatorOf("adapter-reply");
  expect([status, replies.filter((reply) => isReply(reply)).length]).toEqual([0, lines.length + 1]);
  expect(replies.at(-1)).toMatchObject({ id: 7, output: { name: "reference" } });
});
