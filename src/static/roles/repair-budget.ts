import { type Analysis, analyse } from "./analyse.ts";
import type { RoleContext } from "./file-on-host.ts";

/** In characters of frontmatter. It allows an ordinary role some hundreds of repairs, and the largest two. */
const allowance = 256 * 1024;

/** Reads edited versions of one file. Each reading costs as much as the first, so their sum is bounded. */
export class RepairBudget {
  private readonly known = new Map<string, Analysis>();
  private left = allowance;

  /** What the hosts make of `text`, a version of `before`. Undefined from the moment that the budget is spent. */
  analyse(text: string, before: Analysis, context: RoleContext): Analysis | undefined {
    if (this.left < 0) return undefined;
    // Each host that has a fault proposes the same edits for it.
    const key = `${context.readers.map(({ id }) => id)}\n${text}`;
    const known = this.known.get(key);
    this.left -= known ? costOf(before) / 16 : costOf(before);
    if (this.left < 0) return undefined;
    const analysis = known ?? analyse(text, context);
    this.known.set(key, analysis);
    return analysis;
  }
}

/** The prompt is only copied, which is far quicker than parsing. */
function costOf({ text, outline, readings }: Analysis): number {
  const blocks = [outline, ...[...readings.values()].map(({ frontmatter }) => frontmatter)];
  return 100 + Math.max(...blocks.map((each) => each?.block.length ?? 0)) + text.length / 64;
}
