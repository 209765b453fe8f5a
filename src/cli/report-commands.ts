import type { Command } from "commander";
import { testFormats } from "../../spec/report-formats.ts";
import { examples } from "./help.ts";
import { formatOption } from "./options.ts";

/** The commands that work on saved test reports. None runs any package. */
export function addReportCommands(program: Command): void {
  program
    .command("report")
    .summary("print a saved test report in another format")
    .description("Print a saved test report in another format.")
    .argument("<file>", "the output of rolecall test --format json")
    .option("--verbose", "give each failure in full, and list every case")
    .addOption(formatOption(testFormats))
    .addHelpText("after", examples("report report.json --format junit > junit.xml"))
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
    .argument("<reports...>", "saved reports, one for each column")
    .requiredOption("--out <dir>", "where to write index.html and the badges")
    .addHelpText("after", examples("matrix reports/*.json --out site"))
    .action(async (files, flags) => (await import("./report-actions.ts")).matrixAction(files, flags));
}
