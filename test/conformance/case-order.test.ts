import { expect, test } from "vitest";
import { defaultTargetOptions } from "../../src/pi/target.ts";
import { openAdapterTarget } from "../../src/runner/adapter/adapter-target.ts";
import { loadSuite } from "../../src/runner/cases/suite.ts";
import { runSuite } from "../../src/runner/run-suite.ts";

test("a simulated disk fault ends with its case, even as the first case of an adapter", async (context) => {
  const suite = loadSuite("host").map((each) => ({ ...each, needs: [] }));
  const selected = [
    "delivery/storage-failure-named/lock-that-cannot-be-read",
    "delivery/state-locked/",
  ].flatMap((start) => suite.filter(({ id }) => id.startsWith(start)));
  const target = await openAdapterTarget(["reference"], defaultTargetOptions);
  context.onTestFinished(() => target.close());
  const results = await runSuite([target], { suite, selected, profiles: ["delivery"] });
  expect(results.map(({ status }) => status)).toEqual(selected.map(() => "pass"));
});
