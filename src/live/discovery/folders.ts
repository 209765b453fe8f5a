// Which folders a host reads roles from, and when it notices a change in them.

import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import type { Refresh, RoleLocation } from "../../../spec/generated/host-description.ts";
import type { Driver } from "../host/driver.ts";
import { scopeArguments } from "../ranking/calls.ts";
import { pathWords, saidWords } from "../ranking/words.ts";
import { type TrialLaunches, trialRole } from "./trial-launches.ts";

export const usualFolders = ["{agentDir}/agents", "{cwd}/.pi/agents"];

const maxFolders = 10;
const quickMs = 8000;
const refreshes: Refresh[] = ["none", "new-session", "reload", "restart"];

export const locationAt = (path: string): RoleLocation => ({
  layer: path.startsWith("{cwd}") ? "project" : "user",
  path,
});

/** The folders that Pi's process has looked for. With `only: "listed"`, those in which it has looked for files. */
export async function foldersLookedFor(driver: Driver, only?: "listed"): Promise<string[]> {
  const { scratch } = driver.setup;
  const folders = (await driver.session()).ledgers.reads.flatMap(({ by, path }) => {
    if (/^lookout.*\.md$/.test(basename(path))) return [dirname(path)];
    const isFolder =
      /dir/.test(by) || (!only && !/open|readFile/.test(by) && !/.\.\w+$/.test(basename(path)));
    return isFolder ? [path] : [];
  });
  return [...new Set(folders.map((path) => scratch.abbreviate(path).replaceAll(sep, "/")))].filter(
    (path) =>
      /^\{(agentDir|home|cwd)\}\/./.test(path) &&
      !/\/\.pi$|lookout/.test(path) &&
      !pathWords.forOtherThings.test(path),
  );
}

/** The least that makes the host see a new role, and then a change in it. */
export async function findRefresh(trials: TrialLaunches, folder: string): Promise<void> {
  const { driver } = trials;
  // A host lists a folder only if it exists.
  for (const path of await foldersLookedFor(driver)) {
    const real = driver.setup.scratch.expand(path);
    if (!existsSync(real)) mkdirSync(real, { recursive: true });
  }
  for (const [index, refresh] of refreshes.entries()) {
    driver.host.refresh = refresh;
    if (refresh === "restart") return;
    const isSeen = async (): Promise<boolean> => {
      const planted = trials.plant(folder, { name: `lookout-${index}` });
      const { ranAs } = await trials.run([planted.name], { project: folder.startsWith("{cwd}") });
      return ranAs[0] === planted;
    };
    if ((await isSeen()) && (await isSeen())) return;
  }
}

/** Tries each folder alone. A project's is tried again with each argument that might open that layer. */
export async function findFolders(
  trials: TrialLaunches,
  known: string,
  likely: string[],
): Promise<RoleLocation[]> {
  const { driver } = trials;
  const tool = (await trials.tools()).find(({ name }) => name === trials.launch.tool);
  const found = [known];
  const queue = new Set([known, ...likely]);
  const addListed = async (): Promise<void> => {
    for (const path of await foldersLookedFor(driver, "listed")) if (queue.size < maxFolders) queue.add(path);
  };
  await addListed();
  for (const path of queue) {
    const isNested = found.some((outer) => path.startsWith(`${outer}/`));
    if (path === known || (isNested && !likely.includes(path))) continue;
    const { projectArguments } = trials.launch;
    const mayNeedMore = path.startsWith("{cwd}") && !found.some((each) => each.startsWith("{cwd}"));
    for (const scope of [projectArguments, ...(tool && mayNeedMore ? scopeArguments(tool) : [])]) {
      trials.setLaunch({ projectArguments: scope });
      driver.host.locations = [...found, path].map(locationAt);
      const works = await launchesFrom(trials, path);
      await addListed();
      if (works && found.push(path)) break;
      trials.setLaunch({ projectArguments });
    }
  }
  // Cases use the last folder of a layer, which is best the usual one.
  const rank = (path: string): number =>
    (path.startsWith("{cwd}") ? 2 : 0) + Number(usualFolders.includes(path));
  return found.sort((left, right) => rank(left) - rank(right)).map(locationAt);
}

/** A host that would ask the user, but not over RPC, may name a variable that stands for consent. */
async function launchesFrom(trials: TrialLaunches, folder: string): Promise<boolean> {
  const { driver } = trials;
  const first = await trials.launchNew(folder, trialRole);
  // A refusal is quick. A slow launch that brought no child may only have met a busy machine.
  const { works, said } =
    first.refused && first.ms > quickMs ? await trials.launchNew(folder, trialRole) : first;
  const [, name, value] = saidWords.consentVariable.exec(said) ?? [];
  if (works || !name || !value || !folder.startsWith("{cwd}") || driver.host.projectEnv) return works;
  driver.host.projectEnv = { [name]: value };
  await driver.stop();
  if ((await trials.launchNew(folder, trialRole)).works) return true;
  driver.host.projectEnv = undefined;
  return false;
}
