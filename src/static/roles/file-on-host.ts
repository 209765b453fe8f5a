import type { SkillSearch } from "../../../spec/dialects/parts/conversion.ts";
import type { KeyRule } from "../../../spec/dialects/parts/key-rule.ts";
import { piDefaultTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { ProjectSettings } from "../../base/diagnostics/project-settings.ts";
import type { Surroundings } from "../../base/installed/surroundings.ts";
import { splitNames } from "./dialects/lists.ts";
import { isReported, type Reading } from "./dialects/read-role.ts";
import type { Reader } from "./dialects/reader.ts";
import type { Placement } from "./dialects/refusals.ts";
import { type MeantNames, meantNames, meantText } from "./meaning.ts";
import type { StatedRole } from "./meant-role.ts";
import type { Entry, Outline } from "./outline.ts";

/** How one file is judged, apart from its text. */
export interface RoleContext extends Placement {
  readers: Reader[];
  /** The readers only stand in for it. */
  isHostUnknown?: boolean;
  settings?: ProjectSettings;
  folder?: string;
  /** What its set-up has. A pack's roles run in other people's, and have what is `shipped` instead. */
  surroundings?: Surroundings;
  shipped?: Shipped;
}

/** What a pack brings with it, as far as its files show it. */
export interface Shipped {
  /** With their aliases. */
  roles(reader: Reader): string[];
  skills(search: SkillSearch): { names: string[]; isWhole: boolean };
  tools(): string[];
  /** It depends on a Pi package other than a host, which may bring more. */
  needsOthers: boolean;
}

/** One file on one host: what its author wrote beside what the host reads. */
export interface FileOnHost {
  outline: Outline;
  role: StatedRole;
  reading: Reading;
  reader: Reader;
  context: RoleContext;
}

export function hostValue(key: string, { reading }: FileOnHost): unknown {
  return reading.frontmatter?.fields.get(key);
}

/** What a child without a limit gets. Users of Windows are told to swap bash for powershell in Pi's settings. */
export function everyTool({ tools }: Reader, { surroundings }: RoleContext): string {
  const usual = tools.wildcardTools ?? surroundings?.defaultTools() ?? piDefaultTools;
  return usual.includes("bash") && usual.includes("write")
    ? "every tool, bash and write included"
    : `every tool that Pi's "defaultTools" turns on (${usual.join(", ") || "none of its own"})`;
}

/** What becomes of the whole file, to follow "HOST will". */
export function effectOnFile(reading: Reading, reader: Reader, context: RoleContext): string {
  const { host, packs } = reader;
  if (reading.refusals.length === 0) {
    return reading.frontmatter
      ? "load the role with that text garbled"
      : `load the whole file as the prompt of a role with ${everyTool(reader, context)}`;
  }
  if (!isReported(reading)) return "drop this file without a message";
  if (host.invalidRole === "stops") return "fail to list any role at all";
  const removesName = host.invalidRole === "removes-name" && !(context.isInPack && packs);
  return removesName ? "refuse this role, and any weaker one of its name" : "refuse this role";
}

/** One key of that file. */
export interface KeyOnHost extends FileOnHost {
  entry: Entry;
  /** Absent where the host does not know the key. */
  rule?: KeyRule;
  /** For a key that takes names. */
  list?: ListComparison;
  /** For a key that takes one value, and has one. */
  value?: ValueComparison;
}

export interface ValueComparison {
  /** Absent where a list or a map is written. */
  meant?: string;
  read: unknown;
}

/** The names that the author meant, beside those into which the host splits the list. */
export interface ListComparison extends MeantNames {
  read: string[];
  /** Meant, and not read. */
  lost: string[];
  isReadAlike: boolean;
}

export function keyOnHost(entry: Entry, onHost: FileOnHost): KeyOnHost {
  const { outline, reader } = onHost;
  const rule = reader.keys.get(entry.key);
  const read = hostValue(entry.key, onHost);
  const list =
    rule?.type === "names"
      ? compareLists(meantNames(entry, outline), splitNames(read, reader) ?? [])
      : undefined;
  const meant = rule && !list && rule.type !== "structure" ? meantText(entry, outline) : "";
  return { ...onHost, entry, rule, list, value: meant === "" ? undefined : { meant, read } };
}

function compareLists({ names, isCertain }: MeantNames, read: string[]): ListComparison {
  const [meantSet, readSet] = [new Set(names), new Set(read)];
  const lost = names.filter((name) => !readSet.has(name));
  return {
    names,
    isCertain,
    read,
    lost,
    isReadAlike: lost.length === 0 && read.every((name) => meantSet.has(name)),
  };
}

export function isWritten(key: string, { outline }: FileOnHost): boolean {
  return outline.entries.some((entry) => entry.key === key);
}
