import Type from "typebox";
import { choice, closed, count, formatVersion, list, names, optional, text } from "../building-blocks.ts";

const ConvertedFile = closed(
  {
    file: text("The source file."),
    status: choice(["converted", "refused"], "Nothing is written for a refused file."),
    reason: optional(text("Why it was refused.")),
    output: optional(text("The file that holds the converted role.")),
    name: optional(text("The role's name on the target host.")),
    tools: optional(
      Type.Union([Type.Array(Type.String()), Type.Null()], {
        description: "The tools that the target host gives it, or null where it applies no limit.",
      }),
    ),
    lost: names("Each thing that could not be carried over as it was."),
  },
  { title: "ConvertedFile", description: "What became of one file." },
);

export default closed(
  {
    version: formatVersion(1),
    from: text("The source, as NAME@VERSION or `claude-code`."),
    to: text("The target host, as NAME@VERSION."),
    files: list(ConvertedFile, "Every file that was read."),
    summary: closed(
      { converted: count("How many files were converted."), refused: count("How many were refused.") },
      { description: "The totals." },
    ),
  },
  {
    title: "ConvertReport",
    description: "What `rolecall convert --format json` prints.",
    examples: [
      {
        version: 1,
        from: "claude-code",
        to: "pi-subagents@0.88.1",
        files: [
          {
            file: "scout.md",
            status: "converted",
            output: "out/scout.md",
            name: "scout",
            tools: ["read", "find"],
            lost: ['The key "color" has no equivalent.'],
          },
        ],
        summary: { converted: 1, refused: 0 },
      },
    ],
  },
);
