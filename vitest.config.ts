import { defineConfig } from "vitest/config";
import { liveSuites, SlowestFirst } from "./test/support/slowest-first.ts";

const live = liveSuites.map((name) => `test/${name}.test.ts`);
const exclude = ["**/node_modules/**"];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.ts"], exclude: [...exclude, ...live] },
      },
      { extends: true, test: { name: "live", include: live, exclude } },
    ],
    setupFiles: ["./test/support/own-state.ts"],
    // Most tests start real Pi; the limit only stops a hang.
    testTimeout: 1_500_000,
    hookTimeout: 180_000,
    // One more than two cores, since tests also wait for deadlines and downloads.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    reporters: ["default", "./test/support/totals-reporter.ts"],
  },
});
