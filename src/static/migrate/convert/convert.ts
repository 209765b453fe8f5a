import { join } from "node:path";
import { claudeCode, dialectHabits } from "../../../../spec/dialects/parts/conversion.ts";
import type { ConvertedFile, ConvertReport } from "../../../../spec/generated/convert-report.ts";
import { type HostChoice, namedHost } from "../../../base/descriptions/named-host.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { codeOf, messageOf, UsageError } from "../../../base/errors.ts";
import {
  isFolder,
  isPresent,
  pathBelow,
  realPath,
  resolvePlaces,
  resolveTyped,
  shownPath,
} from "../../../base/files/paths.ts";
import { folded } from "../../../base/files/spelling.ts";
import { createFile, replaceFile } from "../../../base/files/write-file.ts";
import { quoted } from "../../../base/phrases.ts";
import { ownHost, usersHost } from "../../catalog/users-host.ts";
import { expandArgument } from "../../check/targets.ts";
import { stemOf } from "../../roles/check-role.ts";
import { type Reader, readerOf } from "../../roles/dialects/reader.ts";
import { LimitError } from "../../roles/dialects/yaml.ts";
import { walkMarkdown } from "../../roles/walk.ts";
import { Refused, type Route } from "./conversion.ts";
import { convertRole } from "./convert-role.ts";

export interface ConvertOptions {
  /** Files, folders and globs. */
  paths: string[];
  /** A described host, the path of a description, or `claude-code`. */
  from: HostChoice;
  /** Default: the host that Pi has installed. */
  to?: HostChoice;
  /** The folder that takes the roles, each under its file's name. */
  out: string;
  /** Replacements, by the name in the source. */
  models?: Record<string, string>;
  tools?: Record<string, string>;
  /** Replaces files in `out` that differ. A source file is never replaced. */
  force?: boolean;
  cwd?: string;
}

/** Writes each role in another host's dialect, with no more tools than it had. Wrong usage throws a `UsageError`. */
export async function convert(options: ConvertOptions): Promise<ConvertReport> {
  const cwd = resolveTyped(".", options.cwd ?? ".");
  const out = resolveTyped(cwd, options.out);
  const places = resolvePlaces({ cwd });
  const hostOf = async (choice: HostChoice): Promise<HostChoice> =>
    (typeof choice === "string" && choice !== claudeCode && (await ownHost(choice, places, cwd))?.host) ||
    choice;
  const chosen = options.to ?? (await usersHost(undefined, places, ["convert", "--to"])).host;
  const route = routeOf({ ...options, from: await hostOf(options.from), to: await hostOf(chosen) });
  if (isPresent(out) && !isFolder(out)) throw new UsageError(`--out ${options.out} is not a folder.`);
  const sources = sourceFiles(options.paths, out, cwd);
  const realSources = new Set(sources.map(realPath));
  /** The file that took each name and each output. */
  const taken = new Map<string, string>();

  const files = sources.map((path): ConvertedFile => {
    const file = shownPath(path, cwd);
    const target = join(out, `${stemOf(path)}.md`);
    const output = shownPath(target, cwd);
    try {
      const { text, fault, decoded = fault ? undefined : text } = readSource(path);
      if (decoded === undefined) throw new Refused(fault?.cause);
      const { text: converted, ...role } = convertRole(decoded, stemOf(path), route);
      // Some file systems ignore letter case, and how an accent is encoded.
      const claims = [`the name ${quoted(role.name)}`, `the file ${folded(output)}`];
      const clash = claims.find((claim) => taken.has(claim));
      if (clash) throw new Refused(`${taken.get(clash)} already has ${clash}.`);
      if (realSources.has(realPath(target)))
        throw new Refused(`${output} is a source. Choose another --out.`);
      save(target, converted, output, options.force === true);
      for (const claim of claims) taken.set(claim, file);
      return { file, status: "converted", output, ...role };
    } catch (error) {
      if (!(error instanceof Refused || error instanceof LimitError || codeOf(error))) throw error;
      return { file, status: "refused", reason: messageOf(error), lost: [] };
    }
  });
  const refused = files.filter(({ status }) => status === "refused").length;
  const [from, to] = [route.source?.id ?? claudeCode, route.target.id];
  return { version: 1, from, to, files, summary: { converted: files.length - refused, refused } };
}

function routeOf({ from, to, models = {}, tools = {} }: ConvertOptions & { to: HostChoice }): Route {
  if (to === claudeCode) throw new UsageError(`${claudeCode} is a source only. --to takes a Pi host.`);
  const source = from === claudeCode ? undefined : roleReader(from, `--from also takes ${claudeCode}.`);
  const target = roleReader(to, "");
  const odd = Object.values(tools).find((name) => !/^\w[\w:/-]*$/.test(name));
  if (odd !== undefined) throw new UsageError(`--tool: ${quoted(odd)} is not the name of one tool.`);
  return {
    source,
    target,
    sourceHabits: dialectHabits[source?.dialect ?? claudeCode] ?? {},
    targetHabits: dialectHabits[target.dialect] ?? {},
    models: new Map(Object.entries(models)),
    tools: new Map(Object.entries(tools)),
  };
}

function roleReader(choice: HostChoice, remark: string): Reader {
  let reader: Reader;
  try {
    reader = readerOf(namedHost(choice));
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`${error.message} ${remark}`.trim()) : error;
  }
  if (reader.host.locations.length === 0) throw new UsageError(`${reader.host.name} has no role files.`);
  return reader;
}

function sourceFiles(paths: string[], out: string, cwd: string): string[] {
  const named = paths.flatMap((path) => expandArgument(path, { cwd }));
  // What an earlier run wrote below a source folder is no source.
  const isInOut = (path: string): boolean => pathBelow(out, path) !== undefined;
  const below = (folder: string): string[] =>
    walkMarkdown(folder).filter((file) => isInOut(folder) || !isInOut(file));
  const files = [...new Set(named.flatMap((path) => (isFolder(path) ? below(path) : [path])))];
  if (files.length === 0) throw new UsageError(`There is no Markdown file in ${paths.join(", ")}.`);
  return files;
}

function save(path: string, text: string, shown: string, mayReplace: boolean): void {
  const present = isPresent(path) ? (readSource(path).text ?? "") : undefined;
  if (present === undefined) createFile(path, text);
  else if (present === text) return;
  else if (mayReplace) replaceFile(path, text, present);
  else throw new Refused(`${shown} exists and differs. --force replaces it.`);
}
