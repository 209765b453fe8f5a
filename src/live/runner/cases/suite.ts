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
  /** It is the user's, and its failure fails the run. With `requirement`, so is that, and it runs whatever the profiles. */
  own?: "case" | "requirement";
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

/** `subject` is that of the requirements which the files bring with them. */
export function loadCases(
  files: string[],
  read = readCaseFile,
  subject: Requirement["subject"] = "host",
): SuiteCase[] {
  const contents = files.map((file) => ({ file, ...read(file) }));
  const own = contents.flatMap(({ file, requirements: brought = [] }) =>
    brought.map(({ id, text }): Requirement => {
      if (requirements.some((each) => each.id === id))
        throw new UsageError(`${file}: the spec has a requirement ${id} already.`);
      return {
        id,
        text,
        subject,
        profile: subject === "host" ? "catalog" : "role-packs",
        level: "MUST",
        source: file,
      };
    }),
  );
  return contents.flatMap(({ file, cases, needs: sharedNeeds = [] }) => {
    return cases.map((each) => {
      const isNamed = ({ id }: Requirement): boolean => id === each.requirement;
      const requirement = requirements.find(isNamed) ?? own.find(isNamed);
      if (!requirement)
        throw new UsageError(
          `${file}: ${each.id} names the unknown requirement ${each.requirement}. One of your own goes under "requirements".`,
        );
      const when = each.when.map((step): Step => (typeof step === "string" ? { [step]: {} } : step));
      const needs = each.needs ?? sharedNeeds.filter((id) => id !== each.id);
      return {
        ...each,
        requirement,
        when,
        needs,
        ...(own.includes(requirement) && { own: "requirement" as const }),
      };
    });
  });
}
