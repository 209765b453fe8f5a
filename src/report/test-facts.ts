import { stringify } from "yaml";
import { requirements } from "../../spec/generated/requirements.ts";
import type { CaseResult, Status, TestReport } from "../../spec/generated/test-report.ts";

const statuses: Status[] = ["pass", "fail", "expected-failure", "not-observable", "error", "not-applicable"];

export function subjectTitle({ subject }: TestReport): string {
  return [subject.name, subject.version].filter(Boolean).join(" ");
}

/** What the subject was run with and on. */
export function circumstances(report: TestReport): string[] {
  const { subject, versions } = report;
  return [
    subject.describedAs !== subjectTitle(report) &&
      subject.describedAs &&
      `described as ${subject.describedAs}`,
    subject.with?.length && `with ${subject.with.join(", ")}`,
    versions.pi && `Pi ${versions.pi}`,
    `Node ${versions.node}`,
    `rolecall ${versions.rolecall}`,
  ].flatMap((fact) => fact || []);
}

export function statusCounts(results: CaseResult[]): { status: Status; count: number }[] {
  return statuses
    .map((status) => ({ status, count: results.filter((result) => result.status === status).length }))
    .filter(({ count }) => count > 0);
}

/** Empty for a requirement of a later rolecall, which a saved report may name. */
export function requirementText(id: string): string {
  return requirements.find((requirement) => requirement.id === id)?.text ?? "";
}

/** A failure's evidence as titled blocks of plain text. */
export function evidenceBlocks({ evidence, rerun }: CaseResult): [title: string, text: string][] {
  if (!evidence) return [];
  const yaml = (value: unknown): string => stringify(value ?? null, { lineWidth: 90 }).trimEnd();
  const files = Object.entries(evidence.input).map(([path, content]): [string, string] => [
    path,
    content.replace(/\n$/, ""),
  ]);
  return [
    ...files,
    ["expected", yaml(evidence.expected)],
    ["observed", yaml(evidence.observed)],
    ...(rerun ? [["rerun", rerun] as [string, string]] : []),
  ];
}
