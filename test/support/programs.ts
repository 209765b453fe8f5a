import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import which from "which";
import { repository } from "./cli.ts";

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

/** A program on PATH, or else conda-forge's build of it, installed inside node_modules. */
export function condaProgram(context, name, packages = [name]) {
  const prefix = join(repository, "node_modules/.programs", name);
  const installed = join(prefix, "bin", name);
  const present = which.sync(name, { nothrow: true });
  if (!present && !existsSync(installed) && which.sync("micromamba", { nothrow: true })) {
    execFileSync("micromamba", [
      "create",
      "-qy",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      ...packages,
    ]);
  }
  return needed(
    context,
    present ?? (existsSync(installed) && installed),
    `neither ${name} nor micromamba is on PATH`,
  );
}
