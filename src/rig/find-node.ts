import { spawnSync } from "node:child_process";
import { delimiter, dirname } from "node:path";
import coerce from "semver/functions/coerce.js";
import gte from "semver/functions/gte.js";
import which from "which";
import { oldestNodeForPi } from "../../spec/pi.ts";
import { CannotRunError } from "../base/errors.ts";

const runsPi = ({ version }: NodeProgram): boolean => gte(version, oldestNodeForPi);

export interface NodeProgram {
  path: string;
  version: string;
}

export const ownNode: NodeProgram = { path: process.execPath, version: process.versions.node };

function nodeAt(path: string): NodeProgram {
  const { stdout } = spawnSync(path, ["--version"], { encoding: "utf8", timeout: 20_000 });
  return { path, version: coerce(stdout)?.version ?? "0.0.0" };
}

/** This Node if Pi can run on it, else a newer one: beside Pi's executable, as a version manager has it, or on PATH. */
export function findNodeFor(piExecutable: string): NodeProgram {
  if (runsPi(ownNode)) return ownNode;
  const path = [dirname(piExecutable), process.env.PATH].join(delimiter);
  const newer = which.sync("node", { path, all: true, nothrow: true })?.map(nodeAt).find(runsPi);
  if (newer) return newer;
  throw new CannotRunError(
    `This command starts Pi, which needs Node ${oldestNodeForPi} or newer; this is Node ${process.versions.node}, and no newer one is on PATH or beside Pi. Install a newer Node and run it again.`,
  );
}
