// What some results come to: a column's cell, a requirement's cell or a badge.
import { requirements } from "../../../spec/generated/requirements.ts";
import type { CaseResult } from "../../../spec/generated/test-report.ts";
import { isUnusual } from "./unusual.ts";

export interface Score {
  /** `kept` only if some MUST passed, and none failed or went unshown. `none` where there is no MUST. */
  grade: "kept" | "unshown" | "failed" | "none";
  passed: number;
  judged: number;
  /** These count requirements, since one fault often fails many cases. */
  musts: { failed: number; failedOnOrdinary: number; unshown: number };
}

/** The columns that every host has, and what each is about. */
export const areas: Record<string, string> = {
  roles:
    "The right role runs: valid files launch, a project's role wins, a bad file harms no other, and nothing of an untrusted project runs.",
  limits: "A child gets no tool beyond those of its role, however the list is written and in every mode.",
  inputs: "The task, the prompt, the model and the folder reach the child as they were given.",
  results: "The answer reaches the parent whole and once, and a failure is never told as a success.",
  lifetime: "A child ends when it is stopped, and Pi survives an abort, a reload and a new session.",
};

const areaById = new Map(requirements.map(({ id, area }) => [id, area]));

export const profileOf = ({ requirement }: CaseResult): string => requirement.split("/")[0] ?? "";
export const areaOf = (result: CaseResult): string => areaById.get(result.requirement) ?? profileOf(result);
export const hasFailed = ({ status }: CaseResult): boolean =>
  status === "fail" || status === "expected-failure";

export function scoreOf(results: CaseResult[]): Score {
  const musts = results.filter(({ level }) => level === "MUST");
  const count = (has: (result: CaseResult) => boolean): number =>
    new Set(musts.filter(has).map(({ requirement }) => requirement)).size;
  const failed = count(hasFailed);
  const unshown = count((result) => result.status !== "pass" && !hasFailed(result));
  const passed = results.filter(({ status }) => status === "pass").length;
  return {
    grade: failed > 0 ? "failed" : unshown > 0 ? "unshown" : musts.length > 0 ? "kept" : "none",
    passed,
    judged: passed + results.filter(hasFailed).length,
    musts: { failed, failedOnOrdinary: count((result) => hasFailed(result) && !isUnusual(result)), unshown },
  };
}

/** Those that did not pass: MUSTs before SHOULDs, failures before gaps, and ordinary inputs before unusual ones. */
export function worstFirst(results: CaseResult[]): CaseResult[] {
  const rank = (result: CaseResult): number =>
    4 * Number(result.level !== "MUST") + 2 * Number(!hasFailed(result)) + Number(isUnusual(result));
  return results.filter(({ status }) => status !== "pass").sort((left, right) => rank(left) - rank(right));
}
