import { resolve } from "node:path";
import type { Finding } from "../../diagnostics/finding.ts";
import { isPresent } from "../../files/paths.ts";
import { atKey, manifestRoleKeys } from "../read-manifest.ts";
import type { PackSubject } from "./index.ts";

export function manifestStopsPi({ pack: { folder, manifest }, json }: PackSubject): Finding[] {
  const loadsNothing = ["extensions", "skills", "prompts", "themes"].every(
    (kind) =>
      atKey(manifest, `pi.${kind}`) === undefined && ("pi" in manifest || !isPresent(resolve(folder, kind))),
  );
  if (!loadsNothing || manifestRoleKeys().every((key) => atKey(manifest, key) === undefined)) return [];
  const cause = "The manifest declares only roles, and Pi 1.10 does not start with such a local package.";
  return [
    { code: "manifest-stops-pi", ...json.spanAt(["pi"]), cause, hint: 'Add "extensions": [] under "pi".' },
  ];
}
