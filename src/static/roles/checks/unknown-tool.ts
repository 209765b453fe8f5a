import { settingsFileName } from "../../../../spec/check-constants.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { isEveryToolWord } from "../dialects/lists.ts";
import { habitsOf, type Reader } from "../dialects/reader.ts";
import { hostValue, type KeyOnHost } from "../file-on-host.ts";
import { negatedTool, withheldBy } from "../limits.ts";
import { guessedTool, knownSpelling, nameSpan, saysNoTools, strangeToolNames } from "../tool-names.ts";
import { notInstalled } from "./not-checked.ts";

/** Finding a name's place takes a search of the whole list, so further unknown names are only counted. */
const mostShown = 100;

export function unknownTool(onHost: KeyOnHost): Finding[] {
  const { entry, list, outline, role, reader, reading, context } = onHost;
  if (saysNoTools(list?.names)) return [];
  const isExtensionPath = (name: string): boolean =>
    habitsOf(reader).extensionPathKeys !== undefined && /\/|\.[jt]s$/.test(name);
  const unknown = strangeToolNames(onHost).filter(
    (name) =>
      !knownSpelling(name, reader) &&
      !isEveryToolWord(name) &&
      !isExtensionPath(name) &&
      !isProvided(name, onHost),
  );
  const otherLimits = role.limits.filter((limit) => limit.entry?.key !== entry.key);
  return unknown.slice(0, mostShown).map((name, index) => {
    const further = index === mostShown - 1 ? unknown.length - mostShown : 0;
    const place = { code: "unknown-tool", key: entry.key, ...nameSpan(name, entry, outline.text) } as const;
    if (reader.tools.withheldTools?.includes(name)) {
      const cause = `This host gives ${quoted(name)} to no child.`;
      return { ...place, cause, effect: `never give it to ${quoted(reading.name)}`, hint: "Remove it." };
    }
    const failure = failureWithoutTool(reader);
    const outcome = failure
      ? `${failure} ${quoted(reading.name)}`
      : `start ${quoted(reading.name)} without it`;
    // Such a host hands the list to Pi, and some add plain names of their own.
    const { takesPatterns, passedToPi } = reader.tools;
    const isSigned = (each: string): boolean => /^[+-]/.test(each);
    if (takesPatterns && isSigned(name) && !(passedToPi && list?.names.every(isSigned)))
      return {
        ...place,
        severity: passedToPi ? "error" : "warning",
        stopsRole: true,
        cause: `Pi refuses a name with a sign, such as ${quoted(name)}, beside plain ones.`,
        effect: `${passedToPi ? "" : "probably "}fail to run ${quoted(reading.name)}`,
        hint: "List only the tools that it may use, without signs.",
      };
    const negated = negatedTool(name);
    if (negated) {
      const cause = `${quoted(name)} does not take ${quoted(negated)} away: it is read as the name of a tool.`;
      const hint = "Remove it. A tool that is not listed is withheld.";
      return { ...place, cause, effect: outcome, hint, ...(failure && { severity: "error" }) };
    }
    const isAdded = context.surroundings?.extensionTools().includes(name);
    const guess = isAdded ? undefined : guessedTool(name, reader);
    const closest = guess !== undefined && withheldBy(otherLimits, [guess]).size === 0 ? guess : undefined;
    // Another agent's name, or a slip, is unlikely to be that of an extension's tool.
    const isStrange = guess !== undefined || /^[A-Z]|[\s(]/.test(name);
    const gap = notInstalled(context.surroundings);
    if (gap && !isStrange) return { ...place, ...gap };
    return {
      ...place,
      cause: `No known tool is named ${quoted(name)}.${further > 0 ? ` Further unknown names: ${further}.` : ""}`,
      effect: `${outcome}, unless an extension${habitsOf(reader).needsToolsInForeground ? " that the role itself names" : ""} adds it`,
      ...(!closest && Boolean(gap ?? context.surroundings?.extensions().length) && { severity: "info" }),
      stopsRole: failure !== undefined && isStrange,
      hint: closest
        ? `Did you mean "${closest}"?`
        : `If an extension adds it, list it under "tools" in ${settingsFileName}.`,
    };
  });
}

/** By the role's own pack. On some hosts the role must also name an extension. */
function isProvided(name: string, onHost: KeyOnHost): boolean {
  const { needsToolsInForeground, extensionPathKeys = [] } = habitsOf(onHost.reader);
  const isLoaded = !needsToolsInForeground || extensionPathKeys.some((key) => hostValue(key, onHost));
  return isLoaded && (onHost.context.shipped?.tools().includes(name) ?? false);
}

/** What the host does with a role that lists a tool which is not there. Undefined where it only leaves the tool out. */
export function failureWithoutTool(reader: Reader): string | undefined {
  if (reader.tools.needsListedTools) return "fail to run";
  return habitsOf(reader).needsToolsInForeground ? "fail a foreground run of" : undefined;
}
