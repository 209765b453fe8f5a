// What the author of a role file meant its child to get, whichever host the file was written for.
import { parentModelWord } from "../../../spec/dialects/parts/conversion.ts";
import { thinkingLevels } from "../../../spec/profiles/catalog/vocabulary.ts";
import { type Limit, limitsIn, type Stated } from "./limits.ts";
import { meantText } from "./meaning.ts";
import type { Entry, Outline } from "./outline.ts";

export interface MeantRole {
  name: string;
  limits: (Stated & Pick<Limit, "entry">)[];
  /** Any of these will do. None where the role leaves the choice to its parent or its user. */
  models: string[];
  /** For when none of those answers. */
  fallbackModels?: string[];
  /** Any of these will do. They are as written. */
  thinking: string[];
  skills: string[];
  /** The lines of its prompt, or those parts of them that a host leaves as they are. */
  lines: string[];
  /** It asks for notes that last from run to run. */
  hasMemory?: boolean;
  /** It asks for extensions, and so for their tools. */
  hasExtensions?: boolean;
}

/** Its limits have their places in the file. */
export interface StatedRole extends MeantRole {
  limits: Limit[];
}

const leftToOthers = [parentModelWord, "auto", "default"];
const isSwitch = (value: string): boolean => /^(true|false|none|all)$/i.test(value);
const isOn = (value: string): boolean => !/^(false|none|\[\s*\]|)$/i.test(value.trim());

const keysOfParts = {
  model: /models?$/,
  thinking: /^(thinking(level)?|(reasoning)?effort)$/,
  skills: /^skills?$/,
};

/** What a key is about, unless that is tools. */
export function partOf({ bareKey }: Entry): string | undefined {
  return Object.entries(keysOfParts).find(([, keys]) => keys.test(bareKey))?.[0];
}

/** All but the prompt. `stem` is the file's name without its ending. */
export function statedRole(outline: Outline | undefined, stem: string, toolsKey?: string): StatedRole {
  const values = (key: RegExp): string[] => meantValues(outline, key);
  const modelsUnder = (key: RegExp): string[] =>
    values(key).flatMap((value) => value.match(/[\w@][\w./:@-]+/g) ?? []);
  const first = modelsUnder(/^(?!.*fallback).*models?$/);
  const levels = values(/^thinking(level)?$/);
  return {
    name: values(/^name$/)[0] || stem,
    limits: outline ? limitsIn(outline, toolsKey) : [],
    ...meantModel(first, levels.length > 0 ? levels : values(keysOfParts.thinking)),
    fallbackModels: modelsUnder(/fallback.*models?$|^models?fallbacks?$/).map((name) =>
      name.replace(levelSuffix, ""),
    ),
    skills: values(keysOfParts.skills)
      .flatMap((value) => value.replace(/(^|\s)#.*/g, "").match(/[\w./~][\w./:*-]*/g) ?? [])
      .filter((name) => !isSwitch(name) && !name.includes("*")),
    lines: [],
    hasMemory: values(/^memory$/).some(isOn),
    hasExtensions: values(/^(inherit|subagentonly)?extensions$/).some(isOn),
  };
}

export function meantRole(
  text: string,
  outline: Outline | undefined,
  stem: string,
  toolsKey?: string,
): MeantRole {
  const lines = text
    .slice(outline?.closing?.end ?? 0)
    .split(/[\r\n]+/)
    .flatMap(fixedParts);
  return { ...statedRole(outline, stem, toolsKey), lines };
}

/** A host may fill in what looks like a placeholder, and drop a comment or a condition. */
function fixedParts(line: string): string[] {
  if (/\{\{[#^]|\{%|<!--/.test(line)) return [];
  const parts = line.split(/\$?\{[^{}]*\}|<[^<>]*>|[$@]\S*|[{}<]/).map((part) => part.trim());
  return parts.filter((part) => part.length > (parts.length > 1 ? 11 : 0));
}

export const levelSuffix = new RegExp(`:(${thinkingLevels.join("|")})$`);

/** A level may also stand at the end of a model's name. */
export function meantModel(models: string[], levels: string[]): Pick<MeantRole, "models" | "thinking"> {
  const isLeft = models.some((name) => leftToOthers.includes(name) || name.startsWith("task:"));
  return {
    models: isLeft ? [] : models.map((name) => name.replace(levelSuffix, "")),
    thinking: [...models.flatMap((name) => levelSuffix.exec(name)?.[1] ?? []), ...levels]
      .map((level) => (/^(false|none)$/i.test(level) ? "off" : level))
      .filter((level) => ![...leftToOthers, "true", ""].includes(level)),
  };
}

/** The value of each key that matches in lower case and without separators. A list or a map comes as written. */
export function meantValues(outline: Outline | undefined, key: RegExp): string[] {
  return (
    outline?.entries
      .filter((entry) => key.test(entry.bareKey))
      .map((entry) => meantText(entry, outline) ?? outline.text.slice(entry.inlineStart, entry.end)) ?? []
  );
}
