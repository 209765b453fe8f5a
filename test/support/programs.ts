import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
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
export function fromConda(context, name, versions = "", program = name) {
  try {
    return condaProgram(name, versions, program);
  } catch (error) {
    return needed(context, undefined, error.message);
  }
}

/** The folder of a Node of this major version, with its npm: one on PATH, or else conda-forge's. */
export function nodeFolder(context, major) {
  const versionOf = (node) => spawnSync(node, ["--version"], { encoding: "utf8" }).stdout;
  const onPath = [process.execPath, ...which.sync("node", { all: true })].find(
    (node) =>
      versionOf(node).startsWith(`v${major}.`) && which.sync("npm", { path: dirname(node), nothrow: true }),
  );
  return dirname(onPath ?? fromConda(context, "nodejs", `>=${major}.19,<${major + 1}`, "node"));
}
