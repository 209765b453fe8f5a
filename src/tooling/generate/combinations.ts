import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { compatCodes } from "../../../spec/combinations/compat-codes.ts";
import type { Combination } from "../../../spec/generated/combination.ts";
import { type GeneratedFiles, markdownPage, markdownTable, tableModule } from "./generated-file.ts";
import { assertValid, loadSchema } from "./load-formats.ts";

const source = "spec/combinations/known.yaml";

export async function generateCombinations(root: string): Promise<GeneratedFiles> {
  const schema = await loadSchema(root, "spec/kit/combination.ts");
  const combinations: Combination[] = parse(readFileSync(join(root, source), "utf8"));
  for (const combination of combinations) assertValid(schema, combination, `Combination ${combination.id}`);
  return {
    "spec/generated/combinations.ts": tableModule({
      source,
      imports: 'import type { Combination } from "./combination.ts";',
      name: "knownCombinations",
      type: "Combination[]",
      value: combinations,
    }),
    "docs/reference/combinations.md": markdownPage(source, [
      "# Known incompatible combinations",
      "`rolecall compat` recognises each of these, and `rolecall test combinations` reproduces them. **Measured** means seen on the real packages. **Simulated** means that the real release could not be run, so a fixture with its documented behaviour stands in.",
      ...combinations.flatMap(section),
      "## Codes of `compat`",
      markdownTable(
        ["Code", "Meaning"],
        Object.entries(compatCodes).map(([code, meaning]) => [`\`${code}\``, meaning]),
      ),
    ]),
  };
}

function section({ id, title, when, basis, symptom, remedy, evidence }: Combination): string[] {
  const applies = when.host ? `${when.host} \`${when.versions ?? "*"}\`` : "any packages";
  return [
    `## ${title}`,
    `\`${id}\`, ${applies}, **${basis}**`,
    `- Symptom: ${symptom}\n- Remedy: ${remedy}\n- Evidence: ${evidence}`,
  ];
}
