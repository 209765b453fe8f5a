import type { Diagnostic, Severity } from "../../../spec/generated/test-roles-report.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { listed, quoted } from "../../base/phrases.ts";
import { editingTools, isWithheld, withheldAmong } from "../../static/roles/limits.ts";
import type { Subject } from "./subjects.ts";

export function diagnostic(
  severity: Severity,
  code: string,
  file: string,
  message: string,
  hint?: string,
): Diagnostic {
  return { severity, code, message, file, line: 1, column: 1, ...(hint && { hint }) };
}

/** Those of the offered tools that the role was meant not to have. */
export function withheldTools({ limits, skills = [], hasMemory }: Subject, offered: string[]): string[] {
  const mayEdit = editingTools.some((tool) => !isWithheld(tool, limits));
  // A child reads its skills and its memory with `read`, and one that may change files keeps its memory with both tools.
  const implied = [
    ...(skills.length > 0 || hasMemory ? ["read"] : []),
    ...(hasMemory && mayEdit ? editingTools : []),
  ];
  // Some hosts give the tools of extensions by other rules than the list.
  const governed = offered.filter((tool) => piTools.includes(tool) && !implied.includes(tool));
  return [
    ...new Set(limits.flatMap((limit) => withheldAmong(limit.kind === "deny" ? offered : governed, limit))),
  ];
}

/** Compares what a child was offered with what its role was meant to get. `file` is where to report it. */
export function judgeTools(subject: Subject, offered: string[], file: string): Diagnostic[] {
  const { name, limits } = subject;
  const extra = withheldTools(subject, offered);
  const wanted = limits.flatMap(({ kind, names }) =>
    kind === "allow" ? names.map((each) => each.toLowerCase()) : [],
  );
  const missing = piTools.filter(
    (tool) => wanted.includes(tool) && !offered.includes(tool) && !isWithheld(tool, limits),
  );
  const hint = '"rolecall check" gives the cause on a host that it knows.';
  return [
    ...(extra.length > 0
      ? [
          diagnostic(
            "error",
            "tools-limit-ignored",
            file,
            `The child of ${quoted(name)} got ${listed(extra)}, which the role withholds.`,
            hint,
          ),
        ]
      : []),
    ...(missing.length > 0
      ? [
          diagnostic(
            "warning",
            "tools-missing",
            file,
            `The child of ${quoted(name)} did not get ${listed(missing)}, which the role lists.`,
            hint,
          ),
        ]
      : []),
  ];
}
