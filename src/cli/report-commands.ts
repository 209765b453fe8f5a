import type { Command } from "commander";
import { testFormats } from "../../spec/report-formats.ts";
import { examples } from "./help.ts";
import { collect, formatOption } from "./options.ts";

/** The commands that work on saved test reports and traces. None runs any package. */
export function addReportCommands(program: Command): void {
  program
    .command("report")
    .summary("show traces as timelines, or a saved report in another format")
    .description("Show traces as timelines, in text or HTML, or print a saved test report in another format.")
    .argument("<path>", "a trace, a folder of traces, or the output of rolecall test --format json")
    .option(
      "--filter <text>",
      "show the traces whose title or case holds this, as for test (repeatable)",
      collect,
    )
    .option("--verbose", "shorten nothing: give whole requests, each failure in full, and every case")
    .addOption(formatOption(testFormats))
    .addHelpText(
      "after",
      examples("report traces --format html > traces.html", "report report.json --format junit > junit.xml"),
    )
    .action(async (file, flags) => (await import("./report-actions.ts")).reportAction(file, flags));

  program
    .command("compare")
    .summary("list the regressions between two saved test reports")
    .description("List the regressions between two saved test reports.")
    .argument("<earlier>", "a saved report")
    .argument("<later>", "a saved report")
    .option("--strict", "also fail on a SHOULD that regressed")
    .addOption(formatOption(["text", "json"]))
    .addHelpText("after", examples("compare released.json candidate.json"))
    .action(async (earlier, later, flags) =>
      (await import("./report-actions.ts")).compareAction(earlier, later, flags),
    );

  program
    .command("matrix")
    .summary("make an HTML page and badges from saved test reports")
    .description("Make an HTML page and badges from saved test reports.")
    .argument("<reports...>", "saved reports, one for each row")
    .requiredOption("--out <dir>", "where to write index.html and the badges")
    .addHelpText("after", examples("matrix reports/*.json --out site"))
    .action(async (files, flags) => (await import("./report-actions.ts")).matrixAction(files, flags));
}
