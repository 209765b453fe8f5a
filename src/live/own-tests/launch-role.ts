// Launches a role for a test that knows nothing of its host.
import { existsSync } from "node:fs";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { CannotRunError } from "../../base/errors.ts";
import { identify } from "../../base/installed/identity.ts";
import type { PiPackage } from "../../base/installed/pi-package.ts";
import { type Names, namesOwnedBy } from "../../rig/owned-names.ts";
import { PiSetup } from "../../rig/pi-setup.ts";
import { openDriver } from "../discovery/open-driver.ts";
import { RememberedDiscovery } from "../discovery/remembered-discovery.ts";
import type { Driver } from "../host/driver.ts";
import { likeness } from "../ranking/calls.ts";
import { answersLater, callOf, idIn, isRefusal, type Values } from "../ranking/recipes.ts";
import type { PlayedChild } from "./played-child.ts";
import type { TestPi, Told } from "./types.ts";
import type { Waits } from "./waits.ts";

let launches = 0;

/** Discovery writes roles of its own, so it runs in a Pi that holds nothing else. */
export async function findLaunch(
  setup: PiSetup,
  packages: PiPackage[],
  names: Names,
  closed: AbortSignal,
): Promise<Host> {
  const likenessOf = (each: PiPackage): number =>
    Math.max(-1, ...namesOwnedBy(each, names).tools.map(likeness));
  const [hostPackage] = packages.toSorted((left, right) => likenessOf(right) - likenessOf(left));
  if (!hostPackage) throw new CannotRunError('launch() needs a host among the "packages".');
  const alone = await PiSetup.create(setup.options);
  closed.addEventListener("abort", () => alone.stop());
  try {
    closed.throwIfAborted();
    const identity = identify(hostPackage);
    const memory = new RememberedDiscovery(alone, hostPackage, identity, {});
    const driver =
      memory.recall() ??
      (await openDriver(alone, hostPackage, identity, { needsDriving: true, guesses: true }));
    closed.throwIfAborted();
    memory.keep([driver]);
    const { host } = driver;
    if (!host.launch)
      throw new CannotRunError(`rolecall found no way to launch a role on ${hostPackage.name}.`);
    return host;
  } finally {
    await alone.close();
  }
}

type LaunchingPi = Omit<TestPi, "children"> & { waits: Waits; children: PlayedChild[] };

/** Gives all that the parent is told from the call that launches until the answer, as one text. */
export async function launchRole(
  pi: LaunchingPi,
  { host, setup }: Driver,
  { role, task }: { role: string; task: string },
): Promise<Told> {
  const recipe = host.launch as LaunchRecipe;
  const values: Values = { role, task, n: String(++launches).padStart(5, "0") };
  const results: Told[] = [];
  async function make(template: Parameters<typeof callOf>[0]): Promise<Told> {
    const call = callOf(template, values);
    results.push(await pi.call(call.tool, call.arguments));
    return results.at(-1) as Told;
  }
  for (const call of recipe.before ?? []) await make(call);
  results.length = 0;

  const [toldBefore, childrenBefore] = [pi.told.length, pi.children.length];
  const isInProject = host.locations.some(
    ({ layer, path }) => layer === "project" && existsSync(pi.path(`${path}/${role}.md`)),
  );
  const args = { ...recipe.arguments, ...(isInProject && recipe.projectArguments) };
  const first = await make({ tool: recipe.tool, arguments: args });
  if (isRefusal(first, recipe)) return first;
  values.id = idIn(first, recipe);
  for (const call of values.id === undefined ? [] : (recipe.after ?? [])) await make(call);

  // A message that the host adds to every turn says nothing of this launch.
  const earlier = new Set(pi.told.slice(0, toldBefore).map(({ text }) => text));
  const heard = (): Told[] => [
    ...results,
    ...(answersLater(recipe) ? pi.told.slice(toldBefore) : []).filter(
      ({ tool, text }) => !tool && !earlier.has(text),
    ),
  ];
  function children(): PlayedChild[] {
    const all = pi.children.slice(childrenBefore);
    const named = all.filter((child) => `${child.prompt}\n${child.task}`.includes(task));
    return named.length > 0 ? named : all;
  }
  const isAnswered = (): boolean =>
    children().some(
      ({ said }) =>
        said &&
        heard()
          .slice(1)
          .some(({ text }) => text.includes(said)),
    );
  if (answersLater(recipe)) {
    const deadline = Date.now() + setup.options.timeoutMs;
    const isWaiting = (): boolean => children().some((child) => child.isWaiting);
    const isHeld = (): boolean => isWaiting() && Date.now() < deadline;
    await pi.waits.untilOrQuiet(`the answer of ${role}`, isAnswered, { isHeld });
    if (isWaiting()) throw pi.waits.failure(`Waited for the answer of ${role}, but its child got no reply.`);
    if (!isAnswered() && recipe.collect && values.id !== undefined) await make(recipe.collect);
    // A message may wait for the parent's next turn.
    else if (!isAnswered()) await pi.startTurn().then(() => pi.endTurn());
  }
  const all = heard();
  return {
    ...(all.at(-1) as Told),
    text: all.map(({ text }) => text).join("\n"),
    isError: all.some(({ isError }) => isError),
  };
}
