import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { Refusal } from "../dialects/refusals.ts";
import { effectOnFile, type FileOnHost } from "../file-on-host.ts";
import { type Entry, valueSpan } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";
import { missingKey } from "./missing-key.ts";

/** Makes an error of each finding that explains a refusal of the host, and adds one for every other refusal. */
export function withRefusals(found: Finding[], onHost: FileOnHost): Finding[] {
  const { outline, reading, reader, context } = onHost;
  const findings = [...found];
  for (const refusal of reading.refusals) {
    const entry = outline.entries.find(({ key }) => key === refusal.key);
    const explained = findings.find(
      ({ key, start }) => key !== undefined && (key === refusal.key || start === entry?.keySpan.start),
    );
    const finding = explained ?? refusalFinding(refusal, entry, onHost);
    Object.assign(finding, { severity: "error", effect: effectOnFile(reading, reader, context) });
    if (!explained) findings.push(finding);
  }
  return findings;
}

function refusalFinding(
  { code, key, cause, hint }: Refusal,
  entry: Entry | undefined,
  onHost: FileOnHost,
): Finding {
  const { outline } = onHost;
  if (entry) {
    const repairs =
      code === "invalid-value" && entry.isMultiline && key === "description"
        ? plainRewrites(entry, onHost)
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
  if (code === "missing-key" && key !== undefined) return missingKey(key, cause, onHost);
  const buried =
    code === "key-form"
      ? outline.lines.find(({ text }) => text.replace(/["']/g, "").trimStart().startsWith(`${key}`))
      : undefined;
  const { start, end } =
    buried ?? (code === "prompt-missing" ? outline.closing : undefined) ?? outline.opening;
  return { code, key, start, end, cause, hint };
}
