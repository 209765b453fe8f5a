import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import type { HostDiagnostic, Listing } from "../../../spec/generated/operations.ts";
import { groupBy } from "../../base/group-by.ts";
import { ownerOf } from "../../base/installed/pi-package.ts";
import { inWords } from "../../base/phrases.ts";
import { diagnostic, type Member } from "../set-up/member.ts";
import type { PackRole } from "./pack-roles.ts";

/** Every complaint of a host, in its own words, with the packages that it concerns. */
export function hostDiagnostics(
  host: Member,
  listing: Listing,
  packRoles: PackRole[],
  members: Member[],
): CompatDiagnostic[] {
  return listing.diagnostics.map((complaint) => {
    const { message, code, file, role } = complaint;
    const concerned = rolesConcerned(complaint, packRoles);
    const pathOwner = file ? ownerOf(members, file) : undefined;
    const owners = [...concerned.map(({ owner }) => owner), ...(pathOwner ? [pathOwner] : []), host];
    const text = `${host.name} says: ${message}`;
    const place = file ?? concerned[0]?.file;
    if (code === "duplicate-package-role") {
      const isRestored = listing.roles.some(({ name }) => name === role);
      return diagnostic(
        isRestored ? "warning" : "error",
        "role-disabled",
        concerned.map(({ owner }) => owner),
        text,
        place,
      );
    }
    return diagnostic("error", role ? "role-rejected" : "host-diagnostic", owners, text, place);
  });
}

function rolesConcerned({ file, role }: HostDiagnostic, packRoles: PackRole[]): PackRole[] {
  return packRoles.filter((each) => (file ? each.file === file : each.name === role));
}

/** For the packs whose roles reach no host here. */
export function diagnosticsWithoutHost(unreached: PackRole[], hosts: Member[]): CompatDiagnostic[] {
  const hostNames = inWords(hosts.map(({ name }) => name));
  const unused = [...groupBy(unreached, ({ owner }) => owner)].flatMap(([pack, roles]) => {
    const has = (way: PackRole["way"]): boolean => roles.some((role) => role.way === way);
    // Any host may read copies, and one that rolecall does not know may be here.
    if (hosts.length === 0 && has("copies")) return [];
    if (hosts.length === 0)
      return diagnostic(
        "warning",
        "pack-without-host",
        [pack],
        `${pack.name} is a role pack, and no host here is known to take role packs.`,
      );
    const cause = has("event")
      ? "never asks role packs for their roles"
      : has("manifest")
        ? "takes no roles from a manifest"
        : "does not read the folder to which roles were copied";
    // A package may offer a few roles to pi-subagents, and be of use without them.
    const severity = has("event") ? "error" : "warning";
    return diagnostic(
      severity,
      "pack-without-host",
      [pack, ...hosts],
      `${hostNames} ${cause}, so those of ${pack.name} are not listed.`,
    );
  });
  const packRoles = unreached.filter(({ way }) => way === "event");
  const duplicated = [...new Set(packRoles.map(({ name }) => name))].flatMap((name) => {
    const namesakes = packRoles.filter((role) => role.name === name);
    const owners = namesakes.map(({ owner }) => owner);
    const message = `${owners
      .map((owner) => owner.name)
      .sort()
      .join(" and ")} each supply the role "${name}", so a host will offer neither.`;
    return namesakes.length > 1
      ? [diagnostic("error", "role-disabled", owners, message, namesakes[0]?.file)]
      : [];
  });
  return [...duplicated, ...unused];
}
