import { allowListKeys, denyListKeys, piTools } from "../../spec/profiles/catalog/vocabulary.ts";
import type { Finding } from "../diagnostics/finding.ts";
import { listed, quoted } from "../phrases.ts";
import { bare, closestWord } from "../suggest.ts";
import { isEveryToolWord } from "./dialects/lists.ts";
import { deniedTools } from "./dialects/read-role.ts";
import { isWritten } from "./key-findings.ts";
import { meantNames } from "./meaning.ts";
import type { Entry } from "./outline.ts";
import { listForms, rewrites } from "./rewrite.ts";
import { everyTool, knownSpelling, type Subject } from "./subject.ts";

/** Which sort of tool list a key evidently holds, even where it is misspelt. */
export function limitKindOf(key: string): "allow" | "deny" | undefined {
  const limitKey = closestWord(key, [...allowListKeys, ...denyListKeys]);
  if (limitKey === undefined || (limitKey === "tool" && bare(key) !== limitKey)) return undefined;
  return allowListKeys.includes(limitKey) ? "allow" : "deny";
}

/** A tool limit under a key that this host does not read. Undefined where nothing is lost by it. */
export function misplacedLimit(entry: Entry, subject: Subject): Finding | undefined {
  const kind = limitKindOf(entry.key);
  if (kind === undefined) return undefined;
  const { names, isCertain } = meantNames(entry, subject.outline);
  const isAllowList = kind === "allow";
  const effect = isAllowList ? widening(names, subject) : survival(names, subject);
  if (!effect) return undefined;
  const { denyKey, deniesHostToolsOnly } = subject.reader.tools;
  const rightKey = isAllowList ? "tools" : deniesHostToolsOnly ? undefined : denyKey;
  const canRename = rightKey !== undefined && !isWritten(rightKey, subject);
  return {
    code: "tools-limit-ignored",
    key: canRename ? rightKey : entry.key,
    ...entry.keySpan,
    cause: `${quoted(entry.key)} is not a known key.`,
    effect,
    hint: rightKey ? `Put the names under "${rightKey}".` : 'List the tools that it may use under "tools".',
    repairs:
      canRename && isCertain
        ? rewrites(entry, subject.outline, listForms(recased(names, subject)), rightKey)
        : [],
  };
}

function widening(allowed: string[], { reading }: Subject): string | undefined {
  if (allowed.some(isEveryToolWord)) return undefined;
  if (reading.tools === null) return `run ${quoted(reading.name)} with ${everyTool}`;
  const meant = new Set(allowed.map((name) => name.toLowerCase()));
  const extra = reading.tools.filter((tool) => !meant.has(tool.toLowerCase()));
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
  return recased(denied, subject).filter((tool) => !removed.has(tool) && (given?.has(tool) ?? true));
}

/** The host's own deny list, read rightly, can still name tools that it does not take away. */
export function ignoredDenial(entry: Entry, names: string[], subject: Subject): Finding[] {
  const kept = survivors(names, subject);
  if (kept.length === 0) return [];
  const isOutOfReach =
    subject.reader.tools.deniesHostToolsOnly && kept.some((tool) => piTools.includes(tool));

  return [
    {
      code: "tools-limit-ignored",
      key: entry.key,
      ...entry.keySpan,
      cause: isOutOfReach
        ? `"${entry.key}" takes away only the host's own tools.`
        : "Tool names are case-sensitive.",
      effect: survival(names, subject),
      hint: 'List the tools that it may use under "tools".',
      repairs: isOutOfReach ? [] : rewrites(entry, subject.outline, listForms(recased(names, subject))),
    },
  ];
}

function recased(names: string[], { reader }: Subject): string[] {
  return names.map((name) => knownSpelling(name, reader) ?? name);
}
