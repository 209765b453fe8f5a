import { basename, dirname, join } from "node:path";
import { installFolders } from "../../../spec/upgrades.ts";
import { allHosts } from "../descriptions/named-host.ts";
import {
  isFolder,
  isPresent,
  namesIn,
  type Places,
  pathBelow,
  peekJson,
  selfAndAncestors,
} from "../files/paths.ts";
import { endsIn } from "../files/spelling.ts";
import { piSettingsIn } from "./pi-settings.ts";

/** Keys by which a settings.json is evidently Pi's. */
const piSettingsKeys = ["lastChangelogVersion", "defaultProvider", "defaultThinkingLevel", "enabledModels"];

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
  const settings = peekJson(piSettingsIn(folder)) ?? {};
  return (
    signs.some(isFolder) || Array.isArray(settings.packages) || piSettingsKeys.some((key) => key in settings)
  );
}

/** The agent folder that this is, or that it holds as a dotfiles repository does: `agent`, `pi/.pi/agent`. */
export function agentFolderIn(folder: string, depth = 0): string | undefined {
  if (isAgentFolder(folder) && (depth === 0 || isFolder(join(folder, "agents")))) return folder;
  if (depth === 0 && isFolder(join(folder, ".pi", "agent"))) return join(folder, ".pi", "agent");
  // A project's own `.pi` is its set-up, whatever else it holds.
  if (depth === 4 || (depth === 0 && isFolder(join(folder, ".pi")))) return undefined;
  return namesIn(folder)
    .filter((name) => /^(\.|dot[-_])?(pi|agent|config|home)$/.test(name))
    .map((name) => agentFolderIn(join(folder, name), depth + 1))
    .find(Boolean);
}

/** The same places, from the root of the project that `cwd` is in. */
export function inProject(places: Places): Places {
  const isProject = (folder: string): boolean => folder !== places.home && isFolder(join(folder, ".pi"));
  return { ...places, cwd: selfAndAncestors(places.cwd).find(isProject) ?? places.cwd };
}

/** The set-up to which a folder belongs: its own project, and the copy of an agent folder that holds it. */
export function setUpOf(folder: string, { cwd, agentDir, home }: Places): Places {
  // The user's own roles serve whichever project Pi starts in.
  if (pathBelow(agentDir, folder) !== undefined) return inProject({ cwd, agentDir, home });
  const copy = selfAndAncestors(folder).find((each) => isPresent(piSettingsIn(each)) && isAgentFolder(each));
  const homeOfCopy = copy && endsIn(copy, ".pi/agent") ? dirname(dirname(copy)) : home;
  return inProject({ cwd: folder, agentDir: copy ?? agentDir, home: homeOfCopy });
}
