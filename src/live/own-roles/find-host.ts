import { mkdtempSync, renameSync, symlinkSync, unlinkSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { CannotRunError } from "../../base/errors.ts";
import { isFolder, isPresent, pathBelow, peekJson, selfAndAncestors } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { identify } from "../../base/installed/identity.ts";
import { openPackage, type PiPackage } from "../../base/installed/pi-package.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { openDriver } from "../discovery/open-driver.ts";
import { likeness } from "../ranking/calls.ts";
import { claimForCopy } from "../set-up/stale-copies.ts";

const mostCandidates = 3;

export interface FoundHost {
  host: Host;
  hostPackage: PiPackage;
  /** Whether rolecall also knows how it reads a role. */
  isDescribed: boolean;
}

/** The extension whose tool launches roles. How to call it is found in a Pi that holds nothing else. */
export async function findHost(setup: PiSetup, tools: ToolInPi[]): Promise<FoundHost> {
  const problems: string[] = [];
  for (const hostPackage of candidates(tools, setup.scratch.root).slice(0, mostCandidates)) {
    const ownFolders = usualRoleFolders.map((name) => join(hostPackage.folder, name)).filter(isFolder);
    for (const ownFolder of [undefined, ...ownFolders]) {
      try {
        return await tryHost(setup, hostPackage, ownFolder);
      } catch (error) {
        if (!(error instanceof CannotRunError)) throw error;
        problems.push(error.message);
      }
    }
  }
  throw new CannotRunError(
    problems[0] ?? "No extension in this set-up has a tool that launches roles, so it has no host.",
  );
}

/** A home-made host may read roles only from `ownFolder`, beside its code. That then leads to where discovery writes. */
async function tryHost(setup: PiSetup, hostPackage: PiPackage, ownFolder?: string): Promise<FoundHost> {
  const path = ownFolder && setup.scratch.abbreviate(ownFolder).replaceAll(sep, "/");
  if (path?.startsWith("{scratch}"))
    throw new CannotRunError(`The roles of ${hostPackage.name} are in no known place.`);
  const alone = await PiSetup.create({ ...setup.options, keepScratch: false, movesAgentFolder: false });
  const restore = ownFolder ? leadTo(ownFolder, join(alone.scratch.agentDir, "agents")) : undefined;
  try {
    claimForCopy(alone, setup);
    const identity = identify(hostPackage);
    const { host } = await openDriver(alone, hostPackage, identity, { needsDriving: true, guesses: true });
    if (!host.launch)
      throw new CannotRunError(`rolecall found no way to launch a role on ${hostPackage.name}.`);
    if (path)
      return { host: { ...host, locations: [{ layer: "user", path }] }, hostPackage, isDescribed: false };
    return { host, hostPackage, isDescribed: identity.builtIn?.parser !== undefined };
  } finally {
    restore?.();
    await alone.close();
  }
}

/** The folder's roles stay beside it, as discovery's examples. Returns what puts them back. */
function leadTo(folder: string, target: string): () => void {
  const aside = join(mkdtempSync(join(dirname(folder), "examples-")), basename(folder));
  renameSync(folder, aside);
  symlinkSync(target, folder, "junction");
  return () => {
    unlinkSync(folder);
    renameSync(aside, folder);
  };
}

function candidates(tools: ToolInPi[], root: string): PiPackage[] {
  const likely = tools
    .filter((tool) => pathBelow(root, tool.path) && likeness(tool) > 0)
    .sort((left, right) => likeness(right) - likeness(left));
  return [...groupBy(likely, ({ path }) => ownerOf(path, root)).keys()].map((folder) => ({
    ...openPackage(folder),
    // Pi names a tool's file by the link through which it loaded it.
    folder,
  }));
}

/** Its package; else its folder, or the file itself, among the local extensions. */
function ownerOf(entry: string, root: string): string {
  const isBoundary = (folder: string): boolean =>
    folder === root || /(\.pi|agent)[\\/]extensions$/.test(folder);
  const above = selfAndAncestors(dirname(entry));
  const inside = above.slice(0, above.findIndex(isBoundary));
  const isIndex = /^index\.[jt]s$/.test(basename(entry));
  // A loose extension may lie below the manifest of something else.
  const isItsPackage = (folder: string): boolean =>
    peekJson(join(folder, "package.json"))?.pi !== undefined ||
    (isPresent(join(folder, "package.json")) && pathBelow(join(folder, "extensions"), entry) !== undefined);
  return inside.find(isItsPackage) ?? (isIndex ? dirname(entry) : entry);
}
