import type { Finding } from "../diagnostics/finding.ts";
import { quoted } from "../phrases.ts";
import { isLimitKey } from "./dialects/limit-keys.ts";
import type { Refusal } from "./dialects/refusal.ts";
import { duplicateFindings, unknownKeyFinding } from "./key-findings.ts";
import { misplacedLimit } from "./limit-findings.ts";
import { listFindings } from "./list-findings.ts";
import { type Entry, valueSpan } from "./outline.ts";
import { foreignRestriction } from "./restriction-findings.ts";
import { fateOf, hostValue, type Subject } from "./subject.ts";
import { plainRewrites, valueFinding } from "./value-findings.ts";

/** The faults of frontmatter that the host can parse, each key's under one cause. */
export function entryFindings(subject: Subject): Finding[] {
  const { outline, reading, reader, context } = subject;
  const duplicates = duplicateFindings(subject);
  const repeated = new Set(duplicates.map(({ key }) => key));
  const findings = [
    ...duplicates,
    ...outline.entries.flatMap((entry) => (repeated.has(entry.key) ? [] : findingsAt(entry, subject))),
  ];
  for (const refusal of reading.refusals) {
    const entry = outline.entries.find(({ key }) => key === refusal.key);
    const explained = findings.find(
      ({ key, start }) => key !== undefined && (key === refusal.key || start === entry?.keySpan.start),
    );
    const finding = explained ?? refusalFinding(refusal, entry, subject);
    Object.assign(finding, { severity: "error", effect: fateOf(reading, reader, context) });
    if (!explained) findings.push(finding);
  }
  return [
    ...findings,
    ...strayFindings(subject),
    ...(findings.some(({ key }) => key === "name") ? [] : nameFindings(subject)),
  ];
}

function findingsAt(entry: Entry, subject: Subject): Finding[] {
  const { key } = entry;
  const { keys, refuses } = subject.reader;
  const rule = keys.get(key);
  if (Object.hasOwn(refuses.retiredKeys ?? {}, key)) return [];
  if (!rule)
    return [
      misplacedLimit(entry, subject) ??
        foreignRestriction(entry, subject) ??
        unknownKeyFinding(entry, subject),
    ];
  if (!entry.isRegular && hostValue(key, subject) === undefined && !isLimitKey(key)) {
    const cause = `"${key}" is not written as "${key}: value" at the start of its line.`;
    return [
      {
        code: "key-form",
        key,
        ...entry.keySpan,
        cause,
        effect: "not see it",
        repairs: plainRewrites(entry, subject),
      },
    ];
  }
  if (rule.type === "names") return listFindings(entry, subject);
  const finding = rule.type === "structure" ? undefined : valueFinding(entry, rule, subject);
  return finding ? [finding] : [];
}

function refusalFinding(
  { code, key, cause, hint }: Refusal,
  entry: Entry | undefined,
  subject: Subject,
): Finding {
  const { outline, reader, context } = subject;
  if (entry) {
    const repairs =
      code === "invalid-value" && entry.isMultiline && key === "description"
        ? plainRewrites(entry, subject)
        : [];
    return {
      code,
      key,
      ...(code === "retired-key" ? entry.keySpan : valueSpan(entry)),
      cause,
      hint,
      repairs,
    };
  }
  const buried =
    code === "key-form"
      ? outline.lines.find(({ text }) => text.replace(/["']/g, "").trimStart().startsWith(`${key}`))
      : undefined;
  const { start, end } =
    buried ?? (code === "prompt-missing" ? outline.closing : undefined) ?? outline.opening;
  if (code !== "missing-key" || key === undefined) return { code, key, start, end, cause, hint };
  // Only a name, and a list other than the tools, have a value that goes without saying.
  const value =
    key === "name"
      ? context.stem
      : key !== "tools" && reader.keys.get(key)?.type === "names"
        ? "[]"
        : undefined;
  const at = (key === "name" ? undefined : outline.entries.at(-1)?.end) ?? outline.opening.end;
  const lineEnd = outline.text.startsWith("\r\n", at) ? "\r\n" : "\n";
  const repairs = value === undefined ? [] : [{ start: at, end: at, text: `${lineEnd}${key}: ${value}` }];
  return { code, key, start, end, cause, hint: `Add "${key}" to the frontmatter.`, repairs };
}

function strayFindings({ outline }: Subject): Finding[] {
  return outline.strays.slice(0, 1).map(({ start, end }) => ({
    code: "stray-line",
    start,
    end,
    cause: `This line is not a key${outline.strays.length > 1 ? `, nor are ${outline.strays.length - 1} more` : ""}.`,
    effect: "skip it",
    hint: "Join it to the value above, or move it below the frontmatter.",
  }));
}

function nameFindings(subject: Subject): Finding[] {
  const { outline, reading, context } = subject;
  const entry = outline.entries.find(({ key }) => key === "name");
  const declared = hostValue("name", subject);
  if (
    !entry ||
    !declared ||
    String(declared).normalize() === context.stem.normalize() ||
    reading.refusals.length > 0
  )
    return [];
  const cause = `The name differs from the file's, ${quoted(context.stem)}.`;
  return [
    {
      code: "name-mismatch",
      key: "name",
      ...valueSpan(entry),
      cause,
      effect: `list the role as ${quoted(reading.name)}`,
    },
  ];
}
