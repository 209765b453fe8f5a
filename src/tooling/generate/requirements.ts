import type { Case, CaseFile } from "../../../spec/generated/case-file.ts";
import type { Requirement } from "../../../spec/generated/requirement.ts";
import type { UpstreamStatements } from "../../../spec/generated/upstream-statements.ts";
import { originatingReleases } from "../../../spec/profiles/names.ts";
import { generateBoundaries } from "./boundaries/index.ts";
import { regionOf, regionsOf } from "./chapters.ts";
import { endingsFile, generateEndings } from "./endings.ts";
import { type GeneratedFiles, markdownPage, markdownTable, tableModule } from "./generated-file.ts";
import { assertValid, loadSchema } from "./load-formats.ts";
import { readFiles, readValidFiles } from "./read-sources.ts";
import { statementsPage } from "./statements.ts";

/** What holds the requirements up. */
interface Proof {
  authored: (Case & { file: string })[];
  boundary: { requirement: string }[];
  faults: { caughtBy: string; fault: string }[];
}

export async function readRequirements(root: string): Promise<Requirement[]> {
  const schema = await loadSchema(root, "spec/kit/requirement.ts");
  const requirements = ["spec/profiles/*", "spec/combinations"]
    .flatMap((folder) => readFiles<Requirement[]>(root, `${folder}/requirements*.yaml`))
    .flatMap(([, listed]) => listed);
  for (const requirement of requirements) assertValid(schema, requirement, `Requirement ${requirement.id}`);
  return requirements;
}

/** The table of requirements, their boundary cases, and the pages that trace them. */
export async function generateRequirements(root: string): Promise<GeneratedFiles> {
  const requirements = await readRequirements(root);
  const sections = regionsOf(root, "requirements");
  const chapters = new Map(requirements.map((each) => [each.id, regionOf(each, sections).chapter]));
  const link = (id: string): string => `[\`${id}\`](../../${chapters.get(id)}#${id})`;
  const boundaries = await generateBoundaries(root);
  const endings = generateEndings(root);
  const documents = await readValidFiles<UpstreamStatements>(
    root,
    "spec/statements/*.yaml",
    "upstream-statements",
  );
  return {
    ...boundaries.files,
    ...endings.files,
    "spec/generated/requirements.ts": tableModule({
      source: "spec/profiles",
      imports: 'import type { Requirement } from "./requirement.ts";',
      name: "requirements",
      type: "Requirement[]",
      value: requirements,
    }),
    "docs/reference/statements.md": statementsPage(
      documents.map(([, document]) => document),
      link,
    ),
    "docs/reference/coverage.md": coveragePage(requirements, link, {
      authored: [
        ...readFiles<CaseFile>(root, "conformance/cases/**/*.yaml").filter(([file]) => file !== endingsFile),
        [endingsFile, endings] as const,
      ].flatMap(([file, { cases }]) => cases.map((each) => ({ ...each, file }))),
      boundary: boundaries.cases,
      faults: readFiles<Proof["faults"]>(root, "conformance/faults/**/*.yaml").flatMap(
        ([, faults]) => faults,
      ),
    }),
  };
}

function proofOf(requirements: Requirement[], { authored, boundary, faults }: Proof): Proof {
  const ids = new Set(requirements.map(({ id }) => id));
  return {
    authored: authored.filter(({ requirement }) => ids.has(requirement)),
    boundary: boundary.filter(({ requirement }) => ids.has(requirement)),
    faults: faults.filter(({ caughtBy }) => ids.has(caughtBy.replace(/\/[^/]+$/, ""))),
  };
}

function coveragePage(requirements: Requirement[], link: (id: string) => string, proof: Proof): string {
  const titleOf = ({ profile, subject }: Requirement): string =>
    subject === "combination" ? "Known combinations" : `${profile}: what a ${subject} owes`;
  const sections = [...new Set(requirements.map(titleOf))].map(
    (title) => [title, requirements.filter((each) => titleOf(each) === title)] as const,
  );
  const counts = ([title, some]: readonly [string, Requirement[]]): string[] => {
    const { authored, boundary, faults } = proofOf(some, proof);
    const atLevel = (wanted: string): Requirement[] => some.filter(({ level }) => level === wanted);
    const lists = [atLevel("MUST"), atLevel("SHOULD"), authored, boundary, faults];
    return [title, ...lists.map(({ length }) => String(length))];
  };
  return markdownPage("spec/profiles", [
    "# Coverage",
    "This page gives each requirement of [the spec](../../spec/README.md) its source, its cases and its seeded faults. [Upstream statements](statements.md) traces the other way.",
    markdownTable(
      ["Section", "MUST", "SHOULD", "Authored cases", "Boundary cases", "Seeded faults"],
      [...sections, ["All", requirements] as const].map(counts),
    ),
    ...sections.flatMap(([title, some]) => [
      `## ${title}`,
      ...some.flatMap((each) => [`### ${link(each.id)}`, factsOf(each, proofOf([each], proof))]),
    ]),
  ]);
}

const originWords: Record<NonNullable<Requirement["origin"]>, string> = {
  "kept-run": "keeps it (run)",
  "kept-read": "keeps it (read, not run)",
  "broken-run": "does not keep it (run)",
  "broken-read": "does not keep it (read, not run)",
  unknown: "unknown",
};

function factsOf({ id, profile, source, origin }: Requirement, proof: Proof): string {
  const nameOf = (caseId: string): string => caseId.slice(id.length + 1);
  const cases = proof.authored.map(
    (each) =>
      `[${nameOf(each.id)}](../../${each.file})${each.only ? ` (${each.only} only)` : ""}${each.referenceOnly ? " (the reference's own)" : ""}`,
  );
  const facts = [
    `Source: ${source}`,
    ...(origin ? [`${originatingReleases[profile]}: ${originWords[origin]}`] : []),
    `Cases: ${cases.join(", ")}`,
    ...(proof.boundary.length > 0 ? [`Boundary cases: ${proof.boundary.length}`] : []),
    ...proof.faults.map(({ caughtBy, fault }) => `Seeded fault, caught by \`${nameOf(caughtBy)}\`: ${fault}`),
  ];
  return facts.map((fact) => `- ${fact}`).join("\n");
}
