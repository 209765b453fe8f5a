import type { Unplaced } from "../../../base/diagnostics/finding.ts";
import type { Surroundings } from "../../../base/installed/surroundings.ts";
import { listed } from "../../../base/phrases.ts";

/** The same words for a tool, a skill and a model, so that a run says them once. */
export function notInstalled(surroundings: Surroundings | undefined): Unplaced | undefined {
  const absent = surroundings?.absentPackages().map(({ source }) => source) ?? [];
  const cause = `The names of extensions' tools, skills and models were not checked, as Pi's settings list what is not installed: ${listed(absent)}.`;
  return absent.length > 0 ? { code: "not-checked", cause } : undefined;
}
