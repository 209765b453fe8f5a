import { expect, test } from "vitest";
import { loadEveryCase } from "../../src/runner/cases/suite.ts";

// The manual lets an adapter answer `unsupported` to these. `disk` is the expectation that asks for `diskCalls`.
const optional =
  /"(watchDisk|disk|idleWorkers|workerStirs|failWorkerStarts|changeWorkerSession|openTaskParent|endTaskParent|reloadParent)"/;

const cases = loadEveryCase();
const simulating = cases.filter(({ when, then }) => optional.test(JSON.stringify([when, then])));

test("no MUST case uses an optional operation", () => {
  expect(simulating).not.toEqual([]);
  expect(simulating.filter(({ requirement }) => requirement.level === "MUST").map(({ id }) => id)).toEqual(
    [],
  );
});

// The case that needs it would be an error, and the run inconclusive.
test("no case needs one that uses an optional operation", () => {
  const needed = new Set(cases.flatMap(({ needs }) => needs));
  expect(simulating.map(({ id }) => id).filter((id) => needed.has(id))).toEqual([]);
});
