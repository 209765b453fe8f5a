import type { Finding } from "../../../base/diagnostics/finding.ts";
import { manifestPathProblems } from "../manifest-paths.ts";
import type { PackSubject } from "./index.ts";

export function manifestPath({ pack, json }: PackSubject): Finding[] {
  return manifestPathProblems(pack).map(({ at, ...finding }) => ({ ...finding, ...json.spanAt(at) }));
}
