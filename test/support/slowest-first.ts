import { BaseSequencer } from "vitest/node";

export const wholeSuites = [
  "conformance/real-hosts",
  "conformance/seeded-faults",
  "conformance/discovery",
  "direct/cases",
  "install/install",
  "artifacts/live",
  "compat/packages",
  "manual/commands",
  "compat/settings",
  "conformance/adapter",
];

/** A fresh clone has no timings to go by, and a slow file that starts last leaves a core idle. */
export class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => wholeSuites.some((name) => moduleId.endsWith(`/${name}.test.ts`));
    const sorted = await super.sort(files);
    return [...sorted.filter(isSlow), ...sorted.filter((file) => !isSlow(file))];
  }
}
