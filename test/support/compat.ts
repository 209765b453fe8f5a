import { expect } from "vitest";
import { rolecall } from "./cli.ts";
import { piPath } from "./real-packages.ts";

export async function compat(args, { piVersion = "latest", ...options } = {}) {
  const run = await rolecall(["compat", ...args, "--pi", piPath(piVersion), "--format", "json"], options);
  expect(run.stderr).toBe("");
  return { code: run.code, report: run.json() };
}

export const withCode = (report, code) => report.diagnostics.filter((diagnostic) => diagnostic.code === code);
