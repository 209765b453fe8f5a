import { claudeTools } from "../../../../spec/dialects/parts/conversion.ts";
import { noToolWords, piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { isEveryToolWord, isSelector, knownTools } from "../../roles/dialects/lists.ts";
import { memoryTools, modelledChild, type Reading } from "../../roles/dialects/read-role.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { judgeRole } from "../../roles/judge-role.ts";
import { limitIn, negatedTools, type Stated, saysReadOnly, unreadLimits } from "../../roles/limits.ts";
import { limitKindOf, meantNames } from "../../roles/meaning.ts";
import { statedRole } from "../../roles/meant-role.ts";
import type { Entry } from "../../roles/outline.ts";
import { knownSpelling } from "../../roles/tool-names.ts";
import { narrowsExtensionTools } from "../../roles/widening.ts";
import { type Conversion, Refused } from "./conversion.ts";

/** In the target's tool names. */
export interface ToolLimit {
  /** Null where the author listed none. */
  allowed: string[] | null;
  denied: string[];
}

/** Pi's tools on every system. */
export const ordinaryTools = piTools.filter((tool) => tool !== "powershell");

/** The limit that the author evidently meant, under whichever key. Of several lists, each one holds. */
export function meantLimit(conversion: Conversion): ToolLimit {
  const { outline, source, target, isSameHost, lost } = conversion;
  refuseUnread(conversion);
  const lists = (kind: string): string[][] =>
    outline.entries.filter(({ key }) => limitKindOf(key) === kind).map((entry) => namesIn(entry, conversion));
  const written = lists("allow");
  const allowLists = written.flatMap((names) => {
    const hasWildcard = names.some(isEveryToolWord);
    const wildcardTools = source?.tools.wildcardTools;
    if (!hasWildcard) return [names];
    // With selectors beside it, the wildcard stands for Pi's own tools only.
    return wildcardTools && names.length > 1
      ? [[...wildcardTools, ...names.filter((name) => !isEveryToolWord(name))]]
      : [];
  });
  const denials = [...lists("deny").flat().flatMap(separateNames), ...negatedTools(written.flat())];
  for (const entry of outline.entries.filter((each) => saysReadOnly(each, outline)))
    denials.push(...(limitIn(entry, outline)?.names ?? []));
  if (denials.some(isEveryToolWord)) return { allowed: [], denied: [] };
  if (
    allowLists.length === 0 &&
    !isSameHost &&
    narrowsExtensionTools(conversion.outline, conversion.sourceHabits)
  ) {
    allowLists.push(ordinaryTools);
    lost.push("Its choice of extensions cannot be carried over, so it gets Pi's own tools only.");
  }

  const [first, ...others] = allowLists.map((names) => allowedBy(names, conversion));
  const allowed = first?.filter((tool) => others.every((list) => list.includes(tool))) ?? null;
  // Where --tool renames a denied tool, Pi's own tool of that name stays denied.
  const unrenamed = { ...conversion, tools: new Map<string, string>(), lost: [] };
  const own = denials.filter((name) => piTools.includes(translated(name, unrenamed) ?? ""));
  const denied = [
    ...new Set([
      ...denials.flatMap((name) => deniedBy(name, allowed, conversion)),
      ...own.flatMap((name) => deniedBy(name, allowed, unrenamed)),
    ]),
  ];
  const isOwn = (name: string): boolean => knownTools(target).includes(name);
  // On such a host, a denial of some other tool never had an effect.
  const idle = source?.tools.deniesHostToolsOnly && !isSameHost ? denied.filter((name) => !isOwn(name)) : [];
  if (idle.length > 0) lost.push(`The denial of ${listed(idle)} names no tool of the target.`);
  return { allowed, denied: denied.filter((name) => !idle.includes(name)) };
}

/** Whether the judge finds no tool of the child beyond this limit, and none missing. */
export function hasJust({ allowed, denied }: ToolLimit, reading: Reading, target: Reader): boolean {
  const limits: Stated[] = [{ kind: "deny", names: denied }];
  if (allowed) limits.push({ kind: "allow", names: allowed });
  // A list that the host does not read gives every tool, whichever it names.
  if (allowed && !reading.tools) return false;
  const role = {
    ...statedRole(undefined, reading.name),
    limits,
    hasMemory: memoryTools(reading, target).length > 0,
  };
  return judgeRole(role, modelledChild(reading, target)).every(({ severity }) => severity === "info");
}

/** A denial that is taken for one unknown name would deny nothing, so each of its words counts. */
function separateNames(text: string): string[] {
  return text.match(/[^\s;|(]+(?:\s*\([^)]*\)?)?/g) ?? [];
}

function refuseUnread({ outline }: Conversion): void {
  // A list that is no entry of its own would otherwise be lost without a trace.
  const unread =
    unreadLimits(outline)[0] ??
    outline.strays.find(({ start, end }) => /^\s*<</.test(outline.text.slice(start, end)));
  const line = unread && outline.text.slice(unread.start, unread.end);
  if (line) throw new Refused(`The line ${quoted(line)} may hold a tool limit, and cannot be read.`);
}

function namesIn(entry: Entry, { outline }: Conversion): string[] {
  const { names, isCertain } = meantNames(entry, outline);
  if (!isCertain) throw new Refused(`${quoted(entry.key)} is not a whole list of names.`);
  // A comma inside brackets, as in Agent(a, b), does not end a name.
  const joined = names.join(",").match(/(?:[^,(]|\([^)]*\)?)+/g) ?? [];
  return joined.filter((name) => !noToolWords.includes(name));
}

/** `Bash(git:*)` is Bash, for some uses only. */
function splitScope(name: string): { tool: string; isPartial: boolean } {
  const [, tool = name, scope = "*"] = /^([\w-]+)\s*\((.*?)\)?$/s.exec(name) ?? [];
  return { tool, isPartial: scope.trim() !== "*" };
}

/** Undefined where the target has no such tool, or would take the name for something wider. */
function translated(name: string, conversion: Conversion): string | undefined {
  const { source, target, tools, isSameHost, targetHabits } = conversion;
  const chosen = tools.get(name);
  if (chosen !== undefined) return chosen;
  const lower = name.toLowerCase();
  if (piTools.includes(lower)) return lower;
  if (!source) return claudeTools.get(lower);
  if (isSameHost) return name;
  // On such a host the choice of extensions decides on their tools, whatever the list names.
  if (
    conversion.sourceHabits.extensionToolsOffBy &&
    narrowsExtensionTools(conversion.outline, conversion.sourceHabits)
  )
    return undefined;
  if (targetHabits.extensionToolsOffBy || isSelector(name, target) || !/^\w[\w-]*$/.test(name))
    return undefined;
  // An extension's tool keeps its name. One of the source host's own goes away with that host.
  return knownSpelling(name, source) && !knownTools(target).includes(name) ? undefined : name;
}

function allowedBy(names: string[], conversion: Conversion): string[] {
  const items = names.map((name) => {
    const { tool, isPartial } = splitScope(name);
    return { name, isPartial, tool: translated(tool, conversion) };
  });
  const allowed = new Set(items.flatMap(({ tool, isPartial }) => (isPartial ? [] : (tool ?? []))));
  const partial = items.find(({ tool }) => tool !== undefined && !allowed.has(tool));
  if (partial) throw new Refused(partly(partial.name, conversion));
  const missing = [...new Set(items.filter(({ tool }) => tool === undefined).map(({ name }) => name))];
  if (missing.length > 0)
    conversion.lost.push(`Tools without an equivalent (see --tool): ${missing.map(quoted).join(", ")}.`);
  return [...allowed];
}

function deniedBy(name: string, allowed: string[] | null, conversion: Conversion): string[] {
  const { tool, isPartial } = splitScope(name);
  // An MCP server keeps its tools' names in Pi, so a role without a list would get them back.
  const isGoneAnyway = !conversion.source && !/^mcp__|\*/.test(tool);
  const denied = translated(tool, conversion) ?? (isGoneAnyway ? undefined : tool);
  if (denied === undefined) {
    conversion.lost.push(`The denial of ${quoted(name)} names no tool of the target.`);
    return [];
  }
  const isPattern = denied.includes("*") || (denied.startsWith("mcp__") && denied.split("__").length < 3);
  const reaches = (each: string): boolean =>
    isPattern ? each.startsWith(denied.replace(/\*.*/, "")) : each === denied;
  if ((isPartial || isPattern) && (allowed?.some(reaches) ?? true))
    throw new Refused(partly(name, conversion));
  return [denied.startsWith("mcp__") ? denied.replace(/\W/g, "_") : denied];
}

function partly(name: string, { target }: Conversion): string {
  return `${target.id} takes whole tools by name, so it cannot express ${quoted(name)}.`;
}
