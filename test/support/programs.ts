import { createRequire } from "node:module";
import { join } from "node:path";
import which from "which";
import { repository } from "./cli.ts";
import { condaProgram } from "./conda.ts";

export const requireReportTool = createRequire(join(repository, "test/report-tools/package.json"));

/** Outside CI, a test that lacks its program is skipped. In CI that is a failure. */
function needed(context, path, why) {
  if (!path && process.env.CI) throw new Error(why);
  context.skip(!path, why);
  return path;
}

export function chromium(context) {
  const path =
    process.env.CHROMIUM ||
    ["chromium", "chromium-browser", "google-chrome"]
      .map((name) => which.sync(name, { nothrow: true }))
      .find(Boolean);
  return needed(context, path, "Chromium is not on PATH");
}

/** conda-forge's build of a program, or a visible skip. */
export function fromConda(context, name, versions = "") {
  try {
    return condaProgram(name, versions);
  } catch (error) {
    return needed(context, undefined, error.message);
  }
}
