import { statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import type { JsonObject } from "../../base/json.ts";
import type { ConfiguredInPi, ConfiguredResource } from "../../rig/inside/probe-protocol.ts";
import { declaresRoles, offersPi } from "../../static/packs/find-pack.ts";
import { type Member, openMember } from "./member.ts";

/** The user's loose extensions and packages in load order, each pinned to the files that their filters leave. */
export function membersOf(
  { packages, resources }: ConfiguredInPi,
  filteredSources: string[],
  diagnostics: CompatDiagnostic[],
): Member[] {
  const loose = resources.filter(({ kind, source }) => kind === "extensions" && !source);
  const members = loose.flatMap(({ path, scope }) =>
    openMember(path, scope, diagnostics).map((member): Member => ({ ...member, files: [member.source] })),
  );

  const projectFirst = [...packages].sort((left, right) => left.scope.localeCompare(right.scope));
  for (const { source, scope, installedPath } of projectFirst) {
    if (!installedPath) continue;
    const own = resources.filter(
      (each) => each.source !== undefined && (each.packageRoot ?? each.path) === installedPath,
    );
    for (const member of openMember(installedPath, scope, diagnostics)) {
      const isFetched = /^(npm|git|https?|ssh):/.test(source);
      // A package can stand in both scopes, and then the project's entry replaces the user's.
      const isReplaced = members.some(
        ({ folder, name, origin }) =>
          folder === member.folder ||
          (isFetched && origin !== scope && name === member.name && own.length === 0),
      );
      // Given as a folder, a package of roles alone would stop Pi, which it does not from npm or Git.
      const isFetchedRoles = isFetched && declaresRoles(member) && !offersPi(member);
      const isPinned =
        isFetchedRoles || (filteredSources.includes(source) && statSync(installedPath).isDirectory());
      if (!isReplaced)
        members.push({
          ...member,
          source: member.folder,
          files: own.map(({ path }) => join(member.folder, relative(installedPath, path))),
          entry: isPinned ? exactly(member.folder, installedPath, own) : undefined,
        });
    }
  }
  return members;
}

/** A settings entry that loads these files of a package and no others. */
function exactly(folder: string, installedPath: string, resources: ConfiguredResource[]): JsonObject {
  const only = (kind: string): string[] => {
    const paths = resources
      .filter((each) => each.kind === kind)
      .map(({ path }) => `+${relative(installedPath, path).replaceAll(sep, "/")}`);
    return paths.length > 0 ? ["!**", ...paths] : [];
  };
  return { source: folder, extensions: only("extensions"), skills: only("skills"), prompts: only("prompts") };
}
