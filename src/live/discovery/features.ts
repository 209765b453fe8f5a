// Finds a host's modes, controls and keys once, before any case, and then freezes its description.
import { existsSync, rmSync } from "node:fs";
import type { Feature } from "../../../spec/generated/case-file.ts";
import type { HostFeature } from "../../../spec/generated/test-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { templateOf } from "../../base/descriptions/role-style.ts";
import { CannotRunError } from "../../base/errors.ts";
import { defaultModel } from "../../rig/scripted-model.ts";
import { NotApplicable, NotObservable, TargetFailure } from "../../rig/target.ts";
import { launchRecipeOf } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { callControls, childControls } from "../ranking/controls.ts";
import { recipeFor } from "../ranking/recipes.ts";
import { findControl } from "./controls.ts";
import { findKey } from "./keys.ts";
import { findMode } from "./modes.ts";
import { trialRole as role, TrialLaunches } from "./trial-launches.ts";

const keys = ["model", "thinking", "skills", "denies", "staysAlone"] as const;
const modes = ["concurrent", "parallel", "chain", "foreground", "background", "resumed", "elsewhere"];

const controls = [...childControls, ...callControls];

/** What is looked for after a mode. Only a resumed child can do without that. */
const followers: Partial<Record<Feature, readonly Feature[]>> = {
  background: [...childControls, "resumed"],
  chain: ["previous"],
};

/** So few cases can share one session, and it is not worth finding out whether they could have one each. */
const fewCases = 12;

/** The drivers are copies of one host. They share the search, and all get its result. */
export async function findFeatures(drivers: Driver[], wanted: Feature[], cases: number): Promise<void> {
  const [first] = drivers as [Driver];
  const lanes = drivers.map((driver) => new TrialLaunches(driver));
  const found = new Map<Feature, Error | undefined>();
  const canLaunch =
    first.mayLoad && !first.launchProblem && first.host.launch && first.host.locations.length > 0;
  const leaderOf = (feature: Feature): Feature =>
    (Object.keys(followers) as Feature[]).find((mode) => followers[mode]?.includes(feature)) ?? feature;
  // The longest search begins first.
  const queue = [...new Set(wanted.map(leaderOf))].sort(
    (left, right) => Number(right in followers) - Number(left in followers),
  );
  for (const driver of drivers) driver.keepsSession = true;
  const mayRenew = canLaunch && cases >= fewCases && survivesNewSession(lanes[0] as TrialLaunches);
  // Until that is known, a host that needs a new session to see a role cannot be asked anything.
  if (first.refresh !== "none" && mayRenew && !(await mayRenew))
    for (const driver of drivers) driver.host = { ...driver.host, refresh: "restart" };

  const { settled } = first;
  async function settle(trials: TrialLaunches, feature: Feature): Promise<Error | undefined> {
    const problem = settled.has(feature) ? settled.get(feature) : await problemOf(trials, feature);
    if (!(problem instanceof NotObservable)) settled.set(feature, problem);
    return problem;
  }
  const searches = lanes.map(async (trials, index) => {
    if (index === 0) await mayRenew;
    for (let feature = queue.shift(); feature; feature = queue.shift()) {
      found.set(feature, await settle(trials, feature));
      for (const next of followers[feature]?.filter((each) => wanted.includes(each)) ?? [])
        found.set(next, (next !== "resumed" && found.get(feature)) || (await settle(trials, next)));
    }
  });
  for (const search of await Promise.allSettled(searches))
    if (search.status === "rejected") throw search.reason;

  const host = Object.freeze(merged(drivers.map((driver) => driver.host)));
  for (const driver of drivers)
    Object.assign(driver, { host, features: found, keepsSession: !(await mayRenew) });
}

/** A host that a new session breaks fails the case about that, and is spared new sessions in the others. */
async function survivesNewSession(trials: TrialLaunches): Promise<boolean> {
  const before = await trials.launchNew(trials.folder, role, { afterwards: "new-session", lingers: true });
  if (before.failure) return false;
  const after = await trials.run([role.name], { project: trials.folder.startsWith("{cwd}"), refresh: false });
  return !after.failure && after.works === before.works && after.hasAnswer === before.hasAnswer;
}

async function problemOf(trials: TrialLaunches, feature: Feature): Promise<Error | undefined> {
  trials.driver.lack = undefined;
  try {
    await find(trials, feature);
    return undefined;
  } catch (error) {
    if (trials.driver.lack && !(error instanceof CannotRunError))
      return new NotObservable(trials.driver.lack);
    if (error instanceof NotApplicable || error instanceof NotObservable) return error;
    if (!(error instanceof TargetFailure)) throw error;
    trials.driver.isInDoubt = true;
    return new NotObservable(`rolecall could not look for "${feature}". ${error.message}`);
  }
}

async function find(trials: TrialLaunches, feature: Feature): Promise<void> {
  const { driver } = trials;
  const { host } = driver;
  const launch = launchRecipeOf(driver);
  if (isControl(feature)) return launch.controls?.[feature] ? undefined : findControl(trials, feature);
  switch (feature) {
    case "concurrent":
    case "unlimited": {
      const isFree = feature === "unlimited";
      const trial = await trials.launchNew(
        trials.folder,
        { ...role, ...(isFree && { omit: ["tools"] }) },
        isFree ? {} : { mode: feature },
      );
      const refusal = trial.told.find(({ text }) => !trial.jobs.some(({ answer }) => text.includes(answer)));
      // A child that starts and then goes wrong is for the cases to judge, and so is a Pi that ends.
      return need(
        trial.failure !== undefined || trial.haveAllCome,
        `The host refuses ${isFree ? "a role without a limit" : "two calls at once"}: ${driver.setup.scratch.abbreviate(refusal?.text ?? "").slice(0, 200)}`,
      );
    }
    case "extensions":
      return need(await loadsExtensions(trials), "A child does not load the user's extensions.");
    case "packs":
      return need(host.profiles.includes("role-packs"), "The host does not claim to take role packs.");
    case "parentsTools":
      return need(
        host.settings?.defaultTools !== undefined,
        "A child's tools do not depend on its parent's.",
      );
    case "otherLimit":
      return need(host.write?.otherLimit !== undefined, "The host limits a role by a list of allowed tools.");
    case "inherits":
      need(launch.childFollows !== "settings", "Its description says that a child follows the settings.");
      return need(
        !choosesModel(host),
        "To launch a role on this host, rolecall itself names the child's model or thinking level.",
      );
    case "previous": {
      const tool = (await trials.tools()).find(({ name }) => name === trials.launch.modes?.chain?.tool);
      return need(
        JSON.stringify(tool ?? "").includes("{previous}"),
        "Its chain's tool does not mention {previous}.",
      );
    }
    case "model":
    case "thinking":
    case "skills":
    case "denies":
    case "staysAlone":
      return host.write?.keys?.[feature] ? undefined : findKey(trials, feature);
    default:
      return recipeFor(launch, feature) ? undefined : findMode(trials, feature);
  }
}

const isControl = (feature: Feature): feature is (typeof controls)[number] =>
  controls.some((each) => each === feature);

async function loadsExtensions(trials: TrialLaunches): Promise<boolean> {
  const { driver } = trials;
  const log = driver.expand("{agentDir}/loads");
  const code = `import { appendFileSync } from "node:fs";\nexport default () => appendFileSync(${JSON.stringify(log)}, ".");\n`;
  async function prepare(): Promise<void> {
    await driver.actAs({ isNew: true });
    driver.setup.scratch.write(driver.expand("{agentDir}/extensions/other.js"), code);
    await driver.sessionWithPacks([], true);
    rmSync(log, { force: true });
  }
  const { works, said } = await trials.launchNew(trials.folder, role, { prepare, refresh: false });
  if (!works) throw new NotObservable(`No child started beside another extension. ${said.slice(0, 200)}`);
  return existsSync(log);
}

function need(isThere: boolean, otherwise: string): void {
  if (!isThere) throw new NotApplicable(otherwise);
}

/** Whether every launch names one: in the role, in the call, or in what is set up for the host. */
function choosesModel({ write = {}, launch, plant, settings, env }: Host): boolean {
  const given = JSON.stringify([templateOf(write), launch?.arguments, plant, settings, env]);
  return given.includes(defaultModel) || /\{model\}|(thinking|effort)\w*\\?"?:/i.test(given);
}

/** What no search has added to stays the same object, by which its origin is known. */
function merged(hosts: Host[]): Host {
  const [host] = hosts as [Host];
  function all<Part extends object>(
    of: (each: Host) => Part | undefined,
    join: (parts: Part[]) => Part,
  ): Part | undefined {
    const parts = [...new Set(hosts.map(of))].filter((part) => part !== undefined);
    return parts.length > 1 ? join(parts) : parts[0];
  }
  const keyed = <Part extends object>(parts: Part[]): Part =>
    Object.fromEntries(
      parts.flatMap(Object.entries).sort(([left], [right]) => left.localeCompare(right)),
    ) as Part;
  const listed = (lists: string[][]): string[] => [...new Set(lists.flat())].sort();
  return {
    ...host,
    launch: host.launch && {
      ...host.launch,
      modes: all(({ launch }) => launch?.modes, keyed),
      controls: all(({ launch }) => launch?.controls, keyed),
      controlTools: all(({ launch }) => launch?.controlTools, listed),
      unprovedTools: all(({ launch }) => launch?.unprovedTools, listed),
    },
    write: { ...host.write, keys: all(({ write }) => write?.keys, keyed) },
  };
}

/** For the report, and for a baseline, which holds a host to what it once had. */
export function featuresOf({ host, features, mayLoad, launchProblem }: Driver): HostFeature[] {
  if (!mayLoad || launchProblem || !host.launch) return [];
  const entry = (name: string, problem?: Error): HostFeature =>
    problem
      ? { name, status: problem instanceof NotApplicable ? "absent" : "unseen", message: problem.message }
      : { name, status: "found" };
  const lookedFor = (kind: string, names: readonly string[]): HostFeature[] =>
    names
      .filter((name) => features.has(name as Feature))
      .map((name) => entry(`${kind} ${name}`, features.get(name as Feature)));
  const other = host.write?.otherLimit;
  return [
    ...lookedFor("mode", modes),
    ...lookedFor("control", controls),
    entry("key tools", other && new NotApplicable(`The host limits a role only by ${other.line}.`)),
    ...lookedFor("key", keys),
    ...host.locations.map(({ path }) => entry(`folder ${path}`)),
    ...(host.locations.some(({ layer }) => layer === "project")
      ? []
      : [entry("layer project", new NotApplicable("No role of a project was seen to launch."))]),
  ];
}
