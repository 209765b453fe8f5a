import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import coerce from "semver/functions/coerce.js";
import gte from "semver/functions/gte.js";
import which from "which";
import { oldestNodeForPi } from "../../../../spec/pi.ts";
import { CannotRunError } from "../../../errors.ts";

const runsPi = (version: string | undefined): boolean => gte(coerce(version) ?? "0.0.0", oldestNodeForPi);

/** This Node if Pi can run on it, else a newer one: beside Pi's executable, as a version manager has it, or on PATH. */
export function findNodeFor(piExecutable: string): string {
  if (runsPi(process.versions.node)) return process.execPath;
  const path = [dirname(piExecutable), process.env.PATH].join(delimiter);
  const newer = which
    .sync("node", { path, all: true, nothrow: true })
    ?.find((node) => runsPi(spawnSync(node, ["--version"], { encoding: "utf8", timeout: 20_000 }).stdout));
  if (newer) return newer;
  throw new CannotRunError(
    `This command starts Pi, which needs Node ${oldestNodeForPi} or newer; this is Node ${process.versions.node}, and no newer one is on PATH or beside Pi. Install a newer Node and run it again.`,
  );
}
