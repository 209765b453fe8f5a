import { parentModelWord } from "../../../../spec/dialects/parts/conversion.ts";
import type { LearntReading } from "../../../../spec/generated/host-description.ts";
import { piDefaultTools, piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import type { ChildGets } from "../judge-role.ts";
import { outcomeOf } from "../learnt/outcomes.ts";
import { type Prediction, predict } from "../learnt/predict.ts";
import { editingTools } from "../limits.ts";
import { meantText } from "../meaning.ts";
import { meantModel } from "../meant-role.ts";
import { outlineOf } from "../outline.ts";
import { effectiveTools, matchedTools, splitNames } from "./lists.ts";
import { habitsOf, type Reader } from "./reader.ts";
import { isSilentWhenIncomplete, namePrefix, type Placement, type Refusal, refusalsOf } from "./refusals.ts";
import type { Frontmatter } from "./syntaxes/syntax.ts";
import { flagValue, isValidValue } from "./values.ts";
import { withinLimits } from "./yaml.ts";

/** What one host makes of one file. It loads the role only where `refusals` is empty. */
export interface Reading {
  name: string;
  description: string | null;
  /** Null where the host applies no limit. */
  tools: string[] | null;
  isHidden: boolean;
  refusals: Refusal[];
  /** Undefined where the host sees none. */
  frontmatter?: Frontmatter;
  /** On a learnt host. `tools` are then those of Pi's that the child gets, or null where they are unknown. */
  learnt?: Prediction;
}

/** Throws a `LimitError` for text past rolecall's limits. */
export function readRole(text: string, reader: Reader, placement: Placement): Reading {
  if (reader.learnt) return learntReading(text, placement, reader.learnt);
  const frontmatter = reader.syntax.read(text);
  const fields = frontmatter?.fields ?? new Map<string, unknown>();
  const { hiddenBy, trimsName } = reader.parser;
  const textOf = (key: string): string | undefined => {
    const value = fields.get(key);
    return typeof value === "string" ? value : undefined;
  };
  const declared = trimsName ? textOf("name")?.trim() || undefined : textOf("name");
  const name = (namePrefix(fields, reader) ?? "") + (declared ?? placement.stem);
  return {
    name,
    description: textOf("description") ?? null,
    tools: effectiveTools(fields.get("tools"), reader),
    isHidden:
      hiddenBy !== undefined && flagValue(hiddenBy.key, fields.get(hiddenBy.key), reader) === hiddenBy.value,
    refusals: frontmatter
      ? refusalsOf(frontmatter, name, reader, placement)
      : withoutFrontmatter(reader, placement),
    frontmatter,
  };
}

/** The same outside any pack. Undefined for such text. */
export function readingOf(text: string, reader: Reader, stem: string): Reading | undefined {
  return withinLimits(() => {
    // The outline has limits of its own.
    outlineOf(text);
    return readRole(text, reader, { stem, isInPack: false });
  });
}

/** The values are those that the author meant, as a launch does not show how the host spells them. */
function learntReading(text: string, { stem }: Placement, learnt: LearntReading): Reading {
  const outline = outlineOf(text);
  const prediction = predict(text, outline, stem, learnt);
  const fields = new Map(outline?.entries.map((entry) => [entry.key, meantText(entry, outline)]));
  return {
    name: prediction.name,
    description: fields.get("description") ?? null,
    tools: (prediction.unlearnt.length === 0 && prediction.tools) || null,
    isHidden: false,
    refusals: prediction.refused.map(({ form, words }) => ({
      code: form?.code ?? "invalid-value",
      cause: `The role has ${words}.`,
      isSilent: !form || outcomeOf(form, learnt)?.refused !== "every-role",
    })),
    frontmatter: outline && { block: outline.block, fields, body: text.slice(outline.closing?.end) },
    learnt: prediction,
  };
}

/** The forms that leave it unknown what the host makes of the file. */
export function unlearntForms({ learnt, refusals }: Reading): string[] {
  return refusals.length > 0 ? [] : [...new Set(learnt?.unlearnt.map(({ words }) => words))];
}

/** The tools that the host takes away from the role. */
export function deniedTools({ frontmatter }: Reading, reader: Reader): string[] {
  const { denyKey, deniesHostToolsOnly } = reader.tools;
  const declared = (denyKey && splitNames(frontmatter?.fields.get(denyKey), reader)) || [];
  return declared.filter((name) => !(deniesHostToolsOnly && piTools.includes(name)));
}

/** The tools that the host adds to a list for the role's memory: those to write, if the role has one of them. */
export function memoryTools(reading: Reading, reader: Reader): string[] {
  const key = habitsOf(reader).memoryKey;
  const { tools, frontmatter } = reading;
  if (!key || !tools || !isValidValue(key, frontmatter?.fields.get(key), reader)) return [];
  const denied = deniedTools(reading, reader);
  const writes = editingTools.some((tool) => tools.includes(tool) && !denied.includes(tool));
  return ["read", ...(writes ? editingTools : [])].filter((tool) => ![...tools, ...denied].includes(tool));
}

/** What the child can call, as far as the file decides it. Pi's own tools stand for no limit. */
export function givenTools(reading: Reading, reader: Reader): string[] {
  if (reading.refusals.length > 0) return [];
  const denied = deniedTools(reading, reader);
  const named = (reading.tools ?? piTools).flatMap((name) => [name, ...matchedTools(name, reader)]);
  return [...named, ...memoryTools(reading, reader)].filter((tool) => !denied.includes(tool));
}

/** One of Pi's tools that a child gets only from a list, and this role has none. */
export function isOff(tool: string, { tools }: Reading, reader: Reader, defaults = piDefaultTools): boolean {
  const usual = reader.tools.wildcardTools ?? defaults;
  return tools === null && piTools.includes(tool) && !usual.includes(tool);
}

/** Undefined where a learnt host's samples do not tell. */
export function modelledTools(reading: Reading, reader: Reader, defaults?: string[]): string[] | undefined {
  if (reading.learnt && !reading.tools) return undefined;
  const isMiscased = (name: string): boolean =>
    !piTools.includes(name) && piTools.includes(name.toLowerCase());
  return givenTools(reading, reader).filter(
    (tool) => !isMiscased(tool) && !isOff(tool, reading, reader, defaults),
  );
}

/** What the judge compares with the role, where no child is launched. */
export function modelledChild(reading: Reading, reader: Reader): ChildGets {
  const names = (...keys: string[]): string[] =>
    keys.flatMap((key) => splitNames(readValue(key, reading, reader), reader) ?? []);
  const { models, thinking } = meantModel(names("model"), names("thinking"));
  return {
    tools: modelledTools(reading, reader),
    model: models[0] ?? parentModelWord,
    thinking: thinking[0]?.toLowerCase() ?? parentModelWord,
    skills: reading.learnt ? undefined : names("skills", "skill"),
  };
}

/** Undefined for a key that the host does not know. */
export function readValue(key: string, { frontmatter }: Reading, { keys }: Reader): unknown {
  return keys.has(key) ? frontmatter?.fields.get(key) : undefined;
}

function withoutFrontmatter(reader: Reader, placement: Placement): Refusal[] {
  if (!reader.refuses.needsFrontmatter && reader.required.length === 0) return [];
  return [
    {
      code: "frontmatter-missing",
      cause: "The file has no frontmatter.",
      isSilent: isSilentWhenIncomplete(reader, placement),
    },
  ];
}

/** A silent refusal comes first in every host, so the host then reports nothing at all. */
export function isReported({ refusals }: Reading): boolean {
  return refusals.length > 0 && !refusals.some(({ isSilent }) => isSilent);
}
