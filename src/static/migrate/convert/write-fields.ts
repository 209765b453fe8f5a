import { isDeepStrictEqual } from "node:util";
import { quoted } from "../../../base/phrases.ts";
import { splitNames } from "../../roles/dialects/lists.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { isValidValue } from "../../roles/dialects/values.ts";
import { readYaml } from "../../roles/dialects/yaml.ts";
import { oneLine } from "../../roles/meaning.ts";
import { listForms, textForms } from "../../roles/rewrite.ts";
import { type FieldValue, Refused } from "./conversion.ts";

/** The frontmatter, in the order of the target's schema. */
export function frontmatterFor(fields: Map<string, FieldValue>, target: Reader): string {
  const lines = [...target.keys.keys()].flatMap((key) => {
    const value = fields.get(key);
    return value === undefined ? [] : [entryFor(key, value, target)];
  });
  return `---\n${lines.join("\n")}\n---\n`;
}

/** The plainest form that the target reads back as this value; where there is a choice, one that is YAML too. */
function entryFor(key: string, value: FieldValue, target: Reader): string {
  if (typeof value === "object" && "written" in value) return value.written.replace(/\r\n?/g, "\n");
  const isText = target.keys.get(key)?.type === "text";
  const readsBack = (entry: string): boolean => {
    const read = target.syntax.read(`---\n${entry}\n---\n`)?.fields.get(key);
    if (typeof value !== "string")
      return isDeepStrictEqual(splitNames(read, target), value) && isValidValue(key, read, target);
    return (isText ? read : String(read)) === oneLine(value);
  };
  const entries = (typeof value === "string" ? textForms(value) : listForms(value))
    .map((form) => `${key}:${/^(\n|$)/.test(form) ? "" : " "}${form}`)
    .filter(readsBack);
  const entry = entries.find((each) => !readYaml(each).error) ?? entries[0];
  if (entry === undefined) throw new Refused(`${target.id} has no way to write its ${quoted(key)}.`);
  return entry;
}
