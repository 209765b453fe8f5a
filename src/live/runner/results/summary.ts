import { describedHosts } from "../../../../spec/generated/hosts.ts";
import type {
  CaseResult,
  Profile,
  ProfileVerdict,
  Status,
  Summary,
} from "../../../../spec/generated/test-report.ts";
import { exitCode } from "../../../base/exit-code.ts";
import { groupBy } from "../../../base/group-by.ts";
import type { Target } from "../../../rig/target.ts";
import type { SuiteCase } from "../cases/suite.ts";

interface Run extends Pick<Summary, "staleBaseline" | "lostFeatures"> {
  results: CaseResult[];
  suite: SuiteCase[];
  profiles: Profile[];
  strict: boolean;
  hasBaseline?: boolean;
  isInDoubt?: boolean;
}

export function summarise(run: Run): Summary {
  const { results, staleBaseline, lostFeatures } = run;
  const count = (status: Status): number => results.filter((result) => result.status === status).length;
  const profiles = run.profiles.map((profile) => verdictOn(profile, run));
  return {
    total: results.length,
    pass: count("pass"),
    fail: count("fail"),
    "expected-failure": count("expected-failure"),
    "not-applicable": count("not-applicable"),
    "not-observable": count("not-observable"),
    error: count("error"),
    profiles,
    staleBaseline,
    ...(lostFeatures && { lostFeatures }),
    exitCode: exitCodeOf(run, profiles),
  };
}

const hasFailed = ({ status }: CaseResult): boolean => status === "fail" || status === "expected-failure";

function verdictOn(profile: Profile, { results, suite }: Run): ProfileVerdict {
  const cases = suite.filter(({ requirement, own }) => requirement.profile === profile && !own);
  const resultsAt = (level: string): (CaseResult | undefined)[] =>
    cases
      .filter(({ requirement }) => requirement.level === level)
      .map(({ id }) => results.find((result) => result.id === id));
  const musts = resultsAt("MUST");
  const isComplete =
    musts.length > 0 && musts.every((result) => result?.status === "pass" || result?.because === "feature");
  const isThirdPartyRun = describedHosts.some(
    (host) =>
      !host.name.startsWith("reference:") &&
      host.profiles.includes(profile === "delegation" ? "catalog" : profile) &&
      host.measuredOn?.length,
  );
  return {
    profile,
    verdict: musts.some((result) => result && hasFailed(result))
      ? "failing"
      : isComplete
        ? "conformant"
        : "partial",
    failedShoulds: resultsAt("SHOULD").filter((result) => result && hasFailed(result)).length,
    onlyReference: !isThirdPartyRun,
  };
}

function exitCodeOf(run: Run, profiles: ProfileVerdict[]): number {
  const { results, staleBaseline, lostFeatures, strict, hasBaseline, isInDoubt } = run;
  const counts = ({ level }: CaseResult): boolean => strict || hasBaseline || level === "MUST";
  const hasNewFailure = results.some((result) => result.status === "fail" && counts(result));
  const isPartial = profiles.some(({ verdict }) => verdict === "partial");
  if (hasNewFailure || staleBaseline.length > 0 || lostFeatures || (strict && isPartial))
    return exitCode.failed;

  const unlisted = results.filter(({ baselineReason }) => baselineReason === undefined);
  // A SHOULD that waits for another case weighs no more than its failure would.
  const hasGap = unlisted.some((result) =>
    result.status === "error"
      ? !result.blockedBy || counts(result)
      : result.status === "not-observable" && result.level === "MUST",
  );
  return hasGap || isInDoubt || provesNothing(results) ? exitCode.inconclusive : exitCode.ok;
}

/** Whether too few cases were judged for the run to count, even if the baseline lists all the rest. */
export function provesNothing(results: CaseResult[]): boolean {
  const judged = results.filter(wasJudged);
  const unjudged = results.filter(({ status }) => status === "error" || status === "not-observable");
  const atMostStarts = judged.length === 0 || (judged.length === 1 && unjudged.length > 1);
  return atMostStarts || [...groupBy(results, profileOf).values()].some(isHalfBlocked);
}

const wasJudged = (result: CaseResult): boolean =>
  result.status === "pass" || (hasFailed(result) && result.cause === "mismatch");

const profileOf = ({ requirement }: CaseResult): string => requirement.replace(/\/.*/, "");

function isHalfBlocked(results: CaseResult[]): boolean {
  const errors = results.filter(({ status }) => status === "error").length;
  return errors > 0 && errors >= results.filter(wasJudged).length;
}

const breakdowns: CaseResult["cause"][] = ["exited", "timeout", "flooded", "bad-reply"];

/** Why a run with an adapter proves too little, although no MUST may have failed. */
export function adapterDoubts(targets: Target[], results: CaseResult[]): string[] {
  const adapter = targets.find(({ kind }) => kind === "adapter");
  if (!adapter) return [];
  const doubts = results
    .filter(
      ({ status, level, cause }) => status === "fail" && level === "SHOULD" && breakdowns.includes(cause),
    )
    .map(({ id, cause }) => `The process broke down (${cause}) in ${id}.`);
  // The live host's passes would otherwise stand in for it.
  if (targets.length > 1 && adapter.supportsNothing)
    doubts.push("The adapter gave no output for any operation that a case asked of it.");
  return doubts;
}
