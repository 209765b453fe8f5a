import type { Diagnostic } from "../../spec/generated/check-report.ts";
import type { Kind, Run } from "../check/kind.ts";
import { withSeverities } from "../diagnostics/project-settings.ts";
import { readSource } from "../diagnostics/source.ts";

const codes = ["file-encoding", "byte-order-mark"];

/** An editor decodes a file and hides its byte order mark, and saves it the same way. Only the disk shows either. */
export async function savedFormDiagnostics(
  path: string,
  shown: string,
  kind: Kind,
  run: Run,
): Promise<Diagnostic[]> {
  const { text, fault } = readSource(path);
  const isHidden =
    fault?.code === "file-encoding" || (text?.startsWith("\ufeff") && !shown.startsWith("\ufeff"));
  if (!isHidden) return [];
  const found = (await kind.check([path], run)).flatMap(({ diagnostics }) => diagnostics);
  // Their places and repairs are those of the bytes, and not of the editor's text.
  return withSeverities(found, run.settings)
    .filter(({ code }) => codes.includes(code))
    .map(({ severity, code, message, hint, file }) => ({
      severity,
      code,
      message,
      hint,
      file,
      line: 1,
      column: 1,
    }));
}
