import { expect, test } from "vitest";
import { requirements } from "../../spec/generated/requirements.ts";
import { runFaulty, seededFaults } from "../support/seeded-faults.ts";

test("every MUST has a seeded fault", () => {
  const musts = requirements.filter(({ level }) => level === "MUST");
  const unproved = musts.filter(
    ({ id }) => !seededFaults.some(({ caughtBy }) => caughtBy.startsWith(`${id}/`)),
  );
  expect(unproved.map(({ id }) => id)).toEqual([]);
});

for (const fault of seededFaults) {
  test(`${fault.caughtBy} catches: ${fault.fault}`, async () => {
    const { results } = await runFaulty(fault, { filters: [fault.caughtBy] });
    const { caughtBy: id, cause = "mismatch", says = "" } = fault;
    // A broken invariant is reported beside the case that was asked for.
    expect(results.filter((each) => each.id === id || !each.evidence?.expected.always)).toMatchObject([
      { id, status: "fail", cause, message: expect.stringContaining(says) },
    ]);
  });
}
