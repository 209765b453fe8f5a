import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import coerce from "semver/functions/coerce.js";
import lt from "semver/functions/lt.js";
import gtr from "semver/ranges/gtr.js";
import which from "which";
import { newestTestedPi, oldestPi, piPackageName } from "../../spec/pi.ts";
import { CannotRunError } from "../base/errors.ts";
import { selfAndAncestors } from "../base/files/paths.ts";
import { parseObject } from "../base/json.ts";
import { packagePath } from "../package-root.ts";
import { findNodeFor, type NodeProgram, ownNode } from "./find-node.ts";
import { Scratch } from "./scratch.ts";

const howToGetPi = `Install it with "npm install --global ${piPackageName}", or name a pi executable with --pi PATH.`;

export interface Pi {
  /** The program and its first arguments. */
  command: string[];
  /** The Node that runs it, and that its children find first on their PATH. */
  node: NodeProgram;
  version: string;
}

/** `--pi`, else the Pi installed in the current project or beside rolecall, else the one on PATH. */
export function findPi(chosen?: string): Pi {
  const executable = chosen === undefined ? defaultExecutable() : chosenExecutable(chosen);
  const pi = asNodePackage(executable) ?? asProgram(executable);
  if (lt(coerce(pi.version) ?? "0.0.0", oldestPi)) {
    throw new CannotRunError(
      `${executable} is Pi ${pi.version}, and rolecall needs Pi ${oldestPi} or newer. ${howToGetPi}`,
    );
  }
  return pi;
}

/** What a report must say of a Pi that is newer than the tested ones. Nothing for any other. */
export function untestedPiNotes({ version }: Pick<Pi, "version">): string[] {
  return gtr(coerce(version) ?? "0.0.0", newestTestedPi)
    ? [`Pi ${version} is newer than ${newestTestedPi}, the newest with which this rolecall was tested.`]
    : [];
}

function chosenExecutable(chosen: string): string {
  const found = statSync(chosen, { throwIfNoEntry: false })?.isFile()
    ? chosen
    : which.sync(chosen, { nothrow: true });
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
  return found;
}

/** Pi's script is run with a Node of our choice, whatever its first line would find on PATH. */
function asNodePackage(executable: string): Pi | undefined {
  const real = realpathSync(executable);
  // On Windows, npm puts a .cmd file beside the package in place of a link into it.
  const besideShim = /\.(cmd|ps1)$/i.test(real)
    ? ["node_modules", ".."].map((step) => join(dirname(real), step, piPackageName))
    : [];
  for (const folder of [...selfAndAncestors(dirname(real)), ...besideShim]) {
    const file = join(folder, "package.json");
    const { name, version, bin } = (existsSync(file) && parseObject(readFileSync(file, "utf8"))) || {};
    const script = /\.[cm]?js$/.test(real)
      ? real
      : join(folder, String((bin as { pi?: string } | undefined)?.pi));
    if (name === piPackageName && existsSync(script)) {
      const node = findNodeFor(executable);
      return { command: [node.path, script], node, version: String(version) };
    }
  }
  return undefined;
}

function asProgram(executable: string): Pi {
  const scratch = new Scratch(false);
  const env = {
    PATH: process.env.PATH,
    SystemRoot: process.env.SystemRoot,
    HOME: scratch.home,
    USERPROFILE: scratch.home,
    TMPDIR: scratch.root,
    PI_OFFLINE: "1",
  };
  const { stdout } = spawnSync(executable, ["--version"], {
    env,
    encoding: "utf8",
    timeout: 20_000,
    killSignal: "SIGKILL",
  });
  scratch.remove();
  const version = stdout?.match(/^(?:pi )?(\d+\.\d+\.\d+\S*)\s*$/)?.[1];
  if (!version)
    throw new CannotRunError(`${executable} is not Pi: it gives no Pi version for --version. ${howToGetPi}`);
  return { command: [executable], node: ownNode, version };
}
