// A value that starts with a letter, and holds no mark that YAML gives a meaning there.
const plainLine = /^([A-Za-z][\w-]{0,63}): +([A-Za-z][ -~\xa1-\u2027\u202a-\ufefe\uff00-\ufffd]*)$/;
const meaningful = /: | #|:$/;
const keyword = /^(true|false|null)$/i;

/**
 * Most frontmatter is only `key: words` lines, which need no YAML parser: it would be most of a run's time.
 * Undefined for anything else.
 */
export function readPlainYaml(text: string): Record<string, string | boolean> | undefined {
  const values: Record<string, string | boolean> = {};
  for (const line of text.split("\n")) {
    const [, key, value] = plainLine.exec(line) ?? [];
    if (key === undefined || value === undefined || key in values || keyword.test(key)) return undefined;
    if (meaningful.test(value) || value.endsWith(" ")) return undefined;
    if (value === "true" || value === "false") values[key] = value === "true";
    else if (keyword.test(value)) return undefined;
    else values[key] = value;
  }
  return values;
}
