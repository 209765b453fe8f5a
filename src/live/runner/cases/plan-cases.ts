import type { Requirement } from "../../../../spec/generated/requirement.ts";
import { UsageError } from "../../../base/errors.ts";
import type { Target } from "../../../rig/target.ts";
import { readCaseFile } from "./parsed-cases.ts";
import { inRevision, readRevision } from "./revisions.ts";
import { loadBoundaryCases, loadCases, loadSuite, type SuiteCase } from "./suite.ts";

export interface SuiteOptions {
  filters?: string[];
  /** A frozen set of cases. Default: every case of this rolecall. */
  revision?: string;
  /** Whether the cases that are generated from schemas run. Default: on an adapter only. */
  boundaries?: boolean;
  /** Case files that run in place of the built-in cases. */
  caseFiles?: string[];
  /** The built-in cases run beside those files. */
  withSuite?: boolean;
}

export interface CasePlan {
  /** Every case that this rolecall knows for the subject, run or not. */
  known: SuiteCase[];
  /** Those that a verdict is about. */
  suite: SuiteCase[];
  /** Those that the filters choose from. */
  offered: SuiteCase[];
}

export function planCases(subject: Requirement["subject"], options: SuiteOptions): CasePlan {
  const builtIn = [...loadSuite(subject), ...(subject === "host" ? loadBoundaryCases() : [])];
  const required = (
    options.revision === undefined ? builtIn : inRevision(builtIn, readRevision(options.revision))
  ).filter(({ origin }) => !origin || options.boundaries !== false);
  if (!options.caseFiles?.length) return { known: builtIn, suite: required, offered: required };

  // A built-in case that was exported keeps its level.
  const own = loadCases(options.caseFiles, readCaseFile, subject).map(
    (each): SuiteCase => (builtIn.some(({ id }) => id === each.id) ? each : { own: "case", ...each }),
  );
  const ids = new Set(own.map(({ id }) => id));
  const suite = [...required.filter(({ id }) => !ids.has(id)), ...own];
  const problem = ownCaseProblem(own, suite, subject);
  if (problem) throw new UsageError(`${options.caseFiles.join(", ")}: ${problem}`);
  return { known: [...builtIn, ...own], suite, offered: options.withSuite ? suite : own };
}

function ownCaseProblem(own: SuiteCase[], suite: SuiteCase[], subject: string): string | undefined {
  const byId = new Map(suite.map((each) => [each.id, each]));
  const settled = new Set<string>();
  function needsProblem({ id, needs }: SuiteCase, waiting: string[]): string | undefined {
    if (settled.has(id)) return undefined;
    if (waiting.includes(id)) return `${id} needs itself, through ${waiting.at(-1)}.`;
    for (const other of needs) {
      const needed = byId.get(other);
      const problem = needed
        ? needsProblem(needed, [...waiting, id])
        : `${id} needs ${other}, which is no case.`;
      if (problem) return problem;
    }
    settled.add(id);
    return undefined;
  }
  return own
    .map((each) => {
      if (byId.get(each.id) !== each) return `two cases have the id ${each.id}.`;
      if (each.requirement.subject !== subject)
        return `${each.id} is a case for a ${each.requirement.subject}, not for a ${subject}.`;
      return needsProblem(each, []);
    })
    .find(Boolean);
}

/** Boundary cases are many, so they run on a live target only where a flag or their own id asks for them. */
export function forTargets(suite: SuiteCase[], targets: Target[], options: SuiteOptions): SuiteCase[] {
  const hasAdapter = targets.some(({ kind }) => kind === "adapter");
  return suite.flatMap((each): SuiteCase[] => {
    if (!each.origin || options.boundaries || options.filters?.includes(each.id)) return [each];
    return hasAdapter ? [{ ...each, only: "adapter" }] : [];
  });
}

/**
 * A filter is a case's id, or else text that an id holds, where `*` stands for anything.
 * One that starts with `!` leaves cases out.
 */
export function selectCases<Item extends { id: string }>(
  suite: Item[],
  filters: string[],
  revision?: string,
): Item[] {
  function matching(filter: string): Item[] {
    const pattern = new RegExp(
      filter
        .split("*")
        .map((part) => part.replace(/[^\w/-]/g, "\\$&"))
        .join(".*"),
    );
    const exact = suite.filter(({ id }) => id === filter);
    const found = exact.length > 0 ? exact : suite.filter(({ id }) => pattern.test(id));
    if (found.length === 0)
      throw new UsageError(
        `--filter ${JSON.stringify(filter)} matches no case${revision ? ` of revision ${revision}` : ""}. Ids look like ${suite[0]?.id}.`,
      );
    return found;
  }
  const included = filters.filter((filter) => !filter.startsWith("!")).flatMap(matching);
  const excluded = filters
    .filter((filter) => filter.startsWith("!"))
    .flatMap((filter) => matching(filter.slice(1)));
  return suite.filter(
    (each) => (included.length === 0 || included.includes(each)) && !excluded.includes(each),
  );
}
