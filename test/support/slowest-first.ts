import { BaseSequencer } from "vitest/node";

/** The files that run whole suites, or many launches, in real Pi. The slowest come first. */
export const liveSuites = [
  "conformance/real-hosts",
  "conformance/seeded-faults",
  "conformance/discovery",
  "direct/cases",
  "own-roles/launch",
  "install/install",
  "conformance/schedules",
  "artifacts/live",
  "conformance/look-alikes",
  "compat/packages",
  "manual/commands",
  "conformance/pack-ways",
  "compat/settings",
  "conformance/bad-packages",
  "conformance/evidence",
  "conformance/lacks",
  "own-roles/copy",
  "conformance/adapter",
  "conformance/packs",
  "own-tests/start-pi",
  "own-tests/runners",
  "own-tests/own-cases",
  "extension/in-pi",
  "extension/learn",
];

/** A fresh clone has no timings to go by, and a slow file that starts last leaves a core idle. */
export class SlowestFirst extends BaseSequencer {
  async sort(files) {
    const place = ({ moduleId }) => liveSuites.findIndex((name) => moduleId.endsWith(`/${name}.test.ts`));
    return (await super.sort(files)).toSorted((left, right) => place(left) - place(right));
  }
}
