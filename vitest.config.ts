import { defineConfig } from "vitest/config";
import { SlowestFirst } from "./test/support/slowest-first.ts";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["**/node_modules/**"],
    // Most tests start real Pi; the limit only stops a hang.
    testTimeout: 1_500_000,
    hookTimeout: 180_000,
    // One more than two cores, since tests also wait for deadlines and downloads.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    reporters: ["default", "./test/support/totals-reporter.ts"],
  },
});
