// Converting from and to a learnt host, of which only the forms that were tried are known.
import type { LearntReading } from "../../../../spec/generated/host-description.ts";
import { piTools, writingTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { quoted } from "../../../base/phrases.ts";
import { type Reading, readRole } from "../../roles/dialects/read-role.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { readYaml } from "../../roles/dialects/yaml.ts";
import { isSameSet } from "../../roles/learnt/outcomes.ts";
import { oneLine } from "../../roles/meaning.ts";
import { type Outline, outlineOf } from "../../roles/outline.ts";
import { applyEdit, listForms, textForms } from "../../roles/rewrite.ts";
import { type Conversion, Refused } from "./conversion.ts";

/** The role with its limit under `tools`: the host's own list, or the narrow set that it gives a role without one. */
export function withUsualKey(
  outline: Outline,
  stem: string,
  source: Reader,
  { toolsKey }: LearntReading,
): Outline {
  const { text, entries, opening } = outline;
  const { learnt } = readRole(text, source, { stem, isInPack: false });
  const own = learnt?.unlearnt.find(({ entry }) => entry && !source.keys.has(entry.key))?.entry;
  if (own)
    throw new Refused(
      `What ${source.id} makes of ${quoted(own.key)} was not learnt, and it may limit tools.`,
    );
  const list = entries.find(({ key }) => key === toolsKey);
  if (list) return outlineOf(applyEdit(text, { ...list.keySpan, text: "tools" })) ?? outline;
  const usual = learnt?.tools;
  if (!usual) throw new Refused(`Which tools ${source.id} gives it was not learnt.`);
  if (writingTools.every((tool) => usual.includes(tool))) return outline;
  return (
    outlineOf(applyEdit(text, { start: opening.end, end: opening.end, text: `\ntools: [${usual}]` })) ??
    outline
  );
}

/** Whether the child gets just these of Pi's tools. A launch of a sample says nothing of the others. */
export function givesExactly({ learnt }: Reading, allowed: string[]): boolean {
  return isSameSet(
    learnt?.tools,
    allowed.filter((tool) => piTools.includes(tool)),
  );
}

/** Each value in the plainest form whose sample launched as it was meant. */
export function learntFrontmatter(
  { fields, target, stem, lost }: Conversion,
  { toolsKey }: LearntReading,
): string {
  const lines = [...target.keys.keys()].flatMap((key) => {
    const value = fields.get(key === toolsKey ? "tools" : key);
    if (value === undefined || (typeof value === "object" && "written" in value)) return [];
    const works = (line: string): boolean => {
      const reading = readRole(`---\n${line}\n---\nA prompt.\n`, target, { stem, isInPack: false });
      const { refused = [], unlearnt = [] } = reading.learnt ?? {};
      if ([...refused, ...unlearnt].some(({ entry }) => entry)) return false;
      if (typeof value !== "string") return givesExactly(reading, value);
      return reading.frontmatter?.fields.get(key) === oneLine(value) && !reading.learnt?.misreadBy;
    };
    const written = (typeof value === "string" ? textForms(value) : listForms(value))
      .map((form) => `${key}:${/^(\n|$)/.test(form) ? "" : " "}${form}`)
      .filter(works);
    const line = written.find((each) => !readYaml(each).error) ?? written[0];
    if (line !== undefined) return [line];
    const cause = `${target.id} was not seen to take its ${quoted(key)} in any form`;
    if (["name", "description", toolsKey].includes(key)) throw new Refused(`${cause}.`);
    lost.push(`${cause}, so it is left out.`);
    return [];
  });
  return `---\n${lines.join("\n")}\n---\n`;
}
