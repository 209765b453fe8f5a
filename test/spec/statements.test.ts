import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { requirements } from "../../spec/generated/requirements.ts";
import { readFiles } from "../../src/tooling/generate/read-sources.ts";
import { repository } from "../support/cli.ts";

const documents = readFiles(repository, "spec/statements/*.yaml").map(([, document]) => document);
const named = documents.flatMap(({ statements }) => statements.flatMap((each) => each.requirements ?? []));
const upstream = join(repository, "../shared/upstream");

test("every statement names requirements that exist", () => {
  expect(documents).toHaveLength(3);
  expect(named.filter((id) => !requirements.some((each) => each.id === id))).toEqual([]);
});

test("every requirement that cites an upstream document is reached from one of its statements", () => {
  const citing = requirements.filter(({ source }) =>
    documents.some(({ document }) => source.includes(document)),
  );
  expect(citing.map(({ id }) => id).filter((id) => !named.includes(id))).toEqual([]);
});

test.skipIf(!existsSync(upstream)).each(documents)(
  "every line of $document is accounted for (skipped without ../shared/upstream)",
  ({ file, statements }) => {
    const text = readFileSync(join(upstream, file), "utf8");
    const frontmatterLines = text.match(/^---\n.*?\n---/s)?.[0].split("\n").length ?? 0;
    const ranges = statements.map(({ lines }) => lines.split("-").map(Number));
    const isCovered = (number) => ranges.some(([first, last = first]) => first <= number && number <= last);
    const missed = text
      .split("\n")
      .flatMap((line, index) =>
        index < frontmatterLines || /^(#|$)/.test(line) || isCovered(index + 1) ? [] : index + 1,
      );
    expect(missed).toEqual([]);
  },
);
