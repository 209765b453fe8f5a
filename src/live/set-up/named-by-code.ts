// What a user's own extension needs beside its entry file, as far as its text shows.
import { basename, dirname, join, resolve } from "node:path";
import { suppliedByPi } from "../../../spec/pi.ts";
import { isFile } from "../../base/files/paths.ts";
import { npmName } from "../../static/packs/dependencies.ts";

export const isCode = (file: string): boolean => /\.([cm]?[jt]sx?|sh|py|wasm|node)$/i.test(file);

const endings = [".ts", ".js", ".tsx", ".mts", ".mjs", ".cts", ".cjs"];

/** The file that Pi's loader finds for a path, which may lack its ending or have that of the compiled file. */
export function moduleAt(path: string): string | undefined {
  const stems = [path, path.replace(/\.[cm]?jsx?$/, ""), join(path, "index")];
  return [path, ...stems.flatMap((stem) => endings.map((ending) => stem + ending))].find(isFile);
}

/** `siblings` are the files of its package, among which a path that is put together at run time may end. */
export function namedByCode(
  file: string,
  text: string,
  siblings: string[],
): { files: string[]; packages: string[] } {
  const literals = Array.from(text.matchAll(/(?<=(["'`]))[^"'`\s]{1,200}(?=\1)/g), ([each]) => each);
  const imported = Array.from(
    text.matchAll(/\b(?:from|import|require|resolve)\s*\(?\s*["'`]([^"'`\n]+)["'`]/g),
    ([, each = ""]) => each,
  );
  const fileNames = new Set(literals.filter((each) => /\w\.\w+$/.test(each)));
  const beside = [...imported.filter((each) => /^[./]/.test(each)), ...fileNames].flatMap(
    (each) => moduleAt(resolve(dirname(file), each)) ?? [],
  );
  const stemOf = (path: string): string => basename(path).replace(/\.\w+$/, "");
  const found = new Set(beside.map(stemOf));
  const aliases = imported.filter((each) => /^(#|[@~]\/)/.test(each));
  const sought = new Set([...fileNames, ...aliases].map(stemOf).filter((stem) => !found.has(stem)));
  return {
    files: [...beside, ...siblings.filter((each) => sought.has(stemOf(each)))],
    packages: imported
      .flatMap((each) => /^(@[^/]+\/)?[^/]+/.exec(each)?.[0] ?? [])
      .filter((name) => npmName.test(name) && !suppliedByPi.test(name)),
  };
}
