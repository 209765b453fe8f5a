import { basename } from "node:path";
import { kindNames, settingsFileName } from "../../../../spec/check-constants.ts";
import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";
import { jsonSource, piParse } from "../../../base/diagnostics/json-source.ts";
import { readSettings } from "../../../base/diagnostics/read-settings.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { UsageError } from "../../../base/errors.ts";
import { shownPath } from "../../../base/files/paths.ts";
import type { FileResult, Run } from "../kind.ts";

/** Data files that no kind takes: rolecall's own settings, and what it does not know. */
export function checkOtherFiles(paths: string[], run: Run): Promise<FileResult[]> {
  const results = paths
    .filter((path) => !run.settings.isIgnored(path))
    .map(async (path) => {
      const file = shownPath(path, run.cwd);
      const findings = basename(path) === settingsFileName ? await settingsFindings(path) : [unknown(path)];
      return { file, selection: { hosts: [] }, diagnostics: toDiagnostics(findings, file, "") };
    });
  return Promise.all(results);
}

async function settingsFindings(path: string): Promise<Finding[]> {
  try {
    await readSettings(path);
    return [];
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return [{ code: "settings-invalid", ...wholeFile, cause: error.message.replace(path, settingsFileName) }];
  }
}

function unknown(path: string): Finding {
  const source = readSource(path);
  const fault = /\.json$/i.test(path) ? jsonSource(source).refusal(piParse, "file-unknown") : source.fault;
  return {
    code: "file-unknown",
    ...wholeFile,
    cause:
      `Neither its name nor its keys show what this file is, so it was not checked. ${fault?.cause ?? ""}`.trim(),
    hint: `Say what it is with --kind: ${kindNames.join(", ")}. A role is Markdown, in a file that ends in ".md".`,
  };
}
