import lt from "semver/functions/lt.js";
import type { Code } from "../../../../spec/diagnostics/index.ts";
import type { Diagnostic } from "../../../../spec/generated/check-report.ts";
import { v1 } from "../../../../spec/profiles/artifacts/protocol.ts";
import { wholeFile } from "../../../base/diagnostics/finding.ts";
import { toDiagnostics } from "../../../base/diagnostics/to-diagnostics.ts";
import type { Run } from "../kind.ts";

/** Logs and state are judged as protocol v2. Where only earlier releases are named, this says so in place of a verdict. */
export function beforeV2(run: Run, code: Code, file: string): Diagnostic[] | undefined {
  const releases = (run.selection?.hosts ?? [])
    .filter(({ name }) => name === "pi-subagentura")
    .map(({ release }) => release);
  if (releases.length === 0 || !releases.every((release) => lt(release, v1.removedIn))) return undefined;
  const cause = `pi-subagentura ${releases[0]} still reads protocol v1, which rolecall does not model, so this file was not checked.`;
  const hint = `To see what an upgrade would refuse, use --host pi-subagentura@${v1.removedIn}.`;
  return toDiagnostics([{ code, severity: "info", ...wholeFile, cause, hint }], file, "");
}
