// Clues from an extension's text. Only running it shows for certain what it registers.
import { dirname, join, resolve } from "node:path";
import { isFile, isFolder, namesIn, peekText, realPath } from "../files/paths.ts";

const script = /\.[cm]?[jt]s$/;

function scriptsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  return namesIn(path).flatMap((name) =>
    script.test(name) ? [join(path, name)] : [join(path, name, "index.ts"), join(path, name, "index.js")],
  );
}

/** The text of these extensions, and of what they import from their package, by file. */
export function extensionTexts(entries: string[]): Map<string, string> {
  const files = new Set(entries.flatMap(scriptsAt));
  // A link to a folder above gives one file endless paths.
  const seen = new Set([...files].map(realPath));
  const texts = new Map<string, string>();
  for (const file of files) {
    const text = peekText(file);
    if (text === undefined) continue;
    texts.set(file, text);
    for (const [, specifier = ""] of withoutCommentLines(text).matchAll(
      /\b(?:from|import|require)[\s(]{0,40}["'](\.[^"'\n]{0,300})["']/g,
    )) {
      const found = resolveFile(file, specifier);
      if (!found || !script.test(found) || seen.has(realPath(found))) continue;
      seen.add(realPath(found));
      files.add(found);
    }
  }
  return texts;
}

export function withoutCommentLines(text: string): string {
  return text.replace(/^[ \t]*(\/\/|\/?\*).*/gm, "");
}

// Pi's loader accepts a missing extension, a folder with an index, and `.js` for a `.ts` file.
export function resolveFile(from: string, specifier: string): string | undefined {
  if (!/^(\.\.?(\/|$)|\/)/.test(specifier)) return undefined;
  const base = resolve(dirname(from), specifier);
  const endings = [".ts", ".js", ".mts", ".mjs", ".cjs", ".json"];
  return [
    base,
    base.replace(/js$/, "ts"),
    ...endings.flatMap((ending) => [base + ending, resolve(base, `index${ending}`)]),
  ].find(isFile);
}

/** The tools that these extensions appear to register. A name that is built at run time is missed. */
export function registeredTools(entries: string[]): string[] {
  const names = entries.flatMap((entry) => {
    const text = withoutCommentLines([...extensionTexts([entry]).values()].join("\n"));
    if (!text.includes("registerTool")) return [];
    const definitions =
      /(?:(?:register|define)Tool\(\s*\{\s*name:\s*["'`]([\w-]+)["'`]|\bname:\s*["'`]([\w-]+)["'`],\s*label:)/g;
    return Array.from(text.matchAll(definitions), ([, direct, apart]) => direct ?? apart ?? "");
  });
  return [...new Set(names)];
}
