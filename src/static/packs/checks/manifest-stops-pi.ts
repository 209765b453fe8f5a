import type { Finding } from "../../../base/diagnostics/finding.ts";
import { declaresRoles, offersPi } from "../find-pack.ts";
import type { PackToCheck } from "./index.ts";

export function manifestStopsPi({ pack, json }: PackToCheck): Finding[] {
  if (offersPi(pack) || !declaresRoles(pack)) return [];
  const cause = "The manifest declares only roles, and Pi 1.10 does not start with such a local package.";
  return [
    { code: "manifest-stops-pi", ...json.spanAt(["pi"]), cause, hint: 'Add "extensions": [] under "pi".' },
  ];
}
