import {
  foreignTools,
  piTools,
  toolGuards,
  writingTools,
} from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { closestWord } from "../../../base/suggest.ts";
import { isEveryToolWord, matchedTools } from "../dialects/lists.ts";
import { deniedTools, givenTools, isOff } from "../dialects/read-role.ts";
import { limitIn, negatedTools, unreadLimits, withheldAmong } from "../limits.ts";
import { limitKindOf, meantNames } from "../meaning.ts";
import { type Entry, lineEndOf, valueSpan } from "../outline.ts";
import { listForms, rewrites } from "../rewrite.ts";
import { everyTool, isWritten, type KeySubject, type ListComparison, type Subject } from "../subject.ts";
import { inPiSpelling, knownSpelling, nameSpan } from "../tool-names.ts";
import { guardIn, reaches } from "../widening.ts";
import { listFinding } from "./list-form.ts";
import { listMisread } from "./list-misread.ts";

/** Each way in which a child can keep a tool that its role withholds. */
export function toolsLimitIgnored(subject: KeySubject): Finding | undefined {
  const { entry, rule, list, reader } = subject;
  if (!rule)
    return misplacedLimit(entry, subject) ?? foreignRestriction(entry, subject) ?? idleGuard(entry, subject);
  if (!list) return undefined;
  if (entry.key === reader.tools.denyKey)
    return list.isReadAlike
      ? (ignoredDenial(entry, list.names, subject) ?? misnamedDenial(entry, list.names, subject))
      : misreadDenial(list, subject);
  if (entry.key !== "tools") return undefined;
  const unseen = unseenList(list, subject);
  if (unseen || !list.isReadAlike) return unseen;
  return relativeToolList(entry, list.names, subject) ?? ignoredNegation(entry, list.names, subject);
}

export const listThem = ({ reader }: Subject): string =>
  `List the tools that it may use under "${reader.toolsKey}".`;

/** A limit that is no key, and that would have withheld something. */
export function unreadLimit(subject: Subject): Finding[] {
  if (subject.reading.refusals.length > 0) return [];
  return unreadLimits(subject.outline).flatMap(({ kind, names, start, end }): Finding[] => {
    const effect = kind === "allow" ? widening(names, subject) : survival(names, subject);
    if (!effect) return [];
    const cause = "This reads like a limit on tools, and is not a key of its own.";
    const hint = 'List the tools that it may use on a line of its own: type "tools: " anew at its start.';
    return [{ code: "tools-limit-ignored", start, end, cause, effect, hint }];
  });
}

function unseenList({ names, isCertain }: ListComparison, subject: KeySubject): Finding | undefined {
  const { entry, reading } = subject;
  if (reading.tools !== null || names.some(isEveryToolWord)) return undefined;
  return listFinding(subject, {
    code: "tools-limit-ignored",
    ...entry.keySpan,
    cause: whyUnseen(entry, names, isCertain),
    effect: `run ${quoted(reading.name)} with ${everyTool}`,
    hint: "Name the tools that the role may use, separated by commas.",
  });
}

function whyUnseen(entry: Entry, names: string[], isCertain: boolean): string {
  if (!isCertain) return '"tools" is not a list of names.';
  if (names.length === 0) return '"tools" is empty, which this host takes for no limit.';
  return entry.isRegular
    ? 'Only the line of "tools" itself is read, and it names no tool.'
    : '"tools" is not written as "tools: names" at the start of its line.';
}

/** A pattern beside other names may be meant, so this only warns. `*` alone plainly asks for every tool. */
export function wideningPattern({ entry, list, reader, reading, outline }: KeySubject): Finding[] {
  const names = entry.key === "tools" ? (list?.names ?? []) : [];
  const addedBy = (name: string): string[] =>
    matchedTools(name, reader).filter((tool) => writingTools.includes(tool) && !names.includes(tool));
  const pattern = names.length > 1 ? names.find((name) => addedBy(name).length > 0) : undefined;
  if (pattern === undefined) return [];
  return [
    {
      code: "tools-limit-ignored",
      severity: "warning",
      key: entry.key,
      ...nameSpan(pattern, entry, outline.text),
      cause: `From Pi 1.0.4, ${quoted(pattern)} is a pattern.`,
      effect: `also give ${quoted(reading.name)} ${listed(addedBy(pattern))}`,
      hint: "Name each tool that it may use.",
    },
  ];
}

/** Pi takes a `--tools` list of only `+name` and `-name` for changes to its default tools. */
function relativeToolList(entry: Entry, names: string[], { reader, reading }: Subject): Finding | undefined {
  const isRelative = names.length > 0 && names.every((name) => /^[+-]/.test(name));
  if (!reader.tools.passedToPi || !isRelative) return undefined;
  const kept = writingTools.filter((tool) => !names.includes(`-${tool}`));
  if (kept.length === 0) return undefined;
  return {
    code: "tools-limit-ignored",
    key: entry.key,
    ...valueSpan(entry),
    cause: "Names with + or - only change Pi's default tools.",
    effect: `let ${quoted(reading.name)} keep ${listed(kept)}`,
    hint: "List every tool that it may use, without signs.",
  };
}

/** Such as `all, -write`. */
function ignoredNegation(entry: Entry, names: string[], subject: Subject): Finding | undefined {
  const effect = survival(negatedTools(names), subject);
  if (!effect) return undefined;
  const cause = "A list of tools cannot take one away.";
  const hint = "List only the tools that it may use.";
  return { code: "tools-limit-ignored", key: entry.key, ...valueSpan(entry), cause, effect, hint };
}

function ignoredKey({ key, keySpan }: Entry, effect: string, hint: string): Finding {
  const cause = `${quoted(key)} is not a known key.`;
  return { code: "tools-limit-ignored", key, ...keySpan, cause, effect, hint };
}

/** A tool limit under a key that this host does not read. Undefined where nothing is lost by it. */
function misplacedLimit(entry: Entry, subject: Subject): Finding | undefined {
  const kind = limitKindOf(entry.key);
  if (kind === undefined) return undefined;
  const { names, isCertain } = meantNames(entry, subject.outline);
  const isAllowList = kind === "allow";
  const effect = isAllowList ? widening(names, subject) : survival(names, subject);
  if (!effect) return undefined;
  const { denyKey, deniesHostToolsOnly } = subject.reader.tools;
  const rightKey = isAllowList ? subject.reader.toolsKey : deniesHostToolsOnly ? undefined : denyKey;
  const canRename = rightKey !== undefined && !isWritten(rightKey, subject);
  const { outline, context } = subject;
  const spelt = isAllowList ? inPiSpelling(names, subject) : recased(names, subject);
  const renames = canRename && isCertain ? rewrites(entry, outline, listForms(spelt), rightKey) : [];
  // Another of the hosts needs the key as it is, so the right one is written beside it.
  const isInUse = context.readers.some(({ keys }) => keys.has(entry.key));
  const written = outline.text.slice(entry.start, entry.end) + lineEndOf(outline);
  const hint = rightKey ? `Put the names under "${rightKey}"${isInUse ? " too" : ""}.` : listThem(subject);
  return {
    ...ignoredKey(entry, effect, hint),
    ...(canRename && { key: rightKey }),
    repairs: isInUse ? renames.map((edit) => ({ ...edit, text: written + edit.text })) : renames,
  };
}

/** Another program's way to forbid tools, such as `readonly: true`, which this host ignores. */
function foreignRestriction(entry: Entry, subject: Subject): Finding | undefined {
  const limit = limitKindOf(entry.key) ? undefined : limitIn(entry, subject.outline);
  const effect = survival(limit?.names ?? [], subject);
  return effect ? ignoredKey(entry, effect, listThem(subject)) : undefined;
}

/** A hook or a question before a writing tool. It only warns, as an extension may enforce it. */
function idleGuard(entry: Entry, { outline, reading, reader }: Subject): Finding | undefined {
  const isGuard = toolGuards.has(entry.bareKey) && !limitIn(entry, outline);
  const names = (isGuard && guardIn(entry, outline)) || [];
  const unguarded = givenTools(reading, reader).filter(
    (tool) => writingTools.includes(tool) && names.some((name) => reaches(name, tool)),
  );
  if (unguarded.length === 0) return undefined;
  const effect = `let ${quoted(reading.name)} use ${listed(unguarded)} without this guard`;
  const hint = `List only the tools that need no guard under "${reader.toolsKey}".`;
  return { ...ignoredKey(entry, effect, hint), severity: "warning" };
}

function misreadDenial({ lost }: ListComparison, subject: KeySubject): Finding | undefined {
  const misread = lost.length > 0 ? listMisread(subject) : undefined;
  return (
    misread && {
      ...misread,
      code: "tools-limit-ignored",
      effect: `${misread.effect}, and not take away ${listed(lost)}`,
    }
  );
}

/** The host's own deny list, read rightly, can still name tools that it does not take away. */
function ignoredDenial(entry: Entry, names: string[], subject: Subject): Finding | undefined {
  const kept = survivors(names, subject);
  if (kept.length === 0) return undefined;
  const isOutOfReach =
    subject.reader.tools.deniesHostToolsOnly && kept.some((tool) => piTools.includes(tool));
  return {
    code: "tools-limit-ignored",
    key: entry.key,
    ...entry.keySpan,
    cause: isOutOfReach
      ? `"${entry.key}" takes away only the host's own tools.`
      : "Tool names are case-sensitive.",
    effect: survival(names, subject),
    hint: listThem(subject),
    repairs: isOutOfReach ? [] : rewrites(entry, subject.outline, listForms(recased(names, subject))),
  };
}

function misnamedDenial(entry: Entry, names: string[], { reading, outline }: Subject): Finding | undefined {
  const denial = vainDenial(names, reading.tools, reading.name);
  if (!denial) return undefined;
  const { name, ...finding } = denial;
  return { ...finding, key: entry.key, ...nameSpan(name, entry, outline.text) };
}

/**
 * The first of these denied names that takes nothing away, although it means a tool that the child gets. It is only a
 * warning where the name may as well be that of an extension's tool.
 */
export function vainDenial(
  names: string[],
  given: string[] | null,
  role: string,
): (Unplaced & { name: string }) | undefined {
  const findings = names.flatMap((name) => {
    const words = name
      .toLowerCase()
      .replace(/\(.*/s, "")
      .split(/[\s,;|]+/)
      .filter(Boolean);
    const isCertain = words.every((word) => piTools.includes(word));
    const guess = closestWord(foreignTools.get(name.toLowerCase()) ?? name, writingTools);
    const kept = (isCertain ? words : guess ? [guess] : []).filter(
      (tool) => !names.includes(tool) && (given?.includes(tool) ?? true),
    );
    if (kept.length === 0) return [];
    return {
      name,
      code: "tools-limit-ignored" as const,
      severity: isCertain ? ("error" as const) : ("warning" as const),
      cause: `A denial takes away one whole tool by its exact name, and none is named ${quoted(name)}.`,
      effect: `let ${quoted(role)} keep ${listed(kept)}`,
      hint: `Deny ${listed(kept)} by name.`,
    };
  });
  return findings.find(({ severity }) => severity === "error") ?? findings[0];
}

function widening(allowed: string[], { reading }: Subject): string | undefined {
  if (allowed.some(isEveryToolWord)) return undefined;
  if (reading.tools === null) return `run ${quoted(reading.name)} with ${everyTool}`;
  const extra = withheldAmong(reading.tools, { kind: "allow", names: allowed });
  return extra.length > 0 ? `also give ${quoted(reading.name)} ${listed(extra)}` : undefined;
}

function survival(denied: string[], subject: Subject): string | undefined {
  const kept = survivors(denied, subject);
  return kept.length > 0 ? `let ${quoted(subject.reading.name)} keep ${listed(kept)}` : undefined;
}

/** The tools among these that the child still gets. */
function survivors(denied: string[], subject: Subject): string[] {
  const { reader, reading } = subject;
  const removed = new Set(deniedTools(reading, reader));
  const given = reading.tools && new Set(reading.tools);
  return recased(denied, subject).filter(
    (tool) => !removed.has(tool) && (given?.has(tool) ?? !isOff(tool, reading, reader)),
  );
}

function recased(names: string[], { reader }: Subject): string[] {
  return names.map((name) => knownSpelling(name, reader) ?? name);
}
