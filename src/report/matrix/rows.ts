// What the matrix knows of each host: its report, with the MUST cases that the run lacks.
import { statSync } from "node:fs";
import { dirname } from "node:path";
import type { CaseResult, TestReport } from "../../../spec/generated/test-report.ts";
import { validateTestReport } from "../../../spec/generated/validators/test-report.ts";
import { readDocument } from "../../base/formats/read-document.ts";
import { planCases } from "../../live/runner/cases/plan-cases.ts";
import { revisionNames } from "../../live/runner/cases/revisions.ts";
import { applies } from "../test-facts.ts";
import { savedTraceOf, type TraceOf } from "../timeline/read-traces.ts";

export interface SavedReport {
  report: TestReport;
  traceOf: TraceOf;
  /** The day on which it was saved. A report has no date, so that two runs give the same file. */
  date: string;
  /** The package's name, only where the tested files are known to have come from npm. */
  npm?: string;
  /** How to get a host that `pi install` does not take. */
  installAdvice?: string;
  /** Why the report has no result. */
  whyNotRun?: string;
}

export interface Row extends SavedReport {
  /** Its place on the page, from which ids are made. */
  index: number;
  /** The cases that apply. */
  results: CaseResult[];
}

/** The cases that each released format of a report was made with. */
const revisionByVersion: Record<number, string> = { 1: "2026-12", 2: "2027-01" };
const everyHostsProfiles = ["catalog", "delegation"];

export const dateOfFile = (file: string): string => statSync(file).mtime.toISOString().slice(0, 10);

export function readSavedReport(file: string): SavedReport {
  const report = readDocument(file, validateTestReport);
  return { report, traceOf: savedTraceOf(dirname(file)), date: dateOfFile(file) };
}

export function rowOf(saved: SavedReport, index: number): Row {
  const { report, whyNotRun } = saved;
  const results = whyNotRun ? [] : [...report.results.filter(applies), ...mustsLeftOut(report)];
  return { ...saved, index, results };
}

/** A filter, a profile or an adapter may have left them out, and what remains must not read as all of them. */
function mustsLeftOut({ version, versions, subject, summary, results }: TestReport): CaseResult[] {
  if (subject.kind === "combinations") return [];
  const isPack = subject.kind === "pack";
  const revision = revisionNames().find((name) => name === (versions.revision ?? revisionByVersion[version]));
  const isOpen = (profile: string): boolean => {
    const judged = summary.profiles.find((each) => each.profile === profile);
    return judged
      ? judged.verdict !== "conformant"
      : subject.kind === "host" && everyHostsProfiles.includes(profile);
  };
  const byId = new Map(results.map((result) => [result.id, result]));
  const { suite } = planCases(isPack ? "pack" : "host", { revision, boundaries: false });
  return suite.flatMap(({ id, requirement }): CaseResult[] => {
    const result = byId.get(id);
    const isSettled = result && (applies(result) || result.because === "feature");
    if (isSettled || requirement.level !== "MUST" || !isOpen(requirement.profile)) return [];
    const message = result?.message ?? "The run left it out.";
    return [{ id, requirement: requirement.id, level: "MUST", status: "not-observable", message }];
  });
}
