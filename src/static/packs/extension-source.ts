import { dirname, join, resolve } from "node:path";
import { discoveryChannel } from "../../../spec/profiles/role-packs/protocol.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { isFolder, isPresent, namesIn, realPath } from "../../base/files/paths.ts";
import { importsIn } from "./import-graph.ts";

/** Clues from an extension's text. Only running it, as `test pack` does, shows for certain what it registers. */

const script = /\.[cm]?[jt]s$/;

function entriesOf(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}

function scriptsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  return entriesOf(path).flatMap((entry) =>
    script.test(entry) ? [entry] : [join(entry, "index.ts"), join(entry, "index.js")],
  );
}

/** The text of these extensions, and of what they import from their package, by file. */
export function extensionTexts(entries: string[]): Map<string, string> {
  const files = new Set(entries.flatMap(scriptsAt));
  // A link to a folder above gives one file endless paths.
  const seen = new Set([...files].map(realPath));
  const texts = new Map<string, string>();
  for (const file of files) {
    const { text } = readSource(file);
    if (text === undefined) continue;
    texts.set(file, text);
    for (const found of ownImportsOf(file).filter((each) => !seen.has(realPath(each)))) {
      seen.add(realPath(found));
      files.add(found);
    }
  }
  return texts;
}

export const seemsToListen = (text: string): boolean => text.includes(discoveryChannel);

/** It writes or links files, and names the folder in which hosts look for a user's roles. */
export const seemsToCopy = (text: string): boolean =>
  /\b(copyFile|cp|symlink|link|writeFile)(Sync)?\(/.test(text) && /["'`/](sub)?agents["'`/]/.test(text);

function ownImportsOf(file: string): string[] {
  try {
    return importsIn(file).flatMap(({ specifier, resolved }) =>
      resolved && specifier.startsWith(".") && script.test(resolved) ? [resolved] : [],
    );
  } catch {
    // Pi cannot load it either, and `test pack` says so.
    return [];
  }
}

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
    (isFolder(path) ? entriesOf(path) : [path]).some((entry) => entry.endsWith(".md") && isPresent(entry));
  const candidates = paths.filter(
    (path) =>
      holdsRoles(path) &&
      !/[\\/](skills|prompts|docs|templates)([\\/]|$)/.test(path.slice(dirname(dirname(file)).length)),
  );
  // An extension may read other Markdown too, so a folder is trusted over single files.
  return candidates.some(isFolder) ? candidates.filter(isFolder) : candidates;
}
