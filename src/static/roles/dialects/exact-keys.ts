import type { Reader } from "./reader.ts";
import type { Refusal } from "./refusals.ts";
import type { Frontmatter } from "./syntaxes/syntax.ts";
import { isValidValue } from "./values.ts";

/** A host that reads lines can refuse every YAML form of a key that it would otherwise misread. */
export function exactKeyRefusals({ block, fields }: Frontmatter, reader: Reader): Refusal[] {
  const { exactKeys = [] } = reader.host;
  if (exactKeys.length === 0) return [];
  const declarations = block.split("\n").flatMap((line) => {
    const key = /^\s*["']?([\w-]+)["']?\s*:/.exec(line)?.[1];
    return key !== undefined && exactKeys.includes(key) ? [{ key, line }] : [];
  });
  return exactKeys.flatMap((key): Refusal[] => {
    const lines = declarations.filter((declaration) => declaration.key === key);
    const value = String(fields.get(key) ?? "");
    if (lines.length === 0) return [];
    if (lines.some(({ line }) => !line.startsWith(`${key}:`))) {
      const hint = "If that line is part of another value, reword it.";
      return [
        { code: "key-form", key, cause: `A line has "${key}" indented, quoted or before a space.`, hint },
      ];
    }
    if (lines.length > 1) return [{ code: "duplicate-key", key, cause: `"${key}" is given more than once.` }];
    if (reader.keys.get(key)?.type === "flag") {
      return isValidValue(key, value, reader)
        ? []
        : [{ code: "invalid-value", key, cause: `"${key}" must be true or false.` }];
    }
    const isPlain = !/^[[{|>]|[#"']/.test(value) && value.split(",").every((item) => item.trim() !== "");
    return isPlain
      ? []
      : [
          {
            code: "list-form",
            key,
            cause: `"${key}" must be names and commas on one line, without brackets, quotes or a comment.`,
          },
        ];
  });
}
