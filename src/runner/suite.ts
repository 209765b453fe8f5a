import { globSync } from "tinyglobby";
import type { Case, Step } from "../../spec/generated/case-file.ts";
import type { Requirement } from "../../spec/generated/requirement.ts";
import { requirements } from "../../spec/generated/requirements.ts";
import { validateCaseFile } from "../../spec/generated/validators/case-file.ts";
import { readDocument } from "../formats/read-document.ts";
import { packagePath } from "../package-root.ts";

/** A case with its requirement looked up and its shorthands spelt out. */
export interface SuiteCase extends Omit<Case, "requirement" | "when" | "needs"> {
  requirement: Requirement;
  when: Step[];
  needs: string[];
}

let allCases: SuiteCase[] | undefined;

/** The cases for one kind of subject, in the order of their requirements. */
export function loadSuite(subject: Requirement["subject"]): SuiteCase[] {
  allCases ??= loadCases(
    globSync("**/*.yaml", { cwd: packagePath("conformance/cases"), absolute: true }).sort(),
  );
  return allCases
    .filter(({ requirement }) => requirement.subject === subject)
    .sort((left, right) => requirements.indexOf(left.requirement) - requirements.indexOf(right.requirement));
}

export function loadCases(files: string[]): SuiteCase[] {
  return files.flatMap((file) => {
    const { cases, needs: sharedNeeds = [] } = readDocument(file, validateCaseFile);
    return cases.map((each) => {
      const requirement = requirements.find(({ id }) => id === each.requirement);
      if (!requirement)
        throw new Error(`${file}: ${each.id} names the unknown requirement ${each.requirement}.`);
      const when = each.when.map((step): Step => (typeof step === "string" ? { [step]: {} } : step));
      return { ...each, requirement, when, needs: each.needs ?? sharedNeeds.filter((id) => id !== each.id) };
    });
  });
}
