import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import spawn from "cross-spawn";
import coerce from "semver/functions/coerce.js";
import lt from "semver/functions/lt.js";
import gtr from "semver/ranges/gtr.js";
import which from "which";
import { newestTestedPi, oldestPi, piPackageName } from "../../spec/pi.ts";
import { CannotRunError } from "../base/errors.ts";
import { isFile, peekText, realPath, selfAndAncestors } from "../base/files/paths.ts";
import { packagePath } from "../package-root.ts";
import { findNodeFor, type NodeProgram, ownNode } from "./find-node.ts";
import { type PiRun, piHolding, runMark } from "./inside/installed-pi.ts";
import { preloading } from "./inside/runtime.ts";
import { killMarked } from "./process-tree.ts";

const howToGetPi = `Install it with "npm install --global ${piPackageName}", or name a pi executable with --pi PATH.`;
const wrapperSeconds = 20;

export interface Pi {
  /** The program and its first arguments. */
  command: string[];
  /** Has its package.json and examples. */
  folder: string;
  /** The Node that its children find first on their PATH, and that runs it unless Bun does. */
  node: NodeProgram;
  /** The version of the Bun that runs it, as in the standalone binary. */
  bun?: string;
  /** What its wrapper gives it. */
  env?: NodeJS.ProcessEnv;
  version: string;
}

/** `--pi`, else the Pi installed in the current project or beside rolecall, else the one on PATH. */
export function findPi(chosen?: string): Pi {
  const executable = chosen === undefined ? defaultExecutable() : chosenExecutable(chosen);
  const pi = asNodePackage(executable) ?? behindWrapper(executable);
  assertNewEnough(executable, pi.version);
  return pi;
}

/** What a report must say of a Pi that differs from the tested ones. Nothing for any other. */
export function untestedPiNotes({ version, bun }: Pick<Pi, "version" | "bun">): string[] {
  return [
    gtr(coerce(version) ?? "0.0.0", newestTestedPi) &&
      `Pi ${version} is newer than ${newestTestedPi}, the newest with which this rolecall was tested.`,
    bun &&
      `This Pi runs on Bun ${bun}, where a package may behave otherwise than on Node. rolecall refuses remote connections through fetch and node:net there, but not through WebSocket or Bun's own functions.`,
  ].flatMap((note) => note || []);
}

function assertNewEnough(executable: string, version: string): void {
  if (lt(coerce(version) ?? "0.0.0", oldestPi))
    throw new CannotRunError(
      `${executable} is Pi ${version}, and rolecall needs Pi ${oldestPi} or newer. ${howToGetPi}`,
    );
}

function chosenExecutable(chosen: string): string {
  // On Windows, npm's `pi` and `pi.ps1` are for other shells, and `pi.cmd` lies beside them.
  const forWindows = process.platform === "win32" ? [chosen.replace(/(\.ps1)?$/i, ".cmd")] : [];
  const found = [...forWindows, chosen].find(isFile) ?? which.sync(chosen, { nothrow: true });
  if (!found) throw new CannotRunError(`There is no pi executable at ${chosen}. ${howToGetPi}`);
  return resolve(found);
}

function defaultExecutable(): string {
  const installed = [process.cwd(), packagePath()]
    .flatMap(selfAndAncestors)
    .map((folder) => join(folder, "node_modules", piPackageName, "package.json"))
    .find(existsSync);
  const found = installed ?? which.sync("pi", { nothrow: true });
  if (!found) throw new CannotRunError(`Pi is not installed. ${howToGetPi}`);
  return resolve(found);
}

/** Pi's script is run with a Node of our choice, whatever its first line would find on PATH. */
function asNodePackage(executable: string): Pi | undefined {
  // On Windows, npm writes a .cmd file in place of a link.
  const linked = /\.cmd$/i.test(executable)
    ? peekText(executable)?.match(/"%dp0%\\([^"]+\.js)" %\*/)?.[1]
    : undefined;
  const real = realPath(linked ? join(dirname(executable), ...linked.split("\\")) : executable);
  const found = /\.([cm]?js|json)$/.test(real) ? piHolding(real) : undefined;
  if (!found) return undefined;
  const { folder, version } = found;
  const node = findNodeFor(executable);
  return { command: [node.path, real.endsWith(".json") ? found.script : real], folder, node, version };
}

/** A shim or launcher may need the user's home, so it runs once, there. The scratch home gets what it leads to. */
function behindWrapper(executable: string): Pi {
  const { runtime, args, versions, ...found } = askWrapper(executable);
  if (versions.bun) return { ...found, command: [runtime, ...args], node: ownNode, bun: versions.bun };
  const node = findNodeFor(executable, { path: runtime, version: versions.node });
  return { ...found, command: [node.path, ...args], node };
}

function askWrapper(executable: string): PiRun {
  const mark = randomUUID();
  const { stdout, stderr, status, signal, error } = spawn.sync(executable, ["--version"], {
    env: {
      ...process.env,
      ...preloading(packagePath("dist/in-pi/tell-pi.cjs")),
      PI_OFFLINE: "1",
      ROLECALL_WRAPPER: mark,
    },
    encoding: "utf8",
    timeout: wrapperSeconds * 1000,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  const isLate = error?.message.includes("ETIMEDOUT");
  // Only then, since a sound shim may start a daemon of the user's.
  if (isLate) killMarked(`ROLECALL_WRAPPER=${mark}`);
  const told = stdout?.match(new RegExp(`^${runMark}(\\S+)`, "m"))?.[1];
  if (told) return JSON.parse(decodeURIComponent(told));

  const said = stripVTControlCharacters(`${stdout ?? ""}\n${stderr ?? ""}`).trim();
  const quoted = said ? `It said: ${said.slice(0, 1500)}\n` : "It said nothing. ";
  if (status !== 0) {
    const ending = signal ? `was killed by ${signal}` : `exited with code ${status}`;
    const problem = isLate
      ? `gave no answer for ${wrapperSeconds} s`
      : error && `could not be run (${error.message})`;
    throw new CannotRunError(
      `"${executable} --version" ${problem || ending}. ${quoted}Mend that command, or name another pi executable with --pi PATH.`,
    );
  }
  const version = said.match(/^(?:pi )?(\d+\.\d+\.\d+\S*)$/m)?.[1];
  if (!version)
    throw new CannotRunError(
      `${executable} is not Pi: it gives no Pi version for --version. ${quoted}${howToGetPi}`,
    );
  if (version === "0.0.0")
    throw new CannotRunError(
      `${executable} gives the version 0.0.0, as Pi's binary does without its package.json. Keep it in the folder that it came in, and link to it.`,
    );
  assertNewEnough(executable, version);
  throw new CannotRunError(
    `${executable} gives the version ${version}, but rolecall cannot see into the process that it runs. It may replace NODE_OPTIONS or BUN_OPTIONS, run Pi in a container, or run another package than ${piPackageName}. Name Pi's own script or binary with --pi PATH.`,
  );
}
