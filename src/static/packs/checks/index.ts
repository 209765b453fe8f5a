import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { JsonText } from "../../../base/diagnostics/json-source.ts";
import type { ProjectSettings } from "../../../base/diagnostics/project-settings.ts";
import type { Reader } from "../../roles/dialects/reader.ts";
import type { Pack } from "../find-pack.ts";
import { fileNotPublished } from "./file-not-published.ts";
import { fixedAgentFolder } from "./fixed-agent-folder.ts";
import { hostPeer } from "./host-peer.ts";
import { manifestInvalid } from "./manifest-invalid.ts";
import { manifestKeyword } from "./manifest-keyword.ts";
import { manifestPath } from "./manifest-path.ts";
import { manifestStopsPi } from "./manifest-stops-pi.ts";
import { packWithoutRoles } from "./pack-without-roles.ts";
import { roleShadowed } from "./role-shadowed.ts";

/** A pack whose package.json parses, and the hosts that it is for. */
export interface PackToCheck {
  pack: Pack;
  /** The packs that the same run has checked before it. */
  earlier: Pack[];
  json: JsonText;
  readers: Reader[];
  settings: ProjectSettings;
}

/** What package.json says. */
const manifestChecks = [hostPeer, manifestStopsPi, manifestKeyword];

/** What the pack then gives its users. */
const contentChecks = [packWithoutRoles, fileNotPublished, roleShadowed, fixedAgentFolder];

/** A manifest that is invalid, or points nowhere, ends the search: the rest would echo it. */
export async function runPackChecks(toCheck: PackToCheck): Promise<Finding[]> {
  const invalid = manifestInvalid(toCheck);
  if (invalid.some(({ severity }) => severity !== "warning")) return invalid;
  const ofPaths = manifestPath(toCheck);
  const findings = [...invalid, ...ofPaths, ...manifestChecks.flatMap((check) => check(toCheck))];
  if (ofPaths.length > 0) return findings;
  return [...findings, ...(await Promise.all(contentChecks.map((check) => check(toCheck)))).flat()];
}
