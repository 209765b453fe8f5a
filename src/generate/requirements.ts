import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { parse } from "yaml";
import type { Requirement } from "../../spec/generated/requirement.ts";
import { type GeneratedFiles, markdownPage, markdownTable, tableModule } from "./generated-file.ts";
import { assertValid, loadSchema } from "./load-formats.ts";

export async function generateRequirements(root: string): Promise<GeneratedFiles> {
  const schema = await loadSchema(root, "spec/kit/requirement.ts");
  const requirements = globSync("spec/requirements/*.yaml", { cwd: root })
    .sort()
    .flatMap((file): Requirement[] => parse(readFileSync(join(root, file), "utf8")));
  for (const requirement of requirements) assertValid(schema, requirement, `Requirement ${requirement.id}`);
  return {
    "spec/generated/requirements.ts": tableModule({
      source: "spec/requirements",
      imports: 'import type { Requirement } from "./requirement.ts";',
      name: "requirements",
      type: "Requirement[]",
      value: requirements,
    }),
    "docs/reference/requirements.md": requirementsPage(requirements),
  };
}

function requirementsPage(requirements: Requirement[]): string {
  const heading = ({ profile, subject }: Requirement): string =>
    subject === "combination" ? "## Known combinations" : `## ${profile}: what a ${subject} owes`;
  const row = ({ id, level, text, note, source }: Requirement): string[] => [
    `\`${id}\``,
    level,
    note ? `${text} *${note}*` : text,
    source,
  ];
  return markdownPage("spec/requirements", [
    "# Requirements",
    "MUST marks what an upstream document states, the protocol rules that the originating host enforces, and one rule of rolecall's own: a declared tool limit is never widened. The other rules are SHOULD. Ids are permanent.",
    ...[...new Set(requirements.map(heading))].flatMap((title) => [
      title,
      markdownTable(
        ["Id", "Level", "Requirement", "Source"],
        requirements.filter((each) => heading(each) === title).map(row),
      ),
    ]),
  ]);
}
