import { lstatSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import {
  isFolder,
  isPresent,
  type Places,
  pathBelow,
  realPath,
  selfAndAncestors,
} from "../../base/files/paths.ts";
import type { Scratch } from "../../rig/scratch.ts";

type Pair = [from: string, to: string];

/** Gives every path of this machine a place in a scratch folder. No link or path that it makes leads out of there. */
export class Mirror {
  private readonly inward: Pair[];
  private readonly outward: Pair[];
  private readonly elsewhere: string;
  private readonly pathStart: RegExp;

  /** Without `cwd`, the scratch project stands for nothing. */
  constructor(places: Omit<Places, "cwd"> & { cwd?: string }, scratch: Scratch) {
    const pairs = (["agentDir", "cwd", "home"] as const).flatMap((name): Pair[] => {
      const folder = places[name];
      return folder ? [[folder, scratch[name]]] : [];
    });
    this.elsewhere = join(scratch.root, "elsewhere");
    this.inward = [...pairs, ...pairs.map(([from, to]): Pair => [realPath(from), to])].sort(
      ([left], [right]) => right.length - left.length,
    );
    this.outward = pairs.map(([from, to]) => [to, from]);
    const roots = this.inward.map(([from]) => from.replace(/\W/g, "\\$&")).join("|");
    // The system's programs stay where they are.
    const top = String.raw`/(?!(usr/(local/)?)?s?bin/|dev/|nix/)[\w.-]+(?=/)|[A-Za-z]:[\\/]`;
    this.pathStart = new RegExp(String.raw`(?<=^|file://|[^\w.~/-])((${roots})(?![\w.-])|${top})`, "g");
  }

  placeOf(path: string): string {
    return moved(path, this.inward) ?? join(this.elsewhere, path.replace(/^([A-Za-z]):/, "$1"));
  }

  originalOf(copy: string): string | undefined {
    const rest = pathBelow(this.elsewhere, copy);
    if (rest === undefined) return moved(copy, this.outward);
    return sep === "/" ? `/${rest}` : join(rest.replace(/^\w/, "$&:"));
  }

  /** The home, the project, the agent folder, or a folder above one. */
  isRoot(path: string): boolean {
    return this.inward.some(([root]) => pathBelow(path, root) !== undefined);
  }

  /** A text whose absolute paths lead into the copy, so that nothing writes to the user's files through one. */
  withCopiedPaths(text: string): string {
    return text.replace(this.pathStart, (start) => (isFolder(start) ? this.placeOf(start) : start));
  }

  inUsersTerms(text: string): string {
    return [...this.outward, [this.elsewhere, ""]].reduce(
      (result, [copy = "", original = ""]) => result.replaceAll(copy, () => original),
      text,
    );
  }

  /** Makes the folder of a path's copy. A linked folder stays one, within the copy, since some hosts pass those over. */
  prepare(path: string): string {
    const copy = this.placeOf(path);
    if (isFolder(dirname(copy))) return copy;
    for (const folder of selfAndAncestors(dirname(path)).reverse()) {
      if (this.isRoot(folder) || isPresent(this.placeOf(folder))) continue;
      if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink())
        this.link(realPath(folder), this.placeOf(folder));
    }
    mkdirSync(dirname(copy), { recursive: true });
    return copy;
  }

  /** Makes `copy` a link to the copy of a folder. */
  link(folder: string, copy: string): void {
    mkdirSync(this.placeOf(folder), { recursive: true });
    mkdirSync(dirname(copy), { recursive: true });
    if (!isPresent(copy)) symlinkSync(this.placeOf(folder), copy, "junction");
  }
}

function moved(path: string, pairs: Pair[]): string | undefined {
  const [from, to] = pairs.find(([folder]) => pathBelow(folder, path) !== undefined) ?? [];
  return from && to && join(to, pathBelow(from, path) ?? "");
}
