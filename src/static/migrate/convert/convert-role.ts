import { quoted } from "../../../base/phrases.ts";
import { givenTools, readRole, unlearntForms } from "../../roles/dialects/read-role.ts";
import { namePrefix } from "../../roles/dialects/refusals.ts";
import { saysOff, saysReadOnly } from "../../roles/limits.ts";
import { limitKindOf, meantText, oneLine } from "../../roles/meaning.ts";
import { type Outline, outlineOf } from "../../roles/outline.ts";
import { guardIn, heldBack } from "../../roles/widening.ts";
import { type Conversion, Refused, type Route } from "./conversion.ts";
import { settleDelegation, withoutForbiddenDelegation } from "./delegation.ts";
import { withUsualKey } from "./learnt.ts";
import { carryModel, modelKeys } from "./model.ts";
import { carrySettings } from "./settings.ts";
import { hasJust, meantLimit, type ToolLimit } from "./tool-limit.ts";
import { frontmatterFor } from "./write-fields.ts";
import { writeLimit } from "./write-limit.ts";

export interface ConvertedRole {
  text: string;
  name: string;
  tools: string[] | null;
  lost: string[];
}

/** Throws `Refused`, or a `LimitError` for text past rolecall's limits. */
export function convertRole(text: string, stem: string, route: Route): ConvertedRole {
  const { source, target } = route;
  const written = outlineOf(text);
  if (!written) throw new Refused("It has no frontmatter, so it is no role.");
  if (!written.closing) throw new Refused("Its frontmatter has no closing --- line.");
  const outline = source?.learnt ? withUsualKey(written, stem, source) : written;
  const isSameHost = source?.host.name === target.host.name && !source.learnt && !target.learnt;
  const conversion: Conversion = { ...route, outline, stem, isSameHost, fields: new Map(), lost: [] };
  const { fields, lost } = conversion;

  const limit = writeLimit(withoutForbiddenDelegation(meantLimit(conversion), conversion), conversion);
  const used = carryIdentity(conversion);
  const rest = outline.entries.filter(
    (entry) => !used.includes(entry.key) && !limitKindOf(entry.key) && !saysReadOnly(entry, outline),
  );
  for (const entry of rest) if (modelKeys.includes(entry.key)) carryModel(entry, conversion);
  carrySettings(
    rest.filter(({ key }) => !modelKeys.includes(key)),
    conversion,
  );
  settleDelegation(limit, conversion);
  for (const key of target.required)
    if (!fields.has(key) && target.keys.get(key)?.type === "names") fields.set(key, []);
  lost.push(...looseText(outline));

  const body = text.slice(written.closing.end).replace(/\r\n?/g, "\n").replace(/^\n/, "");
  const converted = frontmatterFor(conversion) + body;
  return { text: converted, ...verified(converted, limit, conversion), lost: [...new Set(lost)] };
}

/** Returns the keys that it read. */
function carryIdentity({ outline, source, target, stem, isSameHost, fields, lost }: Conversion): string[] {
  const textOf = (key: string): string => {
    const [entry, ...repeats] = outline.entries.filter((each) => each.key === key);
    if (repeats.length > 0)
      lost.push(`The key ${quoted(key)} is repeated, and only its first value is kept.`);
    return oneLine((entry && meantText(entry, outline)) ?? "");
  };
  const prefixKey = isSameHost ? undefined : source?.parser.namePrefixKey;
  const prefix = source && prefixKey && namePrefix(new Map([[prefixKey, textOf(prefixKey)]]), source);
  const name = (prefix || "") + (textOf("name") || stem);
  fields.set("name", name);
  const description = textOf("description");
  if (description !== "") fields.set("description", description);
  else if (target.required.includes("description")) {
    fields.set("description", name);
    lost.push(`It has no description, which ${target.id} needs, so its name stands in.`);
  }
  return ["name", "description", ...(prefixKey ? [prefixKey] : [])];
}

function looseText({ text, opening, lines, strays }: Outline): string[] {
  const comments = lines.filter((line) => line.text.startsWith("#"));
  return [{ start: 0, end: opening.start }, ...strays, ...comments]
    .map(({ start, end }) => text.slice(start, end).trim())
    .filter(Boolean)
    .map((line) => `The text ${quoted(line)} belongs to no key.`);
}

/** Nothing is trusted: the result is read as the target will read it. */
function verified(
  text: string,
  limit: ToolLimit,
  { source, target, outline, stem, isSameHost }: Conversion,
): Pick<ConvertedRole, "name" | "tools"> {
  const placement = { stem, isInPack: false };
  const reading = readRole(text, target, placement);
  const [refusal] = reading.refusals;
  if (refusal) throw new Refused(`${target.id} would refuse the result. ${refusal.cause}`);
  const off = reading.isHidden ? undefined : outline.entries.find((entry) => saysOff(entry, outline));
  if (off) throw new Refused(`${quoted(off.key)} turns it off, and ${target.id} would offer the result.`);
  const [unlearnt] = unlearntForms(reading);
  if (unlearnt)
    throw new Refused(
      `The result would have ${unlearnt}, and what ${target.id} makes of that was not learnt.`,
    );
  // The lists were carried over name by name, with the user's own replacements.
  const isKept = (key: string): boolean =>
    limitKindOf(key) === "allow" || (isSameHost && target.keys.has(key));
  const isGuard = (key: string): boolean =>
    outline.entries.some((entry) => entry.key === key && guardIn(entry, outline));
  const [held] = [
    ...heldBack(outline, givenTools(reading, target), isKept),
    // Without a list, a guard may also be about an extension's tool.
    ...heldBack(outline, reading.tools ? [] : null, (key) => isKept(key) || !isGuard(key)),
  ];
  if (held) throw new Refused(`${quoted(held.by)} limits its tools in a way that ${target.id} cannot.`);
  // The source host may see a list where a person would not, such as inside another value.
  const isUnseen =
    source !== undefined &&
    !source.learnt &&
    !outline.entries.some(({ key }) => key === "tools") &&
    readRole(outline.text, source, placement).tools !== null;
  if (isUnseen || !hasJust(limit, reading, target))
    throw new Refused(`${target.id} would not give it exactly the tools that it has now.`);
  return { name: reading.name, tools: reading.tools };
}
