import { dirname, join, resolve } from "node:path";
import { discoveryChannel } from "../../../spec/profiles/role-packs/protocol.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { isFolder, isPresent, namesIn } from "../../base/files/paths.ts";

export const seemsToListen = (text: string): boolean => text.includes(discoveryChannel);

/** It writes or links files, and names the folder in which hosts look for a user's roles. */
export const seemsToCopy = (text: string): boolean =>
  /\b(copyFile|cp|symlink|link|writeFile)(Sync)?\(/.test(text) && /["'`/](sub)?agents["'`/]/.test(text);

/** The role folders and files that the extension builds a path to, relative to itself. */
export function registeredPaths(file: string): string[] {
  const { text = "" } = readSource(file);
  const calls = text.matchAll(
    /\b(?:URL|join|resolve)\((?:[^"'`;\n]{0,120}|\s+[^"'`;\n]{0,120}\s*)((?:["'`][^"'`\n]{1,200}["'`]\s*,?\s*)+)/g,
  );
  const paths = Array.from(calls, ([, literals = ""]) =>
    resolve(dirname(file), ...Array.from(literals.matchAll(/["'`]([^"'`]+)["'`]/g), ([, step = ""]) => step)),
  );
  const holdsRoles = (path: string): boolean =>
    !isPresent(join(path, "package.json")) &&
    (isFolder(path) ? namesIn(path).map((name) => join(path, name)) : [path]).some(
      (entry) => entry.endsWith(".md") && isPresent(entry),
    );
  const candidates = paths.filter(
    (path) =>
      holdsRoles(path) &&
      !/[\\/](skills|prompts|docs|templates)([\\/]|$)/.test(path.slice(dirname(dirname(file)).length)),
  );
  // An extension may read other Markdown too, so a folder is trusted over single files.
  return candidates.some(isFolder) ? candidates.filter(isFolder) : candidates;
}
