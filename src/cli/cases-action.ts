import type { Profile, Requirement } from "../../spec/generated/requirement.ts";
import { printableJson } from "../printable.ts";
import { exportCases } from "../runner/cases/export-cases.ts";

interface CasesFlags {
  subject: Requirement["subject"];
  profile?: Profile[];
  filter?: string[];
  revision?: string;
  boundaries: boolean;
  requirements?: boolean;
}

export function casesAction({ profile, filter, requirements, ...flags }: CasesFlags): void {
  const exported = exportCases({ ...flags, profiles: profile, filters: filter });
  process.stdout.write(`${printableJson(requirements ? exported.requirements : exported.caseFile)}\n`);
}
