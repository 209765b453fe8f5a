import { basename, dirname } from "node:path";
import { findPack } from "../../packs/find-pack.ts";
import type { FileResult, Kind } from "../kind.ts";

export const packKind: Kind = {
  claims: (path, isFolder) => (isFolder ? findPack(path) !== undefined : basename(path) === "package.json"),
  async check(paths, run) {
    const { checkPack } = await import("../check-pack.ts");
    const results: FileResult[][] = [];
    for (const folder of new Set(
      paths.map((path) => (basename(path) === "package.json" ? dirname(path) : path)),
    )) {
      results.push(await checkPack(folder, run));
    }
    return results.flat();
  },
};
