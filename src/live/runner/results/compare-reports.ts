import { type Change, type Comparison, comparisonTables } from "../../../../spec/generated/comparison.ts";
import type { CaseResult, TestReport } from "../../../../spec/generated/test-report.ts";
import { worsening } from "./baseline.ts";
import { foundNames, lostFeatures } from "./features.ts";
import { provesNothing } from "./summary.ts";

const passes = (result?: CaseResult): boolean => result?.status === "pass";

// A baseline changes what is accepted, not what the build does.
const fails = (result?: CaseResult): boolean =>
  result?.status === "fail" || result?.status === "expected-failure";

/** A report of version 1 does not say what was observed. */
const worseningOf = (was?: CaseResult, is?: CaseResult): string | undefined =>
  was?.observed && is?.observed && worsening(was.observed, is.observed);

function messageOf(was?: CaseResult, is?: CaseResult): string | undefined {
  // A run that had a baseline has said so already.
  const worse = worseningOf(was, is);
  return worse && !is?.message.includes(worse) ? `${is?.message} ${worse}` : is?.message || undefined;
}

const applies = ({ status }: CaseResult): boolean => status !== "not-applicable";

/** The later results of the cases that apply in both reports. */
function commonResults(earlier: TestReport, later: TestReport): CaseResult[] {
  const ids = new Set(earlier.results.filter(applies).map(({ id }) => id));
  return later.results.filter((result) => applies(result) && ids.has(result.id));
}

/** Why the lack of a regression would prove too little. `strict` counts the SHOULD cases too. */
export function comparisonDoubt(earlier: TestReport, later: TestReport, strict = false): string | undefined {
  const common = commonResults(earlier, later);
  if (provesNothing(common)) return "too few cases were judged in both reports";
  const most = Math.max(...[earlier, later].map(({ results }) => results.filter(applies).length));
  if (common.length * 2 < most) return `the reports share only ${common.length} of ${most} cases`;
  const ids = new Set(earlier.results.map(({ id }) => id));
  const [uncompared] = later.results.filter(
    (result) =>
      !ids.has(result.id) && applies(result) && !passes(result) && (strict || result.level === "MUST"),
  );
  return uncompared && `${uncompared.id} does not pass, and the earlier report lacks it`;
}

export function compareReports(earlier: TestReport, later: TestReport): Comparison {
  const byId = ({ results }: TestReport): Map<string, CaseResult> =>
    new Map(results.map((result) => [result.id, result]));
  const [before, after] = [byId(earlier), byId(later)];
  const changes = (isChange: (was?: CaseResult, is?: CaseResult) => boolean): Change[] =>
    [...new Map([...before, ...after]).values()]
      .filter(({ id }) => isChange(before.get(id), after.get(id)))
      .map(({ id, level }) => ({
        id,
        level,
        before: before.get(id)?.status,
        after: after.get(id)?.status,
        message: messageOf(before.get(id), after.get(id)),
      }));
  return {
    version: comparisonTables.constants.version,
    regressions: [
      // The cases of a lost feature no longer apply, and one that had failed would not be missed.
      ...lostFeatures(foundNames(earlier.features), later.features).map(
        ({ name, status, message }): Change => ({
          id: name,
          level: "MUST",
          before: "found",
          after: status,
          message,
        }),
      ),
      ...changes(
        (was, is) =>
          (passes(was) && !passes(is)) ||
          (was !== undefined && !fails(was) && fails(is)) ||
          worseningOf(was, is) !== undefined,
      ),
    ],
    improvements: changes((was, is) => was !== undefined && !passes(was) && passes(is)),
    newFailures: changes((was, is) => was === undefined && fails(is)),
    summary: { compared: commonResults(earlier, later).length },
  };
}
