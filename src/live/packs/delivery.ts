import { basename, dirname, join } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import type { Way } from "../../../spec/generated/test-report.ts";
import { discoveryApiVersion } from "../../../spec/profiles/role-packs/protocol.ts";
import { hostPeers } from "../../base/descriptions/host-peers.ts";
import { type Host, resolveHost } from "../../base/descriptions/resolve-host.ts";
import { dependenciesOf, isInside } from "../../base/installed/pi-package.ts";
import { NotObservable, TargetFailure } from "../../rig/target.ts";
import { declaresRoles, markdownIn, type Pack, readPack } from "../../static/packs/find-pack.ts";
import { wayOf } from "../../static/packs/pack-hosts.ts";
import {
  declaredRoleFiles,
  isRoleFile,
  originalsIn,
  registeredRoleFiles,
  writtenRoles,
} from "../../static/packs/role-files.ts";
import { walkMarkdown } from "../../static/roles/walk.ts";
import type { LonePack } from "./lone-pack.ts";

export interface Delivery {
  /** The pack's own role files, by each way in which it delivers them, or means to. */
  ways: Map<Way, string[]>;
  /** The files that it wrote outside itself while Pi started. */
  written: string[];
  /** The roles that its files show, delivered or not. */
  shipped: string[];
  /** False where Pi did not start with it, so that only its files were seen. */
  hasRun: boolean;
}

/** Runs the pack alone, and sees how it offers its roles. `hosts` are those on which it is to be tested. */
export async function deliveryOf(alone: LonePack, hosts: Host[]): Promise<Delivery> {
  const files = readPack(alone.pack.folder);
  const shipped = markdownIn(files).filter(isRoleFile);
  const { hasRun, hasAnswered, registered, written } = await watch(alone, files, shipped);

  const ways = new Map<Way, string[]>();
  if (declaresRoles(files)) ways.set("manifest", declaredRoleFiles(files));
  const originals = originalsIn(files.folder, written).flatMap((original) => original ?? []);
  if (written.length > 0) ways.set("copies", [...new Set(originals)]);
  else if (files.copied.length > 0 && !hasAnswered && ways.size === 0) ways.set("copies", shipped);

  // A listener on a misspelt channel shows in no way, so the hosts that the pack is for decide.
  const peers = hostPeers(dependenciesOf(alone.pack, "peerDependencies")).map(({ description }) =>
    resolveHost(description),
  );
  const asks = (host: Host): boolean => wayOf(host) === "event";
  const isForNoOther = ways.size === 0 && hosts.length > 0 && [...peers, ...hosts].every(asks);
  const mustAnswer = shipped.length > 0 && !ways.has("copies") && (peers.some(asks) || isForNoOther);
  if (hasAnswered || files.listeners.length > 0 || mustAnswer) ways.set("event", registered);
  return { ways, written, shipped, hasRun };
}

async function watch(
  alone: LonePack,
  files: Pack,
  shipped: string[],
): Promise<{ hasRun: boolean; hasAnswered: boolean; registered: string[]; written: string[] }> {
  try {
    const answers = await alone.discover({ apiVersion: discoveryApiVersion });
    const registered = registeredRoleFiles(answers);
    const hasAnswered = answers.registrations.length + answers.errors.length > 0;
    const look = (): string[] =>
      writtenRoles(alone.setup.scratch).filter((file) => !registered.includes(file));
    // An extension may wait for the user's first message.
    if (!hasAnswered && !declaresRoles(files) && shipped.length > 0 && look().length === 0)
      await (await alone.session()).parent.listenOnce();
    return { hasRun: true, hasAnswered, registered, written: look() };
  } catch (error) {
    if (!(error instanceof TargetFailure || error instanceof NotObservable)) throw error;
    return { hasRun: false, hasAnswered: false, registered: [], written: [] };
  }
}

/** The roles that lie among those which one way delivers, and that it leaves out. */
export function leftOut(delivered: string[], folder: string): string[] {
  const usual = usualRoleFolders.map((name) => join(folder, name));
  const own = delivered.filter((file) => isInside(folder, file));
  const roots = own.map((file) => usual.find((root) => isInside(root, file)) ?? dirname(file));
  const names = new Set(delivered.map((file) => basename(file)));
  return [...new Set(roots)]
    .flatMap((root) => walkMarkdown(root).filter((file) => root !== folder || dirname(file) === folder))
    .filter((file) => !names.has(basename(file)) && isRoleFile(file));
}
