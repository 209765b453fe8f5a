import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { Refusal } from "../dialects/refusals.ts";
import { type Entry, valueSpan } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";
import { effectOnFile, type Subject } from "../subject.ts";
import { missingKey } from "./missing-key.ts";

/** Makes an error of each finding that explains a refusal of the host, and adds one for every other refusal. */
export function withRefusals(found: Finding[], subject: Subject): Finding[] {
  const { outline, reading, reader, context } = subject;
  const findings = [...found];
  for (const refusal of reading.refusals) {
    const entry = outline.entries.find(({ key }) => key === refusal.key);
    const explained = findings.find(
      ({ key, start }) => key !== undefined && (key === refusal.key || start === entry?.keySpan.start),
    );
    const finding = explained ?? refusalFinding(refusal, entry, subject);
    Object.assign(finding, { severity: "error", effect: effectOnFile(reading, reader, context) });
    if (!explained) findings.push(finding);
  }
  return findings;
}

function refusalFinding(
  { code, key, cause, hint }: Refusal,
  entry: Entry | undefined,
  subject: Subject,
): Finding {
  const { outline } = subject;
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
  if (code === "missing-key" && key !== undefined) return missingKey(key, cause, subject);
  const buried =
    code === "key-form"
      ? outline.lines.find(({ text }) => text.replace(/["']/g, "").trimStart().startsWith(`${key}`))
      : undefined;
  const { start, end } =
    buried ?? (code === "prompt-missing" ? outline.closing : undefined) ?? outline.opening;
  return { code, key, start, end, cause, hint };
}
