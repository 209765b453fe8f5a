import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { validateTrace } from "../../spec/generated/validators/trace.ts";
import { judgeTrace } from "../../src/live/profiles/judge-trace.ts";
import { loadSuite } from "../../src/live/runner/cases/suite.ts";
import { folderWith, rolecall } from "../support/cli.ts";

const read = (file) => JSON.parse(readFileSync(file, "utf8"));

test("the saved trace of each case is valid, and alone gives the case's result", async () => {
  const folder = folderWith();
  const options = ["--no-boundaries", "--format", "json", "--trace", folder];
  const { stdout } = await rolecall(["test", "adapter", ...options, "--", "reference"]);
  expect(readdirSync(folder).filter((name) => !validateTrace(read(join(folder, name))))).toEqual([]);

  const cases = new Map(loadSuite("host").map((each) => [each.id, each]));
  const results = JSON.parse(stdout).results.filter(({ status }) => status !== "not-applicable");
  expect(results.length).toBeGreaterThan(500);
  for (const { id, status, trace } of results)
    expect(judgeTrace(read(trace), cases.get(id)), id).toMatchObject({ status });

  // The trace holds what was on the disk, and no verdict: with other content, the same case fails.
  const { id, trace: file } = results.find(({ id }) => cases.get(id).then.savedStateSound);
  const trace = read(file);
  for (const { operation, output } of trace.events) if (operation === "file") output.bytes = 2 ** 30;
  expect(judgeTrace(trace, cases.get(id))).toMatchObject({
    status: "fail",
    message: expect.stringContaining(`The state file has ${2 ** 30} bytes`),
  });

  // A size is that of the text with its real paths, which the trace shows as placeholders.
  const announcing = results.find(
    ({ id }) => id === "delivery/each-announced/busy-parent-is-not-interrupted",
  );
  const withLongPaths = read(announcing.trace);
  withLongPaths.setting.pathBytes["{agentDir}"] = 2 ** 20;
  expect(judgeTrace(withLongPaths, cases.get(announcing.id)).message).toMatch(/^A manifest has \d{7} bytes/);
});
