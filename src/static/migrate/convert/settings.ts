import { equivalentKeys, type Setting } from "../../../../spec/dialects/parts/conversion.ts";
import { quoted } from "../../../base/phrases.ts";
import { isValidValue } from "../../roles/dialects/values.ts";
import { meantNames, meantText } from "../../roles/meaning.ts";
import type { Entry } from "../../roles/outline.ts";
import type { Conversion } from "./conversion.ts";

type Spellings = Record<string, Record<string, string>>;

const settings = Object.entries(equivalentKeys) as [Setting, Spellings][];

/** Carries over the keys that are not the role's identity, tools or model. */
export function carrySettings(entries: Entry[], conversion: Conversion): void {
  const { outline, target, sourceHabits, targetHabits, isSameHost, fields, lost } = conversion;
  const stated = new Set<Setting>();
  for (const entry of entries) {
    const { key } = entry;
    const [setting, spellings] = settings.find(([, each]) => Object.hasOwn(each, key)) ?? [];
    const type = isSameHost ? target.keys.get(key)?.type : undefined;
    if (type === "structure") {
      fields.set(key, { written: outline.text.slice(entry.keySpan.start, entry.end) });
    } else if (type || spellings) {
      const isCarried = carry(entry, type || !spellings ? { [key]: {} } : spellings, conversion);
      if (setting && isCarried) stated.add(setting);
      // What the target does anyway is not lost.
      const implied = setting && targetHabits.implied?.[setting];
      const isImplied = implied !== undefined && implied === meantText(entry, outline);
      if (!isCarried && !isImplied) lost.push(`The key ${quoted(key)} has no equivalent with that value.`);
    } else if (target.keys.has(key)) {
      const reason = targetHabits.idleKeys?.includes(key)
        ? "parses it and does not act on it"
        : "may mean something else by it";
      lost.push(`The key ${quoted(key)} is left out, as ${target.id} ${reason}.`);
    } else {
      lost.push(`The key ${quoted(key)} has no equivalent.`);
    }
  }
  for (const [setting, spellings] of settings) {
    const implied = sourceHabits.implied?.[setting];
    if (implied !== undefined && !stated.has(setting) && implied !== targetHabits.implied?.[setting])
      write(implied, spellings, conversion);
  }
}

function carry(entry: Entry, spellings: Spellings, conversion: Conversion): boolean {
  const { outline, source, target, fields } = conversion;
  const text = meantText(entry, outline);
  const key = Object.keys(spellings).find((each) => target.keys.has(each));
  const type = key && target.keys.get(key)?.type;
  if (!key || fields.has(key)) return false;
  if (type !== "names" && type !== "structure") {
    const words = new Map(Object.entries(spellings[entry.key] ?? {}));
    return text !== undefined && text !== "" && write(words.get(text) ?? text, spellings, conversion);
  }
  const { names, isCertain } = meantNames(entry, outline);
  // Where a host takes true, false or names, the names of extensions mean something else.
  const isLoose = type === "structure" || source?.keys.get(entry.key)?.type === "structure";
  if (!isCertain || (isLoose && (key === "extensions" || text === "true" || text === "false"))) return false;
  if (!isValidValue(key, names, target)) return false;
  // An empty list is left out where the target would read it as an absent one.
  if (names.length > 0 || target.parser.emptyTools === "none") fields.set(key, names);
  return true;
}

function write(common: string, spellings: Spellings, { target, fields }: Conversion): boolean {
  const [key, words] = Object.entries(spellings).find(([each]) => target.keys.has(each)) ?? [];
  if (!key || !words) return false;
  const word = Object.keys(words).find((own) => words[own] === common) ?? common;
  const type = target.keys.get(key)?.type;
  const isLiteral = target.syntax.isTyped && type !== "text" && /^(true|false|0|[1-9]\d*)$/.test(word);
  if (!isValidValue(key, isLiteral ? JSON.parse(word) : word, target)) return false;
  fields.set(key, word);
  return true;
}
