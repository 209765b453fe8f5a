import type { Case, Step } from "../../../../spec/generated/case-file.ts";
import type { Requirement } from "../../../../spec/generated/requirement.ts";
import { requirements } from "../../../../spec/generated/requirements.ts";
import { UsageError } from "../../../base/errors.ts";
import { caseFilesIn, caseFolders, readBuiltInCaseFile, readCaseFile } from "./parsed-cases.ts";

/** A case with its requirement looked up and its shorthands spelt out. */
export interface SuiteCase extends Omit<Case, "requirement" | "when" | "needs"> {
  requirement: Requirement;
  when: Step[];
  needs: string[];
  /** Absent for an authored case. */
  origin?: "boundary";
}

let authoredCases: SuiteCase[] | undefined;
let boundaryCases: SuiteCase[] | undefined;

/** The authored cases for one kind of subject, in the order of their requirements. */
export function loadSuite(subject: Requirement["subject"]): SuiteCase[] {
  authoredCases ??= loadFolder(caseFolders.authored);
  return authoredCases.filter(({ requirement }) => requirement.subject === subject);
}

/** The host cases that are generated from the schemas. */
export function loadBoundaryCases(): SuiteCase[] {
  boundaryCases ??= loadFolder(caseFolders.boundary).map((each) => ({ ...each, origin: "boundary" }));
  return boundaryCases;
}

/** The cases of every subject, authored and generated. */
export function loadEveryCase(): SuiteCase[] {
  return [...(["host", "pack", "combination"] as const).flatMap(loadSuite), ...loadBoundaryCases()];
}

function loadFolder(folder: string): SuiteCase[] {
  const place = ({ requirement }: SuiteCase): number => requirements.indexOf(requirement);
  return loadCases(caseFilesIn(folder), readBuiltInCaseFile).sort(
    (left, right) => place(left) - place(right),
  );
}

export function loadCases(files: string[], read = readCaseFile): SuiteCase[] {
  return files.flatMap((file) => {
    const { cases, needs: sharedNeeds = [] } = read(file);
    return cases.map((each) => {
      const requirement = requirements.find(({ id }) => id === each.requirement);
      if (!requirement)
        throw new UsageError(`${file}: ${each.id} names the unknown requirement ${each.requirement}.`);
      const when = each.when.map((step): Step => (typeof step === "string" ? { [step]: {} } : step));
      return { ...each, requirement, when, needs: each.needs ?? sharedNeeds.filter((id) => id !== each.id) };
    });
  });
}
