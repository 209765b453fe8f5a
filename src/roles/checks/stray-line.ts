import type { Finding } from "../../diagnostics/finding.ts";
import type { Subject } from "../subject.ts";

export function strayLine({ outline }: Subject): Finding[] {
  return outline.strays.slice(0, 1).map(({ start, end }) => ({
    code: "stray-line",
    start,
    end,
    cause: `This line is not a key${outline.strays.length > 1 ? `, nor are ${outline.strays.length - 1} more` : ""}.`,
    effect: "skip it",
    hint: "Join it to the value above, or move it below the frontmatter.",
  }));
}
