import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Expectation } from "../../../spec/generated/case-file.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { hostPeers } from "../../descriptions/host-peers.ts";
import { type Host, resolveHost } from "../../descriptions/resolve-host.ts";
import { shownPath } from "../../files/paths.ts";
import { dependenciesOf, isInside, owns, type PiPackage } from "../../installed/pi-package.ts";
import { importsFrom } from "../../packs/import-graph.ts";
import type { PackTarget } from "../../packs/live/pack-target.ts";
import { filesOfSkill, undeclaredImports } from "../../packs/needed-files.ts";
import {
  hostImportProblems,
  hostPeerProblems,
  piPeerProblems,
  unpublished,
} from "../../packs/pack-problems.ts";
import { checkPackRoles } from "../../packs/pack-roles.ts";
import { registeredRoleFiles } from "../../packs/role-files.ts";
import type { CaseRun } from "../case-run.ts";

type Rule = (run: CaseRun, pack: PiPackage, target: PackTarget) => string[] | Promise<string[]>;

const roleFiles = (run: CaseRun): string[] => registeredRoleFiles(run.latest("discover"));

/** Each rule gives its problems, one sentence each. */
export const packRules: Record<Required<Expectation>["pack"], Rule> = {
  "roles-listed": rolesNotListed,
  "roles-read-as-meant": (run, pack) =>
    checkPackRoles(roleFiles(run), hostsInPeerRange(pack))
      .filter(({ severity }) => severity === "error")
      .map(
        ({ file, line, code, message }) => `${shownPath(file, pack.folder)}:${line}: ${message} (${code})`,
      ),
  "imports-no-host": (run, pack) => hostImportProblems(pack, run.latest("resources").extensions),
  "role-free-host-peer": (_run, pack) => hostPeerProblems(pack),
  "pi-peer": (_run, pack) => piPeerProblems(pack),
  // Roles that a pack generates in the user's home are not its to publish.
  "publishes-roles": (run, pack) =>
    unpublished(
      pack,
      roleFiles(run).filter((file) => !isInside(run.target.scratch.root, file)),
    ),
  "publishes-skills": (run, pack) => unpublished(pack, run.latest("resources").skills.flatMap(filesOfSkill)),
  "publishes-code": async (run, pack) => {
    const { extensions } = run.latest("resources");
    const imports = importsFrom(extensions, (file) => owns(pack, file));
    const imported = imports.flatMap(({ resolved }) => resolved ?? []);
    return [
      ...(await unpublished(pack, [...new Set([...extensions, ...imported])])),
      ...undeclaredImports(pack, imports),
    ];
  },
  "in-child-scope": (run) => run.latest("childScope").problems,
  "no-collisions": (run) => run.latest("collisions").problems,
};

/** A pack that names no host is read by the newest release of each that takes packs. */
function hostsInPeerRange(pack: PiPackage): Host[] {
  const admitted = hostPeers(dependenciesOf(pack, "peerDependencies")).flatMap((peer) => peer.admitted);
  const hosts =
    admitted.length > 0
      ? admitted
      : describedHosts.filter(({ name }) => !name.startsWith("reference:")).map((each) => resolveHost(each));
  return hosts.filter(({ profiles }) => profiles.includes("role-packs"));
}

function rolesNotListed(run: CaseRun, pack: PiPackage, { besideHost }: PackTarget): string[] {
  const { roles, diagnostics } = run.latest("list");
  const host = besideHost.hostPackage.name;
  return roleFiles(run).flatMap((file) => {
    const name = basename(file, ".md");
    const role = roles.find((each) => each.name === name);
    if (role && role.pack === pack.manifest.name) return [];
    const complaint = diagnostics.find((each) => each.file === file || each.role === name);
    if (complaint) return [`${host} does not list "${name}" from this pack: ${complaint.message}`];
    if (role)
      return [
        `${host} lists "${name}" ${role.pack ? `as a role of ${role.pack}` : "without a pack's name"}, not under ${JSON.stringify(pack.manifest.name ?? null)}.`,
      ];
    return isHiddenRole(file) ? [] : [`${host} does not list "${name}", and gives no reason.`];
  });
}

function isHiddenRole(file: string): boolean {
  return /^disable-model-invocation:\s*true\s*$/im.test(readFileSync(file, "utf8"));
}
