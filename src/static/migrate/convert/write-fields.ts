import { isDeepStrictEqual } from "node:util";
import { quoted } from "../../../base/phrases.ts";
import { splitNames } from "../../roles/dialects/lists.ts";
import { type Reading, readRole } from "../../roles/dialects/read-role.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { isValidValue } from "../../roles/dialects/values.ts";
import { readYaml } from "../../roles/dialects/yaml.ts";
import { oneLine } from "../../roles/meaning.ts";
import { entryText, listForms, textForms } from "../../roles/rewrite.ts";
import { type Conversion, Refused } from "./conversion.ts";
import { hasJust } from "./tool-limit.ts";

/** The frontmatter, in the order of the target's schema. Each value is in the plainest form that the target reads back. */
export function frontmatterFor({ fields, target, stem, lost }: Conversion): string {
  const lines = [...target.keys.keys()].flatMap((key) => {
    const value = fields.get(key === target.toolsKey ? "tools" : key);
    if (value === undefined) return [];
    if (typeof value === "object" && "written" in value) return value.written.replace(/\r\n?/g, "\n");
    const entries = (typeof value === "string" ? textForms(value) : listForms(value))
      .map((form) => entryText(key, form))
      .filter((entry) => {
        const reading = readRole(`---\n${entry}\n---\nA prompt.\n`, target, { stem, isInPack: false });
        return readsBack(key, value, reading, target);
      });
    // Where there is a choice, one that is YAML too.
    const entry = entries.find((each) => !readYaml(each).error) ?? entries[0];
    if (entry !== undefined) return entry;
    if (!target.learnt) throw new Refused(`${target.id} has no way to write its ${quoted(key)}.`);
    const cause = `${target.id} was not seen to take its ${quoted(key)} in any form`;
    if (["name", "description", target.toolsKey].includes(key)) throw new Refused(`${cause}.`);
    lost.push(`${cause}, so it is left out.`);
    return [];
  });
  return `---\n${lines.join("\n")}\n---\n`;
}

function readsBack(key: string, value: string | string[], reading: Reading, target: Reader): boolean {
  const { frontmatter, learnt } = reading;
  const read = frontmatter?.fields.get(key);
  if (learnt && [...learnt.refused, ...learnt.unlearnt].some(({ entry }) => entry)) return false;
  if (typeof value === "string")
    return (
      !learnt?.misreadBy && (target.keys.get(key)?.type === "text" ? read : String(read)) === oneLine(value)
    );
  // The other keys of this sample are missing, which is no fault of the list.
  if (learnt)
    return hasJust(
      { allowed: value, denied: [] },
      { ...reading, tools: learnt.tools ?? null, refusals: [] },
      target,
    );
  return isDeepStrictEqual(splitNames(read, target), value) && isValidValue(key, read, target);
}
