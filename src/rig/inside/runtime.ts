// How a file is loaded first in Node, and in Bun, of which Pi's standalone binary is made.
import { resolve, sep } from "node:path";

/** Matches the path of a script that is compiled into the binary. */
export const inBunBinary = /\/\$bunfs\/|[\\/]~BUN[\\/]/;

/** Bun does not read `NODE_OPTIONS`, and in its own variable it knows backslashes but no quotes. */
export function preloading(file: string): { NODE_OPTIONS: string; BUN_OPTIONS: string } {
  return {
    NODE_OPTIONS: `--require ${JSON.stringify(file)}`,
    BUN_OPTIONS: `--preload ${file.replaceAll(sep, "/").replace(/[\s"'\\]/g, "\\$&")}`,
  };
}

/** Bun counts `BUN_OPTIONS` among the flags of its process. */
export function withoutPreload(flags: string[], file: string): string[] {
  const at = flags.findIndex((flag, index) => flags[index - 1] === "--preload" && resolve(flag) === file);
  return at === -1 ? flags : [...flags.slice(0, at - 1), ...flags.slice(at + 1)];
}

/** Both sets of variables. Where each has options for a runtime, those of both hold. */
export function withOptionsOfBoth(
  first: NodeJS.ProcessEnv,
  second: NodeJS.ProcessEnv = {},
): NodeJS.ProcessEnv {
  const shared = ["NODE_OPTIONS", "BUN_OPTIONS"].filter((name) => first[name] && second[name]);
  const joined = shared.map((name) => [name, `${first[name]} ${second[name]}`]);
  return { ...first, ...second, ...Object.fromEntries(joined) };
}
