import type { TestReport } from "../../../spec/generated/test-report.ts";
import { labelOf, openPackage } from "../../base/installed/pi-package.ts";
import { findPi } from "../../rig/find-pi.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { CombinationTarget } from "../compat/combination-target.ts";
import type { TestPackOptions } from "./test-pack.ts";
import { testSubject } from "./test-run.ts";

/** Reproduces each known incompatible combination in real Pi, on the packages given or else on fixtures. */
export function testCombinations(options: TestPackOptions = {}): Promise<TestReport> {
  const real = (options.with ?? []).map(openPackage);
  return testSubject(
    "combination",
    { ...options, target: real.map(({ folder }) => folder) },
    async (targetOptions) => {
      const pi = findPi(options.pi);
      return {
        subject: { kind: "combinations", name: "known to fail", with: real.map(labelOf) },
        targets: [new CombinationTarget(await PiSetup.create({ ...targetOptions, pi }), real)],
        pi,
        notes: [
          "A pass means that the documented failure occurs. In a simulated case, a fixture stands in for a real package.",
        ],
      };
    },
  );
}
