import Type, { type TObject } from "typebox";
import { flag, optional } from "../../building-blocks.ts";
import contract from "../../profiles/catalog/formats/role-frontmatter.ts";
import { writingTools } from "../../profiles/catalog/vocabulary.ts";
import { listWith, lostLimits } from "./refusals.ts";
import { allOptional, commaList, example, roleName } from "./values.ts";

const keys = {
  ...contract.properties,
  ...allOptional({
    name: roleName,
    tools: commaList("The only tools that the child gets. Absent means no limit; there is no form for none."),
    "deny-tools": commaList(
      "Tools of the host itself that the child does not get. It leaves Pi's tools alone.",
    ),
    skills: commaList("Skills that the child loads before its task."),
    skill: commaList("Read where `skills` is absent."),
  }),
  "self-spawn": optional(flag("Whether the role may launch itself.", { default: false })),
};

export function herdrDialect(title: string, versions: string, without: string[]): TObject {
  return Type.Object(Object.fromEntries(Object.entries(keys).filter(([key]) => !without.includes(key))), {
    title,
    description: `Role frontmatter for pi-herdr-agents ${versions}. It is not YAML: a value is the rest of its line, quotes and comments included.`,
    ...lostLimits({
      denyKey: "deny-tools",
      misread: ["all", "\\*"],
      // It takes away only the host's own tools.
      others: { cli: false, "deny-tools": { not: listWith(writingTools) } },
    }),
    examples: [example],
  });
}
