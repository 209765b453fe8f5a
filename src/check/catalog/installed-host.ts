import { UsageError } from "../../errors.ts";
import { type Places, shownPath } from "../../files/paths.ts";
import type { Host } from "../../hosts/resolve-host.ts";
import { settingsPackages } from "../../pack/settings-packages.ts";
import { hostOfPackage } from "../host-of-package.ts";
import { namedHost } from "../named-host.ts";

/** The host that this user runs, at its installed version. `choice` is `NAME[@VERSION]`, and decides what it names. */
export function usersHost(choice: string | undefined, places: Places): { host: Host; reason?: string } {
  const installed = settingsPackages(places).flatMap(({ folder, settingsFile }) => {
    const host = hostOfPackage(folder);
    return host ? [{ host, reason: `${shownPath(settingsFile, places.cwd)} installs it` }] : [];
  });
  if (choice !== undefined)
    return installed.find(({ host }) => host.name === choice) ?? { host: namedHost(choice) };

  const names = [...new Set(installed.map(({ host }) => host.name))];
  if (installed[0] && names.length === 1) return installed[0];
  const found = names.length === 0 ? "no host that rolecall knows" : names.join(" and ");
  throw new UsageError(
    `Pi's settings install ${found}, so roles needs --host NAME[@VERSION], such as --host ${names[0] ?? "pi-subagents"}.`,
  );
}
