import { distinctHosts, type HostChoice, type HostSelection } from "../descriptions/named-host.ts";
import type { ProjectSettings } from "../diagnostics/project-settings.ts";
import { loadSettings } from "../diagnostics/project-settings.ts";
import { type Places, resolvePlaces, shownPath } from "../files/paths.ts";
import type { Run } from "./kind.ts";

export interface CommonOptions extends Partial<Places> {
  /** Default: those of the settings, else inferred for each file. */
  hosts?: HostChoice[];
  /** A settings file. Default: the nearest at or above `cwd`. */
  config?: string;
}

export async function newRun(options: CommonOptions): Promise<Run> {
  const places = resolvePlaces(options);
  const settings = await loadSettings(places.cwd, options.config);
  return {
    ...places,
    settings,
    selection: selectionOf(options.hosts ?? [], settings, places.cwd),
    isKindForced: false,
  };
}

function selectionOf(
  named: HostChoice[],
  { hosts, file = "" }: ProjectSettings,
  cwd: string,
): HostSelection | undefined {
  if (named.length > 0) return { hosts: distinctHosts(named) };
  return hosts.length > 0 ? { hosts, reason: `named in ${shownPath(file, cwd)}` } : undefined;
}
