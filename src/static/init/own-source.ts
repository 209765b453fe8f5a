// Where a new pack, and the runner of its workflow, get rolecall from.
import { readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isFile, pathBelow, peekJson, resolveTyped } from "../../base/files/paths.ts";
import type { JsonObject } from "../../base/json.ts";
import { ownVersion, packagePath } from "../../package-root.ts";

export interface OwnSource {
  /** The dependency, as package.json gives it. */
  range: string;
  /** The command that installs it. */
  install: string;
  /** A tarball that the pack must carry, by its path in the pack. */
  files?: Record<string, Uint8Array>;
  /** Why the workflow may not be able to install it, and the next step. */
  caveat?: string;
}

function rangeIn({ dependencies, devDependencies }: JsonObject = {}): string | undefined {
  return { ...Object(dependencies), ...Object(devDependencies) }["pi-rolecall"];
}

const useTarball = "put rolecall's tarball in the pack, and run npm install --save-dev on it.";

/** As the pack's own manifest has it, or else the project that installed this rolecall. */
export function ownSource(folder: string, blank: JsonObject | undefined): OwnSource {
  const project = rangeIn(blank) ? resolve(folder) : packagePath("../..");
  const range = rangeIn(blank) ?? rangeIn(peekJson(join(project, "package.json")));
  const install = "npm install";
  if (typeof range !== "string") {
    const caveat = `The pack takes pi-rolecall ${ownVersion()} from npm's registry. If that lacks it, ${useTarball}`;
    return { range: `^${ownVersion()}`, install, caveat };
  }
  const caveat = `The workflow cannot reach ${range} on this machine. Before you push, ${useTarball}`;
  // npm 12 fetches from git, or from an address, only when it is told to.
  if (/^git\+file:/.test(range)) return { range, install: `${install} --allow-git=root`, caveat };
  if (/^(git|github:|gitlab:|bitbucket:|[\w.-]+\/[\w.-]+(#|$))|^https?:.*\.git(#|$)/.test(range))
    return { range, install: `${install} --allow-git=root` };
  if (/^https?:/.test(range)) return { range, install: `${install} --allow-remote=root` };
  if (!range.startsWith("file:")) return { range, install };

  const path = resolveTyped(project, range.slice("file:".length));
  const inPack = pathBelow(resolve(folder), path);
  if (inPack) return { range: `file:${inPack}`, install };
  if (!isFile(path)) return { range: `file:${path}`, install, caveat };
  const copy = `.github/${basename(path)}`;
  return { range: `file:${copy}`, install, files: { [copy]: readFileSync(path) } };
}
