import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["**/node_modules/**"],
    // Most tests start real Pi; the limit only stops a hang.
    testTimeout: 600_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    reporters: ["default", "./test/support/totals-reporter.ts"],
  },
});
