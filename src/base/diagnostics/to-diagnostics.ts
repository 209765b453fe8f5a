import { explanations } from "../../../spec/diagnostics/index.ts";
import type { Diagnostic, Excerpt, Severity } from "../../../spec/generated/check-report.ts";
import type { Position } from "../formats/position.ts";
import { locator } from "../formats/position.ts";
import { groupBy } from "../group-by.ts";
import { inWords } from "../phrases.ts";
import type { Finding, Span } from "./finding.ts";

const excerptWidth = 100;

export function severityOf(finding: Finding): Severity {
  return finding.severity ?? explanations[finding.code].severity;
}

/** One diagnostic for each cause, naming every host that it concerns. */
export function toDiagnostics(findings: Finding[], file: string, text: string): Diagnostic[] {
  if (findings.length === 0) return [];
  const place = placer(text);
  const sorted = findings.toSorted((left, right) => left.start - right.start);
  // Hosts that differ in severity stay apart, so that `hosts` is true of each diagnostic.
  const causes = groupBy(sorted, (finding) =>
    [finding.code, finding.start, finding.key, severityOf(finding), finding.host ? "" : finding.cause].join(),
  );
  return [...causes.values()].map((group) => {
    const [first] = group;
    const hosts = [...new Set(group.flatMap(({ host }) => host ?? []))];
    const { hint, fix } =
      group.find((finding) => finding.fix) ?? group.find((finding) => finding.hint) ?? first;
    return {
      severity: severityOf(first),
      code: first.code,
      message: messageFor(group),
      file,
      ...place(first),
      ...(hint && { hint }),
      ...(hosts.length > 0 && { hosts }),
      ...(fix && { fix: [fix] }),
    };
  });
}

function messageFor(group: Finding[]): string {
  const causes = new Set(group.map(({ cause }) => cause));
  const effects = [...groupBy(group, ({ effect }) => effect ?? "")].flatMap(([effect, findings]) => {
    const hosts = new Set(findings.map(({ host }) => host?.replace(/(?<=.)@/, " ") ?? "The host"));
    return effect ? [`${inWords([...hosts])} will ${effect}.`] : [];
  });
  return [...causes, ...effects].join(" ");
}

type Place = Pick<Diagnostic, "line" | "column" | "endLine" | "endColumn" | "excerpt">;

function placer(text: string): (span: Span) => Place {
  // Reports do not count a byte order mark.
  const markLength = Number(text.startsWith("\ufeff"));
  const locate = locator(text.slice(markLength));
  const position = (offset: number): Position => locate(offset - markLength);
  return (span) => {
    const start = position(span.start);
    if (span.end === span.start) return start;
    const end = position(span.end);
    return {
      ...start,
      endLine: end.line,
      endColumn: end.column,
      excerpt: excerptOf(text, span, start.column),
    };
  };
}

function excerptOf(text: string, { start, end }: Span, column: number): Excerpt {
  const before = column > excerptWidth * 0.8 ? excerptWidth / 2 : column - 1;
  const [line = ""] = text.slice(start - before, start - before + excerptWidth).split(/[\r\n]/, 1);
  return { text: line, start: before, length: Math.max(0, Math.min(end - start, line.length - before)) };
}
