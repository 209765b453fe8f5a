import { learnCommand } from "../../../spec/check-constants.ts";
import type {
  CheckedFile,
  CheckReport,
  ChosenHost,
  Diagnostic,
} from "../../../spec/generated/check-report.ts";
import { chosenHost } from "../../base/descriptions/named-host.ts";
import { countBySeverity, eachGapOnce } from "../../base/diagnostics/finding.ts";
import { withSeverities } from "../../base/diagnostics/project-settings.ts";
import { readerOf } from "../roles/dialects/reader.ts";
import type { Baseline } from "./baseline.ts";
import type { FileResult, Run } from "./kind.ts";

const noKnownHost = "Pi's settings and extensions load no host that rolecall knows for these roles.";
const whatFollows = `Only what is wrong on every known host is reported, and nothing is repaired. Run "${learnCommand}", once for each version of your host. "rolecall test roles" launches the roles on it.`;

export function buildReport(
  results: FileResult[],
  run: Run,
  baseline?: Baseline,
  leftOut: Diagnostic[] = [],
): CheckReport {
  const hosts = new Map<string, ChosenHost>();
  const selections = [...new Set(results.map(({ selection }) => selection))];
  const assumed = selections.find(({ isAssumed }) => isAssumed);
  for (const { hosts: used, reason } of selections.filter(({ isAssumed }) => !isAssumed)) {
    for (const chosen of used.map((host) => chosenHost(host, reason)))
      if (!hosts.has(chosen.id)) hosts.set(chosen.id, chosen);
  }
  const sorted = results
    .map((result) => ({
      ...result,
      diagnostics: withSeverities(result.diagnostics, run.settings).sort(byPosition),
    }))
    .sort((left, right) => (left.file < right.file ? -1 : 1));
  const settled = baseline?.withoutKnown(sorted) ?? sorted;
  const unknown = settled.flatMap((result) => result.diagnostics);
  const diagnostics = [...unknown, ...withSeverities(leftOut, run.settings)].filter(eachGapOnce());
  return {
    version: 2,
    hosts: [...hosts.values()],
    ...(assumed && { unknownHost: [noKnownHost, assumed.reason, whatFollows].filter(Boolean).join(" ") }),
    files: settled.map(verdicts),
    diagnostics,
    ...(run.repairs && { changes: settled.flatMap(({ change }) => change ?? []) }),
    summary: {
      files: settled.length,
      ...countBySeverity(diagnostics),
      fixable: diagnostics.filter(({ fix }) => fix).length,
      ...(baseline && {
        baselined: sorted.flatMap((result) => result.diagnostics).length - unknown.length,
      }),
    },
  };
}

function byPosition(left: Diagnostic, right: Diagnostic): number {
  return left.line - right.line || left.column - right.column;
}

function verdicts({ file, selection, diagnostics }: FileResult): CheckedFile {
  const entries = (selection.isAssumed ? [] : selection.hosts).map((host) => {
    const { id } = readerOf(host);
    const { errors, warnings } = countBySeverity(
      diagnostics.filter(({ hosts }) => hosts?.includes(id) ?? true),
    );
    return [id, errors > 0 ? "error" : warnings > 0 ? "warning" : "ok"] as const;
  });
  return { file, hosts: Object.fromEntries(entries) };
}
