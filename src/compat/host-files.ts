import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { describedHosts } from "../../spec/generated/hosts.ts";
import { isFolder, isPresent, type Places } from "../files/paths.ts";
import { piSettingsIn } from "../installed/pi-settings.ts";
import type { JsonObject } from "../json.ts";
import type { Scratch } from "../pi/scratch.ts";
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
  scratch.write(piSettingsIn(join(scratch.cwd, ".pi")), JSON.stringify(share(settings.project)));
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
