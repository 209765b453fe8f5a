import {
  foreignTools,
  noToolWords,
  permissionKeys,
  piDefaultTools,
  piTools,
  toolGuards,
  writingTools,
} from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { Finding, Unplaced } from "../../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { closestWord } from "../../../base/suggest.ts";
import { isEveryToolWord, knownTools, matchedTools } from "../dialects/lists.ts";
import { deniedTools, givenTools, isOff, modelledTools } from "../dialects/read-role.ts";
import { habitsOf } from "../dialects/reader.ts";
import {
  everyTool,
  type FileOnHost,
  isWritten,
  type KeyOnHost,
  type ListComparison,
} from "../file-on-host.ts";
import { limitIn, negatedTool, negatedTools, unreadLimits, withheldAmong } from "../limits.ts";
import { limitKindOf, meantNames } from "../meaning.ts";
import { type Entry, lineEndOf, valueSpan } from "../outline.ts";
import { listForms, rewrites } from "../rewrite.ts";
import { inPiSpelling, knownSpelling, nameSpan } from "../tool-names.ts";
import { guardIn, misnamedPermissions, narrowsExtensionTools, reaches } from "../widening.ts";
import { listFinding } from "./list-form.ts";
import { listMisread } from "./list-misread.ts";

/** Each way in which a child can keep a tool that its role withholds. */
export function toolsLimitIgnored(onHost: KeyOnHost): Finding | undefined {
  const { entry, rule, list, reader } = onHost;
  if (!rule)
    return misplacedLimit(entry, onHost) ?? foreignRestriction(entry, onHost) ?? idleGuard(entry, onHost);
  if (!list) return permissionKeys.includes(entry.key) ? vainPermission(entry, onHost) : undefined;
  if (entry.key === reader.tools.denyKey)
    return list.isReadAlike
      ? (ignoredDenial(entry, list.names, onHost) ?? misnamedDenial(entry, list.names, onHost))
      : misreadDenial(list, onHost);
  if (entry.key !== "tools") return undefined;
  const unseen = unseenList(list, onHost);
  if (unseen || !list.isReadAlike) return unseen;
  return relativeToolList(entry, list.names, onHost) ?? ignoredNegation(entry, list.names, onHost);
}

export const listThem = ({ reader }: FileOnHost): string =>
  `List the tools that it may use under "${reader.toolsKey}".`;

/** A limit that is no key, and that would have withheld something. */
export function unreadLimit(onHost: FileOnHost): Finding[] {
  if (onHost.reading.refusals.length > 0) return [];
  return unreadLimits(onHost.outline).flatMap(({ kind, names, start, end }): Finding[] => {
    const effect = kind === "allow" ? widening(names, onHost) : survival(names, onHost);
    if (!effect) return [];
    const cause = "This reads like a limit on tools, and is not a key of its own.";
    const hint = 'List the tools that it may use on a line of its own: type "tools: " anew at its start.';
    return [{ code: "tools-limit-ignored", start, end, cause, effect, hint }];
  });
}

function unseenList({ names, isCertain }: ListComparison, onHost: KeyOnHost): Finding | undefined {
  const { entry, reading, reader, context } = onHost;
  if (reading.tools !== null || names.some(isEveryToolWord)) return undefined;
  return listFinding(onHost, {
    code: "tools-limit-ignored",
    ...entry.keySpan,
    cause: whyUnseen(entry, names, isCertain),
    effect: `run ${quoted(reading.name)} with ${everyTool(reader, context)}`,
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
export function wideningPattern({ entry, list, reader, reading, outline }: KeyOnHost): Finding[] {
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
function relativeToolList(
  entry: Entry,
  names: string[],
  { reader, reading, context }: FileOnHost,
): Finding | undefined {
  const isRelative = names.length > 0 && names.every((name) => /^[+-]/.test(name));
  if (!reader.tools.passedToPi || !isRelative) return undefined;
  const usual = context.surroundings?.defaultTools() ?? piDefaultTools;
  const kept = [...writingTools, "powershell"].filter(
    (tool) => usual.includes(tool) && !names.includes(`-${tool}`),
  );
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
function ignoredNegation(entry: Entry, names: string[], onHost: FileOnHost): Finding | undefined {
  const effect = survival(negatedTools(names), onHost);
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
function misplacedLimit(entry: Entry, onHost: FileOnHost): Finding | undefined {
  const kind = limitKindOf(entry.key);
  if (kind === undefined) return undefined;
  const { names, isCertain } = meantNames(entry, onHost.outline);
  const isAllowList = kind === "allow";
  const { effect, severity } = isAllowList
    ? { effect: widening(names, onHost) }
    : unreadDenial(names, onHost);
  if (!effect) return undefined;
  const { denyKey, deniesHostToolsOnly } = onHost.reader.tools;
  const rightKey = isAllowList ? onHost.reader.toolsKey : deniesHostToolsOnly ? undefined : denyKey;
  const canRename = rightKey !== undefined && !isWritten(rightKey, onHost);
  const { outline, context } = onHost;
  const spelt = isAllowList ? inPiSpelling(names, onHost) : recased(names, onHost);
  const renames = canRename && isCertain ? rewrites(entry, outline, listForms(spelt), rightKey) : [];
  // Another of the hosts needs the key as it is, so the right one is written beside it.
  const isInUse = context.readers.some(({ keys }) => keys.has(entry.key));
  const written = outline.text.slice(entry.start, entry.end) + lineEndOf(outline);
  const hint = rightKey ? `Put the names under "${rightKey}"${isInUse ? " too" : ""}.` : listThem(onHost);
  return {
    ...ignoredKey(entry, effect, hint),
    severity,
    ...(canRename && { key: rightKey }),
    repairs: isInUse ? renames.map((edit) => ({ ...edit, text: written + edit.text })) : renames,
  };
}

/** It only warns where nothing shows that the child has such a tool. */
function unreadDenial(names: string[], onHost: FileOnHost): Partial<Finding> {
  const { outline, reader, context } = onHost;
  const habits = habitsOf(reader);
  const tools = names
    .filter((name) => !noToolWords.includes(name) && !negatedTool(name))
    .flatMap((name) => {
      const reached = /[(*]/.test(name) ? piTools.filter((tool) => reaches(name, tool)) : [];
      return reached.length > 0 ? reached : (foreignTools.get(name.toLowerCase()) ?? name);
    });
  const hasExtensions = !habits.needsToolsInForeground && !narrowsExtensionTools(outline, habits);
  const known = [...knownTools(reader), ...((hasExtensions && context.surroundings?.extensionTools()) || [])];
  const effect = survival([...new Set(tools)], onHost);
  if (!effect || survivors(tools, onHost).some((name) => known.some((tool) => reaches(name, tool))))
    return { effect };
  return { effect: `${effect}, if an extension adds it`, severity: "warning" };
}

/** Another program's way to forbid tools, such as `readonly: true`, which this host ignores. */
function foreignRestriction(entry: Entry, onHost: FileOnHost): Finding | undefined {
  const limit = limitKindOf(entry.key) ? undefined : limitIn(entry, onHost.outline);
  const effect = survival(limit?.names ?? [], onHost);
  return effect ? ignoredKey(entry, effect, listThem(onHost)) : undefined;
}

/** A hook or a question before a writing tool. It only warns, as an extension may enforce it. */
function idleGuard(entry: Entry, { outline, reading, reader }: FileOnHost): Finding | undefined {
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

function vainPermission(entry: Entry, { outline, reading, reader }: FileOnHost): Finding | undefined {
  const kept = misnamedPermissions(entry, outline, givenTools(reading, reader));
  if (kept.length === 0) return undefined;
  return {
    code: "tools-limit-ignored",
    key: entry.key,
    ...entry.keySpan,
    cause: "A permission holds for one tool, by its exact name.",
    effect: `let ${quoted(reading.name)} use ${listed(kept)} freely`,
    hint: `List only the tools that it may use under "${reader.toolsKey}", and give each rule a tool's name in lower case.`,
  };
}

function misreadDenial(list: ListComparison, onHost: KeyOnHost): Finding | undefined {
  const { lost } = list;
  const misread = listMisread(onHost);
  const given = modelledTools(onHost.reading, onHost.reader, onHost.context.surroundings?.defaultTools());
  // A host may add tools of its own to a list, and `read` for a skill.
  const isIdle = (tool: string): boolean =>
    piTools.includes(tool) &&
    given?.includes(tool) === false &&
    !(tool === "read" && onHost.role.skills.length > 0);
  if (misread && list.isCertain && recased(lost, onHost).every(isIdle))
    return { ...misread, severity: "warning" };
  if (lost.length === 0) return undefined;
  return (
    misread && {
      ...misread,
      code: "tools-limit-ignored",
      effect: `${misread.effect}, and not take away ${listed(lost)}`,
    }
  );
}

/** The host's own deny list, read rightly, can still name tools that it does not take away. */
function ignoredDenial(entry: Entry, names: string[], onHost: FileOnHost): Finding | undefined {
  const kept = survivors(names, onHost);
  if (kept.length === 0) return undefined;
  const isOutOfReach = onHost.reader.tools.deniesHostToolsOnly && kept.some((tool) => piTools.includes(tool));
  return {
    code: "tools-limit-ignored",
    key: entry.key,
    ...entry.keySpan,
    cause: isOutOfReach
      ? `"${entry.key}" takes away only the host's own tools.`
      : "Tool names are case-sensitive.",
    effect: survival(names, onHost),
    hint: listThem(onHost),
    repairs: isOutOfReach ? [] : rewrites(entry, onHost.outline, listForms(recased(names, onHost))),
  };
}

function misnamedDenial(
  entry: Entry,
  names: string[],
  { reading, outline }: FileOnHost,
): Finding | undefined {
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

function widening(allowed: string[], { reading, reader, context }: FileOnHost): string | undefined {
  if (allowed.some(isEveryToolWord)) return undefined;
  if (reading.tools === null) return `run ${quoted(reading.name)} with ${everyTool(reader, context)}`;
  const extra = withheldAmong(reading.tools, { kind: "allow", names: allowed });
  return extra.length > 0 ? `also give ${quoted(reading.name)} ${listed(extra)}` : undefined;
}

function survival(denied: string[], onHost: FileOnHost): string | undefined {
  const kept = survivors(denied, onHost);
  return kept.length > 0 ? `let ${quoted(onHost.reading.name)} keep ${listed(kept)}` : undefined;
}

/** The tools among these that the child still gets. */
function survivors(denied: string[], onHost: FileOnHost): string[] {
  const { reader, reading, context } = onHost;
  const defaults = context.surroundings?.defaultTools();
  const removed = new Set(deniedTools(reading, reader));
  const given = reading.tools && new Set(reading.tools);
  return recased(denied, onHost).filter(
    (tool) => !removed.has(tool) && (given?.has(tool) ?? !isOff(tool, reading, reader, defaults)),
  );
}

function recased(names: string[], { reader }: FileOnHost): string[] {
  return names.map((name) => knownSpelling(name, reader) ?? name);
}
