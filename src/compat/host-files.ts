import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describedHosts } from "../../spec/generated/hosts.ts";
import type { Places } from "../check/paths.ts";
import type { Scratch } from "../targets/scratch.ts";
import type { Member } from "./member.ts";

const maxCopiedBytes = 8 * 1024 * 1024;

/** A description's path template as a real path. Without `folders`, only a file inside the package has one. */
export function realPathOf(
  template: string,
  member: Pick<Member, "folder">,
  folders?: Places,
): string | undefined {
  const [, base = "", rest = ""] = template.match(/^\{(\w+)\}(.*)$/) ?? [];
  const root = { ...folders, package: member.folder }[base];
  return root && join(root, rest);
}

/** Copies the role files, config and state that these hosts would read into the scratch folders. */
export function copyHostFiles(members: Member[], folders: Places, scratch: Scratch): void {
  const hosts = members.flatMap(({ host }) => host ?? []);
  const roleFolders = [...describedHosts, ...hosts].flatMap(({ locations }) =>
    locations.map(({ path }) => path),
  );
  const ownFiles = hosts
    .flatMap(({ files }) => Object.values(files ?? {}))
    .filter((path) => !path.startsWith("{package}"));
  for (const template of new Set([...roleFolders, ...ownFiles])) {
    const from = realPathOf(template, { folder: "" }, folders);
    if (!from || !existsSync(from)) continue;
    const files = statSync(from).isDirectory()
      ? globSync("**/*.md", { cwd: from, dot: true, ignore: ["**/node_modules", "skills"], deep: 6 })
      : [""];
    for (const file of files) copyFile(join(from, file), join(scratch.expand(template), file), scratch);
  }
}

/** Copies content, never a link, through which a package could reach the original. */
export function copyFile(from: string, to: string, scratch: Scratch): void {
  try {
    const stats = statSync(from);
    if (stats.isFile() && stats.size <= maxCopiedBytes) scratch.write(to, readFileSync(from));
  } catch {
    // What rolecall cannot read, the host could not either.
  }
}

/** Puts the user's own paths back in place of the scratch copies'. */
export function withRealPaths(text: string, scratch: Scratch, folders: Places | undefined): string {
  const abbreviated = scratch.abbreviate(text);
  return folders
    ? abbreviated.replace(/\{(agentDir|home|cwd)\}/g, (_, name: keyof Places) => folders[name])
    : abbreviated;
}
