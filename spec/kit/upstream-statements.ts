import { closed, formatVersion, list, names, optional, text } from "../building-blocks.ts";

const UpstreamStatement = closed(
  {
    lines: text("Where it stands, such as `7` or `7-9`.", { pattern: "^\\d+(-\\d+)?$" }),
    says: text("What it says, in rolecall's words."),
    requirements: optional(names("The requirements that hold it.", { minItems: 1 })),
    leftOut: optional(text("Instead: why none does.")),
  },
  { title: "UpstreamStatement", description: "One statement.", minProperties: 3, maxProperties: 3 },
);

export default closed(
  {
    version: formatVersion(1),
    document: text("The document's name."),
    file: text("The name of the copy whose lines are counted."),
    statements: list(UpstreamStatement, "Every statement, in order."),
  },
  {
    title: "UpstreamStatements",
    description: "What became of each statement of an upstream document.",
    examples: [
      {
        version: 1,
        document: "pi-herdr-roles compatibility",
        file: "pi-herdr-roles-compatibility.md",
        statements: [
          { lines: "8", says: "The host has no roles.", requirements: ["role-packs/bundles-no-roles"] },
        ],
      },
    ],
  },
);
