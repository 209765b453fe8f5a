// macOS and Windows take several spellings for one name. The disk is asked, since the platform does not decide it.
import { lstatSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { realPath } from "./paths.ts";

/** The same for names that differ only in letter case, or in how an accent is encoded. */
export function folded(name: string): string {
  return name.normalize().toLowerCase();
}

/** Whether these are two spellings of one path. A link and its target under another name are not. */
export function isSamePath(left: string, right: string): boolean {
  return left === right || (folded(left) === folded(right) && realPath(left) === realPath(right));
}

/** Whether a host that opens `tail`, below the right folder, gets this path. `tail` has forward slashes. */
export function endsIn(path: string, tail: string): boolean {
  return isSamePath(path, respelled(path, tail) ?? "");
}

/** The path with `tail` as its end, where it ends so in any spelling. */
export function respelled(path: string, tail: string): string | undefined {
  const ending = sep + join(tail);
  return folded(path.slice(-ending.length)) === folded(ending)
    ? path.slice(0, -ending.length) + ending
    : undefined;
}

/** A host that lists a folder sees a file's own name, however the user typed it. */
export function withOwnName(path: string): string {
  const own = join(dirname(path), basename(realPath(path)));
  return own !== path && folded(own) === folded(path) && !lstatSync(path).isSymbolicLink() ? own : path;
}
