import { basename, relative } from "node:path";
import { packagePath } from "../package-root.ts";

type FlagValue = string | number | string[] | undefined;

/** A command line, safe to paste into a shell, that runs one case again and keeps its scratch folder. */
export function rerunCommand(words: string[], flags: Record<string, FlagValue>, adapter: string[]): string {
  const options = Object.entries(flags).flatMap(([name, value]) =>
    [value ?? []].flat().flatMap((each) => [`--${name}`, String(each)]),
  );
  return commandLine([...words, ...options, "--keep", ...(adapter.length > 0 ? ["--", ...adapter] : [])]);
}

/** rolecall with these arguments, as it was started this time. */
export function commandLine(words: string[]): string {
  return [...program(), ...words].map(shellWord).join(" ");
}

function program(): string[] {
  if (basename(process.argv[1] ?? "") === "rolecall")
    return process.env.npm_command ? ["npx", "rolecall"] : ["rolecall"];
  const script = packagePath("dist/rolecall.js");
  const nearby = relative(process.cwd(), script);
  return ["node", nearby.startsWith("..") ? script : nearby];
}

function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return process.platform === "win32"
    ? `"${word.replaceAll('"', '""')}"`
    : `'${word.replaceAll("'", "'\\''")}'`;
}
