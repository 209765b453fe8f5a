import { readdirSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Answers } from "../../../spec/generated/operations.ts";
import { allHosts } from "../../base/descriptions/named-host.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { type Places, pathBelow } from "../../base/files/paths.ts";
import { groupBy } from "../../base/group-by.ts";
import { looksLikeRole } from "../roles/check-role.ts";
import { readerOf } from "../roles/dialects/reader.ts";
import { walkMarkdown } from "../roles/walk.ts";
import { type Pack, roleFilesFor } from "./find-pack.ts";
import { wayOf } from "./pack-hosts.ts";

/** The paths that a host would accept from these calls of `register`. */
export function acceptedPaths({ registrations }: Answers): string[] {
  const accepted = registrations.filter(({ type, value }) => type === "string" && isAbsolute(value));
  return [...new Set(accepted.map(({ value }) => resolve(value)))];
}

/** The role files at a registered path: the file itself, or the `.md` entries directly in the folder. */
export function roleFilesAt(path: string): string[] {
  try {
    const files = statSync(path).isDirectory()
      ? readdirSync(path)
          .sort()
          .map((entry) => join(path, entry))
      : [path];
    return files.filter((file) => file.endsWith(".md"));
  } catch {
    return [];
  }
}

export function registeredRoleFiles(answers: Answers): string[] {
  return [...new Set(acceptedPaths(answers).flatMap(roleFilesAt))];
}

/** Whether its author meant it as a role, however it was saved. Skills and chains have the same keys. */
export function isRoleFile(file: string): boolean {
  const { text = "", decoded = text } = readSource(file);
  return looksLikeRole({ text: decoded }) && !/(SKILL|\.chain)\.md$/.test(file);
}

/** The files in the manifest's folders, but for documents such as a README. */
export function declaredRoleFiles(pack: Pack): string[] {
  const files = allHosts()
    .filter((host) => wayOf(host) === "manifest")
    .flatMap((host) => roleFilesFor({ ...pack, copied: [] }, readerOf(host)));
  const isNamedAsRole = (file: string): boolean =>
    pack.declared.includes(dirname(file)) && !/^([A-Z_]+|readme)\b/.test(basename(file));
  return [...new Set(files)].filter((file) => isRoleFile(file) || isNamedAsRole(file));
}

/** For each copy, the file of its name in this package: the one with its text, if there are several. */
export function originalsIn(folder: string, copies: string[]): (string | undefined)[] {
  const byName = groupBy(copies.length > 0 ? walkMarkdown(folder) : [], (file) => basename(file));
  return copies.map((copy) => {
    const namesakes = byName.get(basename(copy))?.filter(isRoleFile) ?? [];
    return namesakes.find((file) => readSource(file).text === readSource(copy).text) ?? namesakes[0];
  });
}

/** The roles in any folder of a scratch home or project that is named for them. */
export function writtenRoles({ home, cwd }: Pick<Places, "home" | "cwd">): string[] {
  return [home, cwd].flatMap((root) =>
    walkMarkdown(root).filter(
      (file) => /(agents|roles)\//.test(pathBelow(root, file) ?? "") && isRoleFile(file),
    ),
  );
}
