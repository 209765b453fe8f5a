// Takes a file apart into the forms that learning tries.
import type { LearntReading } from "../../../../spec/generated/host-description.ts";
import { coreKeys } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { type Span, wholeFile } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { readYaml } from "../dialects/yaml.ts";
import { limitIn, unreadLimits } from "../limits.ts";
import { meantText, writtenValue, yamlValue } from "../meaning.ts";
import { type Entry, type Outline, valueSpan } from "../outline.ts";
import * as forms from "./forms.ts";
import { hasNoEffect } from "./outcomes.ts";

/** One form at one place. Without `form`, it is one that learning has no sample of. */
export interface Use extends Span {
  words: string;
  form?: forms.Form;
  entry?: Entry;
}

export function use(form: forms.Form | string, place: Entry | Span): Use {
  const entry = "keySpan" in place ? place : undefined;
  const { start, end } = entry ? valueSpan(entry) : place;
  return typeof form === "string"
    ? { words: form, start, end, entry }
    : { words: form.id, form, start, end, entry };
}

export function formOf(
  entry: Entry,
  outline: Outline,
  among: forms.ValueForm[],
): forms.ValueForm | undefined {
  const written = writtenValue(entry, outline).replace(/(?<![ \t])[ \t]+$/gm, "");
  return among.find(({ pattern }) => pattern.test(written));
}

/** What no sample has and may change how the whole file is read, so that nothing can be said of the rest. */
export function obstacleIn(
  text: string,
  outline: Outline | undefined,
  learnt: LearntReading,
): Use | undefined {
  if (text.includes("\0")) return use("a file that is not UTF-8", wholeFile);
  if (text.trim() === "") return use("an empty file", wholeFile);
  if (text.length > forms.mostPromptLength) return use("so long a file", wholeFile);
  if (!outline)
    return /^\s*(name|description|tools):/.test(text) ? use("keys without fences", wholeFile) : undefined;
  const { opening, closing, entries, strays, block } = outline;
  if (!closing) return use("frontmatter that is not closed", opening);
  const fence = [opening, closing].find(({ start, end }) => !/^--- *$/.test(text.slice(start, end)));
  if (fence) return use("such a fence", fence);
  const lineEnds = new Set(text.slice(opening.end, closing.start).match(/\r\n?|\n/g));
  if (lineEnds.size > 1 || lineEnds.has("\r")) return use("such line ends", opening);
  const odd = entries.find(
    (entry) => !entry.isRegular || entries.find(({ key }) => key === entry.key) !== entry,
  );
  if (odd) return use(odd.isRegular ? "a key that is repeated" : "a key that is written so", odd.keySpan);
  const stray = strays.find(({ start, end }) => /^\W|:/.test(text.slice(start, end).replace(/\p{L}/gu, "a")));
  if (stray) return use("such a line", stray);
  const broken = entries.filter((entry) => yamlValue(entry, outline).error);
  const isSampled = (entry: Entry): boolean =>
    entry.key === learnt.toolsKey
      ? formOf(entry, outline, [...forms.wordForms, ...forms.listForms]) !== undefined
      : formOf(entry, outline, forms.descriptionForms)?.code === "yaml-syntax";
  const unsampled = broken.find((entry) => !isSampled(entry));
  if (unsampled) return use("such a value, which is not valid YAML", unsampled);
  const isUnexplained = broken.length + strays.length === 0 && readYaml(block).error;
  return isUnexplained ? use("frontmatter that is not valid YAML", opening) : undefined;
}

/** Every form but those of the name and of the tool limits, which say more than whether the role launches. */
export function usesIn(outline: Outline, learnt: LearntReading): Use[] {
  const { text, opening, closing = opening, entries, strays } = outline;
  const prompt = text.slice(closing.end);
  const absent = learnt.plainKeys.filter((key) => !entries.some((entry) => entry.key === key));
  return [
    ...forms.fileForms.filter(({ isIn }) => isIn(outline, prompt)).map((form) => use(form, opening)),
    ...absent.map((key) => use(forms.without(key), opening)),
    ...strays.map((stray) => use(forms.strayLine, stray)),
    ...unreadLimits(outline).map((limit) => use("a limit that is not a key of its own", limit)),
    ...entries.flatMap((entry) => [
      ...nestedKeys(entry, outline, learnt),
      ...ofEntry(entry, outline, learnt),
    ]),
  ];
}

export const nestableKeys = (toolsKey: string): string[] => [...new Set([...coreKeys, toolsKey])];

function nestedKeys(entry: Entry, outline: Outline, { toolsKey }: LearntReading): Use[] {
  const keys = writtenValue(entry, outline).match(/(?<=\n[ \t]+)[\w-]+(?=:)/g);
  return nestableKeys(toolsKey)
    .filter((key) => keys?.includes(key))
    .map((key) => use(forms.nestedKey(key), entry));
}

function ofEntry(entry: Entry, outline: Outline, learnt: LearntReading): Use[] {
  const { key } = entry;
  if (key === "name" || key === learnt.toolsKey || limitIn(entry, outline)) return [];
  const unknown = use(`such a value of ${quoted(key)}`, entry);
  if (key === "description") {
    const form = formOf(entry, outline, forms.descriptionForms);
    const { length } = meantText(entry, outline) ?? "";
    // YAML takes some plain words for a number or a flag, and a host may then find no description.
    const isTyped = /^(number|boolean)$/.test(typeof yamlValue(entry, outline).value);
    if (!form || isTyped || length > forms.mostDescriptionLength) return [unknown];
    return [use(form, entry), ...(length > 100 ? [use(forms.longDescription, entry)] : [])];
  }
  const spelling = formOf(entry, outline, forms.strangeValueForms);
  if (!learnt.keys.includes(key)) {
    const atKey = (form: forms.Form | string): Use => ({ ...use(form, entry), ...entry.keySpan });
    if (!hasNoEffect(forms.strangeKey, learnt)) return [atKey(forms.strangeKey)];
    if (!/^[A-Za-z][\w-]*$/.test(key)) return [atKey("such a key")];
    const shapes = forms.strangeKeyShapes.filter(({ pattern }) => pattern.test(key));
    return [...shapes.map(atKey), spelling ? use(spelling, entry) : unknown];
  }
  const written = writtenValue(entry, outline).trimEnd();
  const exact = forms.line(key, written);
  if (Object.hasOwn(learnt.forms, exact.id)) return [use(exact, entry)];
  const ofModel = key === "model" && formOf(entry, outline, forms.modelForms);
  const asAny = (form: forms.Form): Use => ({ ...unknown, form });
  if (ofModel) return [ofModel.isBroad ? asAny(ofModel) : use(ofModel, entry)];
  if (/^\d+(\.\d+)?$/.test(written)) return [asAny(forms.anyNumber(key))];
  // One value that mattered shows that the host tells them apart.
  const hasMattered = Object.keys(learnt.forms).some(
    (id) => id.startsWith(`${key}: `) && !hasNoEffect({ id }, learnt),
  );
  if (hasMattered || !spelling || /^(true|false|yes|no|on|off)$/i.test(written)) return [unknown];
  const isPlain = spelling.pattern.test("plain");
  return [asAny(forms.anyText(key)), ...(isPlain ? [] : [use({ ...spelling, isBroad: true }, entry)])];
}
