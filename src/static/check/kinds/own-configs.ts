// The configs whose names several unrelated hosts use. Such a file is a described host's only where that is installed.
import { dirname, join } from "node:path";
import { type Host, learntOf } from "../../../base/descriptions/resolve-host.ts";
import { isPresent, type Places, pathBelow } from "../../../base/files/paths.ts";
import { installedHosts } from "../../../base/installed/installed-hosts.ts";
import { splitLocation } from "../../roles/locations.ts";
import type { Run } from "../kind.ts";
import { setUpAt } from "./pi-settings.ts";

const configs = [
  { name: "@tintinweb/pi-subagents", format: "tintinweb-settings", path: "{agentDir}/subagents.json" },
  { name: "@tintinweb/pi-subagents", format: "tintinweb-settings", path: "{cwd}/.pi/subagents.json" },
  { name: "pi-subagents", format: "pi-subagents-config", path: "{agentDir}/extensions/subagent/config.json" },
] as const;

export type OwnConfigFormat = (typeof configs)[number]["format"];

export interface OwnConfig {
  path: string;
  host: Host;
  format: OwnConfigFormat;
}

function ownConfigsOf(setUp: Places, { selection }: Run, isWanted: (path: string) => boolean): OwnConfig[] {
  return configs.flatMap(({ name, format, path: template }) => {
    const { base, tail } = splitLocation(template);
    const path = join(setUp[base], tail);
    if (!isWanted(path)) return [];
    const hosts = selection?.hosts ?? installedHosts(setUp).map(({ host }) => host);
    const host = hosts.find((each) => each.name === name && !learntOf(each));
    return host ? [{ path, host, format }] : [];
  });
}

export function ownConfigAt(path: string, run: Run): OwnConfig | undefined {
  if (!/(subagents|config)\.json$/.test(path)) return undefined;
  return ownConfigsOf(setUpAt(dirname(path), run), run, (each) => each === path)[0];
}

export function ownConfigsIn(folder: string, run: Run): string[] {
  const isInside = (path: string): boolean => pathBelow(folder, path) !== undefined && isPresent(path);
  return ownConfigsOf(setUpAt(folder, run), run, isInside).map(({ path }) => path);
}
