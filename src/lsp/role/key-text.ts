import { publishedSchema } from "../../formats/published-schemas.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import { expectation } from "../../roles/dialects/values.ts";

/** What the hosts' schemas say of a key, as Markdown. Empty where none of them knows it. */
export function keyText(key: string, readers: Reader[]): string {
  return readers
    .flatMap((reader) => {
      const rule = reader.keys.get(key);
      if (!rule) return [];
      const sentences = [
        `**${reader.id}**:`,
        publishedSchema(reader.dialect).properties?.[key]?.description,
        ["flag", "choice", "integer"].includes(rule.type) && `It takes ${expectation(rule)}.`,
        rule.default !== undefined && `Default: \`${rule.default}\`.`,
        reader.required.includes(key) && "Required.",
      ];
      return [sentences.filter(Boolean).join(" ")];
    })
    .join("\n\n");
}
