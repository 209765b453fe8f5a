import type { Feature } from "../../../spec/generated/case-file.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { defaultModel } from "../../rig/scripted-model.ts";
import { NotApplicable, NotObservable, TargetFailure } from "../../rig/target.ts";
import { launchRecipeOf } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { templateOf } from "../host/role-text.ts";
import { recipeFor } from "../ranking/recipes.ts";
import { findKey } from "./keys.ts";
import { findMode } from "./modes.ts";
import { trialRole as role, type TrialLaunches } from "./trial-launches.ts";

export class Features {
  private readonly trials: TrialLaunches;
  private readonly searches = new Map<Feature, Promise<void>>();

  constructor(trials: TrialLaunches) {
    this.trials = trials;
  }

  /** Throws, with the evidence, unless the host has it. */
  require(feature: Feature): Promise<void> {
    const search = this.searches.get(feature) ?? this.search(feature);
    this.searches.set(feature, search);
    return search;
  }

  /** Pi may die of what an earlier case left behind, and that is no fault of this feature's cases. */
  private async search(feature: Feature, isFirstTry = true): Promise<void> {
    try {
      await this.find(feature);
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      if (!isFirstTry) throw new NotObservable(`rolecall could not look for "${feature}". ${error.message}`);
      await this.trials.driver.stop();
      await this.search(feature, false);
    }
  }

  private async find(feature: Feature): Promise<void> {
    const { driver } = this.trials;
    const launch = launchRecipeOf(driver);
    switch (feature) {
      case "concurrent":
      case "unlimited": {
        const isFree = feature === "unlimited";
        const trial = await this.trials.launchNew(
          this.trials.folder,
          { ...role, ...(isFree && { omit: ["tools"] }) },
          isFree ? {} : { mode: feature },
        );
        const refusal = trial.told.find(
          ({ text }) => !trial.jobs.some(({ answer }) => text.includes(answer)),
        );
        // A child that starts and then goes wrong is for the cases to judge.
        return need(
          trial.jobs.every(({ child }) => child),
          `The host refuses ${isFree ? "a role without a limit" : "two calls at once"}: ${driver.setup.scratch.abbreviate(refusal?.text ?? "").slice(0, 200)}`,
        );
      }
      case "packs":
        return need(
          driver.host.profiles.includes("role-packs"),
          "The host does not claim to take role packs.",
        );
      case "inherits":
        need(launch.childFollows !== "settings", "Its description says that a child follows the settings.");
        return need(
          !choosesModel(driver.host),
          "To launch a role on this host, rolecall itself names the child's model or thinking level.",
        );
      case "previous": {
        await this.require("chain");
        const tool = (await this.trials.tools()).find(
          ({ name }) => name === this.trials.launch.modes?.chain?.tool,
        );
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
        return driver.host.write?.keys?.[feature] ? undefined : findKey(this.trials, feature);
      default:
        return recipeFor(launch, feature) ? undefined : findMode(this.trials, feature);
    }
  }
}

function need(isThere: boolean, otherwise: string): void {
  if (!isThere) throw new NotApplicable(otherwise);
}

/** Whether every launch names one: in the role, in the call, or in what is set up for the host. */
function choosesModel({ write = {}, launch, plant, settings, env }: Host): boolean {
  const given = JSON.stringify([templateOf(write), launch?.arguments, plant, settings, env]);
  return given.includes(defaultModel) || /\{model\}|(thinking|effort)\w*\\?"?:/i.test(given);
}

/** A description with the modes and keys that other drivers of the same host have found. */
export function withFeaturesOf(drivers: Driver[], host: Host): Host {
  const { launch, write } = host;
  const merged = <Part extends object>(
    own: Part | undefined,
    of: (other: Host) => Part | undefined,
  ): Part | undefined => {
    const others = drivers.map((driver) => of(driver.host)).filter((part) => part !== own);
    return others.length > 0 ? Object.assign({}, own, ...others) : own;
  };
  return {
    ...host,
    launch: launch && { ...launch, modes: merged(launch.modes, (other) => other.launch?.modes) },
    write: { ...write, keys: merged(write?.keys, (other) => other.write?.keys) },
  };
}
