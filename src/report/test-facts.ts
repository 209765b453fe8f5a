import { stringify } from "yaml";
import { requirements } from "../../spec/generated/requirements.ts";
import { sections } from "../../spec/generated/sections.ts";
import type { CaseResult, Status, TestReport } from "../../spec/generated/test-report.ts";

export const statusWords: Record<string, string> = {
  pass: "passed",
  fail: "failed",
  "expected-failure": "known to fail",
  "not-observable": "could not be seen",
  error: "could not run",
};

const longestPrompt = 100;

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
    subject.commit &&
      `commit ${subject.commit.slice(0, 7)}${subject.hasChanges ? " with uncommitted changes" : ""}`,
    subject.with?.length && `with ${subject.with.join(", ")}`,
    versions.pi && `Pi ${versions.pi}`,
    `Node ${versions.node}`,
    `rolecall ${versions.rolecall}`,
    versions.revision && `revision ${versions.revision}`,
  ].flatMap((fact) => fact || []);
}

/** How many cases had each result, in plain words. Those that do not apply are left out. */
export function statusCounts(results: CaseResult[]): { status: Status; text: string }[] {
  return Object.entries(statusWords).flatMap(([status, words]) => {
    const count = results.filter((result) => result.status === status).length;
    return count > 0 ? { status: status as Status, text: `${count} ${words}` } : [];
  });
}

export const applies = ({ status }: CaseResult): boolean => status !== "not-applicable";

/** Without the cases of the profiles that were not judged, which would only bury the rest. */
export function ofJudgedProfiles({ results, summary }: TestReport): CaseResult[] {
  const isJudged = (requirement: string): boolean =>
    summary.profiles.some(({ profile }) => requirement.startsWith(`${profile}/`));
  return results.filter(
    ({ requirement, because }) => because !== "profile" && (because !== "target" || isJudged(requirement)),
  );
}

/** Empty for a requirement of a later rolecall, which a saved report may name. */
export function requirementText(id: string, result?: CaseResult): string {
  return result?.requirementText ?? requirements.find((requirement) => requirement.id === id)?.text ?? "";
}

/** Where the spec states a requirement. It has no line for one that this rolecall does not know. */
export function sectionLines(requirement: string): string[] {
  const section = sections[requirement];
  return section?.address ? [`spec: "${section.title}", ${section.address}`] : [];
}

type Block = [title: string, text: string];

export function inputBlocks({ evidence }: CaseResult): Block[] {
  return Object.entries(evidence?.input ?? {}).map(([path, content]) => [path, content.replace(/\n$/, "")]);
}

/** All that was expected and observed. A child's prompt is mostly Pi's and the host's, and is left to the JSON. */
export function observationBlocks({ evidence }: CaseResult): Block[] {
  if (!evidence) return [];
  const withoutPrompts = (key: unknown, value: unknown): unknown =>
    key === "prompt" && typeof value === "string" && value.length > longestPrompt
      ? "(in --format json)"
      : value;
  return [
    ["expected", stringify(evidence.expected ?? null, { lineWidth: 90 }).trimEnd()],
    ["observed", stringify(evidence.observed ?? null, withoutPrompts, { lineWidth: 90 }).trimEnd()],
  ];
}

/** A failure's evidence as titled blocks of plain text. */
export function evidenceBlocks(result: CaseResult): Block[] {
  return [...inputBlocks(result), ...observationBlocks(result)];
}
