// Only printable characters: tabs and rarer line breaks have rules of their own.
const keyLine = /^([A-Za-z][\w-]{0,63}):(?: +(?! )([ -~\xa1-\u2027\u202a-\ufefe\uff00-\ufffd]+))?$/;
const itemLine = /^ {2}- ([A-Za-z][\w-]*)$/;
const wordList = /^\[([A-Za-z][\w-]*(?:, ?[A-Za-z][\w-]*)*)?\]$/;
const keyword = /^(true|false|null)$/i;

type PlainValue = string | boolean | string[] | null;

/**
 * Most frontmatter is only text, flags and lists of words. Those need no YAML parser, which would be most of
 * a run's time. Undefined for anything else.
 */
export function readPlainYaml(text: string): Record<string, PlainValue> | undefined {
  const values: Record<string, PlainValue> = {};
  let open: { key: string; items: string[] } | undefined;
  for (const line of text.split("\n")) {
    const item = itemLine.exec(line)?.[1];
    if (open && item !== undefined && !keyword.test(item)) {
      open.items.push(item);
      values[open.key] = open.items;
      continue;
    }
    const [, key, written] = keyLine.exec(line) ?? [];
    const value = written === undefined ? null : plainValue(written);
    if (key === undefined || value === undefined || key in values || keyword.test(key)) return undefined;
    values[key] = value;
    open = value === null ? { key, items: [] } : undefined;
  }
  return values;
}

function plainValue(written: string): PlainValue | undefined {
  if (written === "true" || written === "false") return written === "true";
  if (/^[A-Za-z]/.test(written))
    return keyword.test(written) || /: | #|[: ]$/.test(written) ? undefined : written;
  if (/^("[^"\\]*"|'[^']*')$/.test(written)) return written.slice(1, -1);
  const list = wordList.exec(written);
  const words = list?.[1]?.split(/, ?/) ?? [];
  return list && !words.some((word) => keyword.test(word)) ? words : undefined;
}
