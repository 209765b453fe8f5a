import type { Finding } from "../../../base/diagnostics/finding.ts";
import { manifestPathProblems } from "../manifest-paths.ts";
import type { PackToCheck } from "./index.ts";

export function manifestPath({ pack, json }: PackToCheck): Finding[] {
  return manifestPathProblems(pack).map(({ at, ...finding }) => ({ ...finding, ...json.spanAt(at) }));
}
