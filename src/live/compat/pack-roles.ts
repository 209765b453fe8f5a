// Which roles each package offers, in which way, and whose a host uses where names clash.
import { basename } from "node:path";
import type { Listing } from "../../../spec/generated/operations.ts";
import type { Way } from "../../../spec/generated/test-report.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { isFolder } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { isInside, ownerOf } from "../../base/installed/pi-package.ts";
import { inWords, quoted } from "../../base/phrases.ts";
import type { Scratch } from "../../rig/scratch.ts";
import { declaresRoles, readPack } from "../../static/packs/find-pack.ts";
import { wayOf } from "../../static/packs/pack-hosts.ts";
import { roleNameOn } from "../../static/packs/pack-roles.ts";
import { declaredRoleFiles, originalsIn, writtenRoles } from "../../static/packs/role-files.ts";
import { readerOf } from "../../static/roles/dialects/reader.ts";
import { diagnostic, type Member } from "../set-up/member.ts";
import type { Keyed } from "./name-diagnostics.ts";

export interface PackRole {
  name: string;
  /** For a copy, its original. */
  file: string;
  owner: Member;
  way: Way;
  copy?: string;
}

/** `registered` are the files of the discovery event, and `usersOwn` the role files from before Pi started. */
export function packRolesOf(
  members: Member[],
  registered: string[],
  scratch: Scratch,
  usersOwn: string[],
): PackRole[] {
  const role = (way: Way, file: string, owner: Member | undefined, copy?: string): PackRole[] =>
    owner ? [{ name: basename(file, ".md"), file, owner, way, copy }] : [];
  const packs = members.filter(({ host, folder }) => !host && isFolder(folder));
  const copies = writtenRoles(scratch).filter(
    (file) => !usersOwn.includes(file) && !registered.includes(file),
  );
  return [
    ...registered.flatMap((file) => role("event", file, ownerOf(members, file))),
    ...packs
      .filter(declaresRoles)
      .flatMap((owner) =>
        declaredRoleFiles(readPack(owner.folder)).flatMap((file) => role("manifest", file, owner)),
      ),
    ...packs
      .filter(({ folder }) => copies.length > 0 && readPack(folder).copied.length > 0)
      .flatMap((owner) =>
        originalsIn(owner.folder, copies).flatMap((file, index) =>
          file ? role("copies", file, owner, copies[index]) : [],
        ),
      ),
  ];
}

/** The roles that reach this host, under the names that it gives them. */
export function rolesReaching({ host }: Member, packRoles: PackRole[], scratch: Scratch): PackRole[] {
  if (!host) return [];
  const folders = host.locations.map(({ path }) => scratch.expand(path));
  return packRoles
    .filter(({ way, copy }) =>
      copy ? folders.some((folder) => isInside(folder, copy)) : way === wayOf(host),
    )
    .map((role) => ({ ...role, name: roleNameOn(role.file, readerOf(host)) ?? role.name }));
}

const isLeftInFolder = ({ file, copy }: PackRole): boolean =>
  copy !== undefined && readSource(copy).text === readSource(file).text;

/** pi-subagents reads a project's packages before the user's, and in each scope those from npm first, by name. */
function place({ owner: { origin, folder } }: PackRole): string {
  const isFromNpm = /[\\/]npm[\\/]node_modules[\\/]/.test(folder);
  return `${origin === "project" ? 0 : 1}${isFromNpm ? `0${folder}` : 1}`;
}

/** Strongest first. A copy counts as the user's own role, which comes before any pack's. */
function byStrength(rivals: PackRole[]): PackRole[] {
  const rank = (role: PackRole): string => (isLeftInFolder(role) ? "0" : role.copy ? "1" : `2${place(role)}`);
  return rivals.toSorted((left, right) => Buffer.compare(Buffer.from(rank(left)), Buffer.from(rank(right))));
}

/** The roles that the host uses, and what it hides in silence. A host of the discovery event speaks for itself. */
export function settleNames(
  host: Member,
  reaching: PackRole[],
  listing: Listing,
): { used: PackRole[]; diagnostics: Keyed[] } {
  const used: PackRole[] = [];
  const diagnostics: Keyed[] = [];
  for (const [name, namesakes] of groupBy(reaching, (role) => role.name)) {
    const listed = listing.roles.find((role) => role.name === name);
    const [winner] = byStrength(namesakes);
    if (!winner || !listed) continue;
    if (winner.way === "event") {
      used.push(...namesakes.filter(({ owner }) => owner.name === listed.pack));
      continue;
    }
    // The user's own role of that name hides them all.
    if (!winner.copy && listed.source !== undefined && listed.source !== "pack") continue;
    used.push(winner);
    const owners = [...new Set(namesakes.map(({ owner }) => owner))];
    const found = (severity: "warning" | "info", all: Member[], message: string, hint?: string): number =>
      diagnostics.push({
        ...diagnostic(severity, "role-shadowed", all, message, winner.file),
        ...(hint && { hint }),
        key: name,
      });
    if (owners.length > 1)
      found(
        "warning",
        owners,
        `${inWords(owners.map((owner) => owner.name))} each supply the role ${quoted(name)}. ${host.name} uses that of ${winner.owner.name}, and says nothing.`,
        "Rename one of the roles.",
      );
    else if (host.host?.builtinRoles?.some((role) => role.name === name))
      found(
        "info",
        [winner.owner, host],
        `${host.name} uses the role ${quoted(name)} of ${winner.owner.name} in place of its own.`,
      );
  }
  return { used, diagnostics };
}
