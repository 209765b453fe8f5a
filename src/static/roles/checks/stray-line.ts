import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { unreadLimit } from "./tools-limit-ignored.ts";

export function strayLine(onHost: FileOnHost): Finding[] {
  const { outline } = onHost;
  // The lines of a lost limit would only echo that graver fault.
  if (outline.strays.length > 0 && unreadLimit(onHost).length > 0) return [];
  return outline.strays.slice(0, 1).map(({ start, end }) => ({
    code: "stray-line",
    start,
    end,
    cause: `This line is not a key${outline.strays.length > 1 ? `, nor are ${outline.strays.length - 1} more` : ""}.`,
    effect: "skip it",
    hint: "Join it to the value above, or move it below the frontmatter.",
  }));
}
