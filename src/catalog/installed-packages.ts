import { join } from "node:path";
import type { Diagnostic } from "../../spec/generated/roles-report.ts";
import { packageNameOf } from "../descriptions/resolve-host.ts";
import { wholeFile } from "../diagnostics/finding.ts";
import { toDiagnostics } from "../diagnostics/to-diagnostics.ts";
import type { Places } from "../files/paths.ts";
import { hostOfPackage } from "../installed/host-of-package.ts";
import { packageEntries, piSettingsIn, settingsPackages, sourceOf } from "../installed/pi-settings.ts";
import { listed } from "../phrases.ts";
import type { Reader } from "../roles/dialects/reader.ts";

/** Only running a package shows whether it is a pack, so those in Pi's settings are named and not read. */
export function unreadPackages({ host }: Reader, places: Places): Diagnostic[] {
  if (!host.packs) return [];
  const hostSources = settingsPackages(places)
    .filter(({ folder }) => hostOfPackage(folder)?.name === host.name)
    .map(({ source }) => source);
  return [places.agentDir, join(places.cwd, ".pi")].map(piSettingsIn).flatMap((file) => {
    const sources = packageEntries(file)
      .flatMap(sourceOf)
      .filter((source) => !hostSources.includes(source))
      .filter((source) => !source.replace(/(?<=.)@[^/]*$/, "").endsWith(packageNameOf(host)));
    const cause = `These settings install ${listed(sources)}. Any roles that they ship are not in this list.`;
    const hint = 'Name each pack\'s folder with --pack, or run "rolecall compat", which loads them.';
    return sources.length > 0
      ? toDiagnostics([{ code: "packs-not-read", cause, hint, ...wholeFile }], file, "")
      : [];
  });
}
