import Type from "typebox";
import { choice, closed, count, formatVersion, list, map, optional, text } from "../building-blocks.ts";
import { ChosenHost } from "./parts/chosen-host.ts";
import { Diagnostic, diagnosticCounts } from "./parts/diagnostic.ts";

const CheckedFile = closed(
  {
    file: text("The file."),
    hosts: map(
      choice(["ok", "warning", "error"], "The worst diagnostic of this file on that host."),
      "The verdict of each host, by NAME@VERSION.",
    ),
  },
  { title: "CheckedFile", description: "One row of the file-by-host table." },
);

const FileChange = closed(
  {
    file: text("The file."),
    diff: Type.String({ description: "The repair, as a unified diff." }),
    written: Type.Boolean({ description: "Whether the file was replaced." }),
  },
  { title: "FileChange", description: "What `--fix` did to a file, or `--diff` would do." },
);

export default closed(
  {
    version: formatVersion(1, 2),
    hosts: list(ChosenHost, "The hosts by which the files were judged."),
    unknownHost: optional(text("Where the host of some roles is unknown: why, and what to do.")),
    files: list(CheckedFile, "Every file that was checked."),
    diagnostics: list(Diagnostic, "By file and position. After `--fix`, what is left."),
    changes: optional(list(FileChange, "Only with `--fix` or `--diff`.")),
    summary: closed(
      {
        files: count("How many files were checked."),
        ...diagnosticCounts,
        fixable: count("How many diagnostics `--fix` repairs."),
        baselined: optional(count("With `--baseline`: how many known diagnostics were left out.")),
      },
      { description: "The totals." },
    ),
  },
  {
    title: "CheckReport",
    description: "What `rolecall check --format json` prints.",
    examples: [
      {
        version: 1,
        hosts: [{ id: "pi-subagents@0.88.1", evidence: "measured" }],
        files: [{ file: "scout.md", hosts: { "pi-subagents@0.88.1": "error" } }],
        diagnostics: [
          {
            severity: "error",
            code: "file-empty",
            message: "The file is empty.",
            file: "scout.md",
            line: 1,
            column: 1,
          },
        ],
        summary: { files: 1, errors: 1, warnings: 0, infos: 0, fixable: 0 },
      },
    ],
  },
);
