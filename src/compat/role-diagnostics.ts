import { basename } from "node:path";
import type { CompatDiagnostic } from "../../spec/generated/compat-report.ts";
import type { HostDiagnostic, Listing } from "../../spec/generated/operations.ts";
import { ownerOf } from "../installed/pi-package.ts";
import { diagnostic, type Member } from "./member.ts";

export interface PackRole {
  name: string;
  file: string;
  owner: Member;
}

export function packRolesOf(roleFiles: string[], members: Member[]): PackRole[] {
  return roleFiles.flatMap((file) => {
    const owner = ownerOf(members, file);
    return owner ? [{ name: basename(file, ".md"), file, owner }] : [];
  });
}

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

/** With no host to ask, what any host that takes packs would make of them. */
export function diagnosticsWithoutHost(packRoles: PackRole[], otherHosts: Member[]): CompatDiagnostic[] {
  const packs = [...new Set(packRoles.map(({ owner }) => owner))];
  const hostNames = otherHosts.map(({ name }) => name).join(" and ");
  const unused = packs.map((pack) =>
    otherHosts.length > 0
      ? diagnostic(
          "error",
          "pack-without-host",
          [pack, ...otherHosts],
          `${hostNames} never asks role packs for their roles, so those of ${pack.name} are not listed.`,
        )
      : diagnostic(
          "warning",
          "pack-without-host",
          [pack],
          `${pack.name} is a role pack, and no host here is known to take role packs.`,
        ),
  );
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
