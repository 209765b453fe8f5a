import type { CaseFile } from "../../../../spec/generated/case-file.ts";
import type { Profile, Requirement } from "../../../../spec/generated/requirement.ts";
import { UsageError } from "../../../base/errors.ts";
import { planCases, type SuiteOptions, selectCases } from "./plan-cases.ts";

export interface ExportOptions extends Omit<SuiteOptions, "caseFiles" | "withSuite"> {
  /** Default: `host`. */
  subject?: Requirement["subject"];
  profiles?: Profile[];
}

/** The chosen cases as one case file, with every shorthand spelt out, and their requirements. */
export function exportCases(options: ExportOptions = {}): {
  caseFile: CaseFile;
  requirements: Requirement[];
} {
  const { subject = "host", profiles, filters = [] } = options;
  const chosen = selectCases(planCases(subject, options).offered, filters, options.revision).filter(
    ({ requirement }) => !profiles?.length || profiles.includes(requirement.profile),
  );
  if (chosen.length === 0)
    throw new UsageError(`No case for a ${subject} is in ${profiles?.join(" or ")} and matches.`);
  const cases = chosen.map(({ origin: _origin, ...each }) => ({ ...each, requirement: each.requirement.id }));
  return {
    caseFile: { version: 3, cases },
    requirements: [...new Map(chosen.map(({ requirement }) => [requirement.id, requirement])).values()],
  };
}
