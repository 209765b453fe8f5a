import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { globSync } from "tinyglobby";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { isFolder, isPresent, type Places } from "../../base/files/paths.ts";
import { projectSettingsFile } from "../../base/installed/pi-settings.ts";
import type { JsonObject } from "../../base/json.ts";
import type { Scratch } from "../../rig/scratch.ts";
import type { Member } from "./member.ts";
import type { Configured } from "./user-settings.ts";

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
    const options = {
      cwd: from,
      dot: true,
      onlyFiles: false,
      ignore: ["**/node_modules", "skills"],
      deep: 6,
    };
    // The glob leaves out a dangling link.
    const entries = isFolder(from)
      ? [...globSync("**/*.md", options), ...readdirSync(from).filter((entry) => entry.endsWith(".md"))]
      : [""];
    for (const entry of new Set(entries))
      copyFile(join(from, entry), join(scratch.expand(template), entry), scratch);
  }
}

/** Writes the project's share of the hosts' own keys in Pi's settings, and returns the user's. */
export function copyHostSettings(members: Member[], { settings }: Configured, scratch: Scratch): JsonObject {
  const keys = members.flatMap(({ host }) => host?.settingsKeys ?? []);
  const share = (all: JsonObject = {}): JsonObject =>
    Object.fromEntries(Object.entries(all).filter(([key]) => keys.includes(key)));
  scratch.write(projectSettingsFile(scratch.cwd), JSON.stringify(share(settings.project)));
  return share(settings.global);
}

/** Copies content, never a link through which a package could reach the original. What cannot be read stays unreadable. */
export function copyFile(from: string, to: string, scratch: Scratch): void {
  if (!isPresent(from) || isPresent(to)) return;
  mkdirSync(dirname(to), { recursive: true });
  try {
    const stats = statSync(from);
    if (stats.isDirectory()) mkdirSync(to);
    else if (stats.isFile()) copyFileSync(from, to);
  } catch {
    symlinkSync(join(scratch.root, "unreadable"), to, "junction");
  }
}

/** Puts the user's own paths back in place of the scratch copies'. */
export function withRealPaths(text: string, scratch: Scratch, folders: Places | undefined): string {
  const abbreviated = scratch.abbreviate(text);
  return folders
    ? abbreviated.replace(/\{(agentDir|home|cwd)\}/g, (_, name: keyof Places) => folders[name])
    : abbreviated;
}

/** A package that fails for want of one of the user's files, which the scratch copy lacks, is not at fault. */
export function excuseUncopiedFile(
  found: CompatDiagnostic,
  scratch: Scratch,
  folders: Places,
): CompatDiagnostic {
  if (found.code !== "package-fails" && found.code !== "extension-error") return found;
  const named = found.message
    .split(scratch.root)
    .slice(1)
    .map((rest) => scratch.root + rest.split(/['"`\n]|[.:,]?(?: |$)/)[0]);
  const needed = named
    .filter((path) => !existsSync(path))
    .flatMap((path) =>
      (["agentDir", "home", "cwd"] as const).flatMap((place) =>
        path.startsWith(scratch[place]) ? join(folders[place], relative(scratch[place], path)) : [],
      ),
    )
    .find(existsSync);
  if (!needed) return found;
  const message = `${found.owners.join(" and ") || "A package"} could not be checked: it needs ${needed}, and your files are not passed on unless a host's description names them.`;
  return { ...found, severity: "warning", code: "package-unchecked", message };
}
