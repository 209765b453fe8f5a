import type { Finding } from "../../../base/diagnostics/finding.ts";
import { stringsAt } from "../read-manifest.ts";
import type { PackToCheck } from "./index.ts";

export function manifestKeyword({ pack: { manifest }, json }: PackToCheck): Finding[] {
  if (stringsAt(manifest, "keywords").includes("pi-package") || manifest.private === true) return [];
  const cause = 'Without the keyword "pi-package", Pi\'s gallery will not list the pack.';
  return [{ code: "manifest-keyword", ...json.spanAt(["keywords"]), cause }];
}
