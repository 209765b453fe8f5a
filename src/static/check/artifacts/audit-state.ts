import { type Refusal, type StateFault, StateStore } from "../../../../reference/delivery/index.ts";
import type { Code } from "../../../../spec/diagnostics/index.ts";
import type { Diagnostic } from "../../../../spec/generated/check-report.ts";
import { v1 } from "../../../../spec/profiles/artifacts/protocol.ts";
import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";
import { readJsonText } from "../../../base/diagnostics/json-source.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import { groupBy } from "../../../base/group-by.ts";

const codes: Record<StateFault["kind"], Code> = {
  version: "state-version",
  "removed-field": "state-removed-field",
  intent: "state-intent",
  size: "state-invalid",
  shape: "state-invalid",
};

const moveAside = "move the file aside while Pi is closed. The artifact folders stay.";
const upgradeHint = `Let its subagents finish on the release that wrote it (${v1.lastRelease} is the last with protocol v1), then ${moveAside}`;
const repairHint = `Mend it, or ${moveAside}`;

/** Why a host will refuse a state file, by the reader that the reference host uses. Repeats are counted. */
export function auditState(path: string, file: string): Diagnostic[] {
  const { text = "", refusal } = new StateStore(path).inspect();
  if (!refusal) return [];
  const json = readJsonText(text);
  const refused = (why: string): string =>
    `${why.replace(/\.$/, "")}. A host refuses the whole file as ${refusal.reason}: it loads nothing, and every change fails.`;
  if (!refusal.faults) {
    const { text: garbled = "", fault } = readSource(path);
    if (fault?.code === "file-encoding")
      return toDiagnostics([{ ...fault, code: "state-invalid", cause: refused(fault.cause) }], file, garbled);
    const span = (text !== "" && json.error) || wholeFile;
    const cause = refused(`The file cannot be used: ${whyUnusable(refusal, text, json.error?.problem)}`);
    return toDiagnostics(
      [{ code: "state-invalid", start: span.start, end: span.end, cause, hint: repairHint }],
      file,
      text,
    );
  }
  return [...groupBy(refusal.faults, ({ why }) => why).values()].flatMap(
    ([{ kind, path: at, why }, ...repeats]) => {
      const more =
        repeats.length > 0
          ? `, here and in ${repeats.length} more place${repeats.length === 1 ? "" : "s"}`
          : "";
      const hint = codes[kind] === "state-invalid" ? repairHint : upgradeHint;
      const finding: Finding = {
        code: codes[kind],
        ...json.spanAt(at),
        cause: refused(`In this file, ${why}${more}`),
        hint,
      };
      return toDiagnostics([finding], file, text).map((diagnostic) => ({
        ...diagnostic,
        ...(repeats.length > 0 && { repeats: repeats.length }),
      }));
    },
  );
}

function whyUnusable({ reason, why }: Refusal, text: string, syntaxProblem: string | undefined): string {
  if (reason !== "malformed") return why;
  if (text.trim() === "") return "it is empty";
  if (text.startsWith("\ufeff")) return "it starts with a byte order mark";
  if (text.includes("\0")) return "it holds NUL bytes, as UTF-16 does";
  return syntaxProblem ? `it is not valid JSON (${syntaxProblem})` : why;
}
