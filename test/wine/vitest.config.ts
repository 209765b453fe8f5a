import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/wine/on-windows.ts"],
    testTimeout: 1_500_000,
    hookTimeout: 600_000,
    reporters: ["verbose", "./test/support/totals-reporter.ts"],
  },
});
