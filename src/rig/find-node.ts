import { delimiter, dirname } from "node:path";
import spawn from "cross-spawn";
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

/** A version manager's shim would not work in the scratch home, so the Node behind it names itself. */
function nodeAt(program: string): NodeProgram {
  const args = ["-p", "[process.versions.node, process.execPath].join()"];
  const { stdout } = spawn.sync(program, args, { encoding: "utf8", timeout: 20_000 });
  const [, version = "0.0.0", path = program] = stdout?.match(/^(\d+\.\d+\.\d+)[^,]*,(.*)/m) ?? [];
  return { path, version };
}

/** The first on which Pi can run: its wrapper's, this Node, one beside its executable, or one on PATH. */
export function findNodeFor(piExecutable: string, ofWrapper = ownNode): NodeProgram {
  const known = [ofWrapper, ownNode].find(runsPi);
  if (known) return known;
  const path = [dirname(piExecutable), process.env.PATH].join(delimiter);
  const newer = which.sync("node", { path, all: true, nothrow: true })?.map(nodeAt).find(runsPi);
  if (newer) return newer;
  throw new CannotRunError(
    `This command starts Pi, which needs Node ${oldestNodeForPi} or newer; this is Node ${process.versions.node}, and no newer one is on PATH or beside Pi. Install a newer Node and run it again.`,
  );
}
