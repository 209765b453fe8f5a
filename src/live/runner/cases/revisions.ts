import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { SpecRevision } from "../../../../spec/generated/spec-revision.ts";
import { validateSpecRevision } from "../../../../spec/generated/validators/spec-revision.ts";
import { UsageError } from "../../../base/errors.ts";
import { readDocument } from "../../../base/formats/read-document.ts";
import { packagePath } from "../../../package-root.ts";
import type { SuiteCase } from "./suite.ts";

const folder = packagePath("conformance/revisions");

export const revisionFile = (name: string): string => `${folder}/${name}.json`;

/** Oldest first. */
export function revisionNames(): string[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith(".json"))
    .map((file) => basename(file, ".json"))
    .sort();
}

export function readRevision(name: string): SpecRevision {
  const names = revisionNames();
  if (!names.includes(name))
    throw new UsageError(
      `There is no revision ${JSON.stringify(name)}. This rolecall has: ${names.join(", ")}.`,
    );
  return readDocument(revisionFile(name), validateSpecRevision);
}

/** The cases of a revision, with the levels that they had then. */
export function inRevision(cases: SuiteCase[], revision: SpecRevision): SuiteCase[] {
  const ids = new Set(revision.cases);
  return cases
    .filter(({ id }) => ids.has(id))
    .map(({ requirement, needs, ...each }) => ({
      ...each,
      requirement: { ...requirement, level: revision.requirements[requirement.id] ?? requirement.level },
      needs: needs.filter((id) => ids.has(id)),
    }));
}

export function revisionOf(cases: SuiteCase[]): SpecRevision {
  return {
    version: 1,
    requirements: Object.fromEntries(cases.map(({ requirement }) => [requirement.id, requirement.level])),
    cases: cases.map(({ id }) => id).sort(),
  };
}

/** The ids that a revision promised and `current` lacks. */
export function vanishedIds(revision: SpecRevision, current: SpecRevision): string[] {
  const idsOf = ({ requirements, cases }: SpecRevision): string[] => [...Object.keys(requirements), ...cases];
  const present = new Set(idsOf(current));
  return idsOf(revision).filter((id) => !present.has(id));
}
