import { basename, dirname, join, resolve, sep } from "node:path";
import { globSync } from "tinyglobby";
import type { Finding } from "../../base/diagnostics/finding.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { type Places, pathBelow, selfAndAncestors } from "../../base/files/paths.ts";
import { projectTrust } from "../../base/installed/pi-settings.ts";
import { shellLine } from "../../base/phrases.ts";
import { notSearched, whyNotSearched } from "../roles/checks/file-not-searched.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import { splitLocation } from "../roles/locations.ts";

const likelyFolders = [".pi", ".agents", ".claude/agents", "agents", "roles"];
const foldersOfOtherThings = "**/{node_modules,npm,git,.git,sessions,skills,prompts,extensions}/**";

/** Whether a file is evidently meant as this role, by its own name or the one that it declares. */
export function isMeantAs(name: string, file: string): boolean {
  const isName = (word = ""): boolean => word.toLowerCase() === name.toLowerCase();
  if (isName(basename(file))) return true;
  if (isName(basename(file).replace(/(\.(md|markdown|txt))+$/i, ""))) return true;
  if (!/\.(md|markdown)(\.txt)?$/i.test(file)) return false;
  const { text, decoded } = readSource(file);
  return isName(/^\s*name\s*:\s*["']?(.*?)["']?\s*$/im.exec(decoded ?? text ?? "")?.[1]);
}

/** The files in the places where a role is put by mistake: for another host, another program or another project. */
export function filesNearby({ cwd, home, agentDir }: Places): string[] {
  const bases = new Set([...selfAndAncestors(cwd), home]);
  const roots = [...bases].flatMap((base) => likelyFolders.map((folder) => join(base, folder)));
  const files = [...roots, agentDir].flatMap((root) =>
    globSync("**", { cwd: root, deep: 3, dot: true, ignore: foldersOfOtherThings }).map((file) =>
      resolve(root, file),
    ),
  );
  return [...new Set(files)].sort();
}

/** Why a host that searches only `searched` never opens this file. */
export function strayFinding(
  file: string,
  searched: string[],
  reader: Reader,
  places: Places,
): Finding | undefined {
  const root = searched.find((folder) => pathBelow(folder, file) !== undefined);
  if (root !== undefined) {
    const cause = whyNotSearched(file, root, reader.scan);
    return cause === undefined ? undefined : notSearched(cause, reader);
  }
  const project = projectOf(dirname(file), reader);
  if (project !== undefined && pathBelow(project, places.cwd) !== undefined && projectTrust(places) === false)
    return { ...notSearched("Pi does not trust this project.", reader), hint: "Trust it in Pi." };
  if (project !== undefined && project !== places.home) {
    const cause = `It is a role of the project in ${project}, and Pi starts in ${places.cwd}.`;
    return { ...notSearched(cause, reader), hint: `Start Pi in ${project}.` };
  }
  return {
    ...notSearched("Its folder is not searched.", reader),
    hint: whereToPut(file, searched, reader, places),
  };
}

export function whereToPut(
  file: string,
  searched: string[],
  { id }: Reader,
  { agentDir }: Places,
): string | undefined {
  const strongest = searched.at(-1);
  if (strongest === undefined) return undefined;
  // Its tool names would mean nothing to Pi.
  if (file.includes(`${sep}.claude${sep}`))
    return `Run: rolecall ${shellLine(["convert", file, "--from", "claude-code", "--out", strongest])} --to ${id}`;
  const usersOwn = searched.find((folder) => pathBelow(agentDir, folder) !== undefined);
  return `Put it in ${[...new Set([usersOwn ?? strongest, strongest])].join(" or ")}.`;
}

function projectOf(folder: string, { host }: Reader): string | undefined {
  const ending = host.locations
    .map(({ path }) => splitLocation(path))
    .flatMap(({ base, tail }) => (base === "cwd" ? [sep + join(tail)] : []))
    .find((tail) => folder.endsWith(tail));
  return ending && folder.slice(0, -ending.length);
}
