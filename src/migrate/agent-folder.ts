import { basename, dirname, join } from "node:path";
import { installFolders } from "../../spec/upgrades.ts";
import { allHosts } from "../descriptions/named-host.ts";
import { isFolder, peekJson } from "../files/paths.ts";
import { endsIn } from "../files/spelling.ts";
import { piSettingsIn } from "../installed/pi-settings.ts";

/** Whether this is evidently Pi's agent folder, or a copy of one. */
export function isAgentFolder(folder: string): boolean {
  if (endsIn(folder, ".pi/agent")) return true;
  if (basename(folder) === ".pi") return false;
  const signs = [
    join(folder, installFolders.npm, "node_modules"),
    ...allHosts().flatMap(({ config }) =>
      config ? dirname(config.path.replace("{agentDir}", () => folder)) : [],
    ),
  ];
  return signs.some(isFolder) || Array.isArray(peekJson(piSettingsIn(folder))?.packages);
}
