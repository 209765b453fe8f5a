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
    expect(results.map(({ id, status }) => ({ id, status }))).toEqual([
      { id: fault.caughtBy, status: "fail" },
    ]);
  });
}
