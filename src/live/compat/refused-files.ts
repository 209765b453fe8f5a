// Files that Pi takes and a host does not. Running the host shows neither fault: it gets a clean copy of the
// settings, and passes over a manifest in silence.
import type { Diagnostic } from "../../../spec/generated/check-report.ts";
import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import type { Places } from "../../base/files/paths.ts";
import { refusedSettings } from "../../static/catalog/refused-settings.ts";
import { atKey, readManifest } from "../../static/packs/read-manifest.ts";
import { readerOf } from "../../static/roles/dialects/reader.ts";
import { diagnostic, type Member, manifestOrFolder } from "../set-up/member.ts";
import type { Configured } from "../set-up/user-settings.ts";

/** `folders` are given where the user's settings were read. */
export function refusedFiles(
  members: Member[],
  { settings }: Configured,
  folders?: Places,
): CompatDiagnostic[] {
  return members.flatMap((owner) => {
    const { host, isFork } = owner;
    if (!host || isFork) return [];
    // An untrusted project's settings are not read.
    const ofSettings = folders
      ? refusedSettings(host, { ...folders, cwd: settings.project && folders.cwd })
      : [];
    return [
      ...ofSettings.map((found) => ({ owner, found })),
      ...members.flatMap((pack) => refusedManifest(pack, host).map((found) => ({ owner: pack, found }))),
    ].map(({ owner: blamed, found: { message, file, line, column, hint } }) => ({
      ...diagnostic("error", "listing-fails", [blamed], message, file),
      line,
      column,
      ...(hint && { hint }),
    }));
  });
}

function refusedManifest(pack: Member, host: Host): Diagnostic[] {
  if (typeof host.packs !== "object" || !host.packs.manifestKeys?.some((key) => atKey(pack.manifest, key)))
    return [];
  const reader = readerOf(host);
  const { json, faults, isLostOn } = readManifest(pack.folder, [reader]);
  return isLostOn(reader) ? toDiagnostics(faults, manifestOrFolder(pack), json.text) : [];
}
