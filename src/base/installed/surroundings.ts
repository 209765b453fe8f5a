import { basename, dirname, join } from "node:path";
import { ownPackageName } from "../../../spec/check-constants.ts";
import type { SkillSearch } from "../../../spec/dialects/parts/conversion.ts";
import type { Places } from "../files/paths.ts";
import { isPresent, peekJson } from "../files/paths.ts";
import { isObject, type JsonObject } from "../json.ts";
import { atPointer } from "../json-pointer.ts";
import { once } from "../once.ts";
import { registeredTools } from "./extension-texts.ts";
import { hostOfPackage, hostOfSource } from "./host-of-package.ts";
import { hostOfExtension } from "./installed-hosts.ts";
import { shippedModels, usersModels } from "./models.ts";
import { piResources } from "./pi-resources.ts";
import { defaultTools, listedPackages, trustedSettingsFiles } from "./pi-settings.ts";
import { skillNames, skillPathsIn } from "./skills.ts";

/** It adds no tool and no model, so installing it must change no verdict. */
function isRolecallsExtension(path: string): boolean {
  return (
    basename(path) === "extension.js" && peekJson(join(path, "../../package.json"))?.name === ownPackageName
  );
}

/** What a role in one set-up can refer to, as far as files show it. Each part is read when first asked for. */
export class Surroundings {
  readonly places: Places;

  constructor(places: Places) {
    this.places = places;
  }

  /** The extensions that Pi loads beside a host, which could add tools or models. */
  readonly extensions = once(() =>
    piResources("extensions", this.places)
      .filter(({ path, from }) => !(from ? hostOfPackage(from.folder) : hostOfExtension(path)))
      .filter(({ path }) => !isRolecallsExtension(path))
      .map(({ path }) => path),
  );

  readonly defaultTools = once(() => defaultTools(this.places));

  private readonly overrides = once(() => {
    const settings = trustedSettingsFiles(this.places).map(peekJson);
    const provider = settings.map((each) => each?.defaultProvider).findLast(Boolean);
    const pointers = ["/subagents/agentOverrides", `/subagents/agentOverridesByProvider/${provider}`];
    return settings.flatMap((each) => pointers.map((pointer) => atPointer(each, pointer))).filter(isObject);
  });

  /** The keys of this role that the settings of pi-subagents replace. */
  overrideOf(role: string): JsonObject | undefined {
    const own = this.overrides().flatMap((byRole) => (Object.hasOwn(byRole, role) ? [byRole[role]] : []));
    return own.length > 0 ? Object.assign({}, ...own.filter(isObject)) : undefined;
  }

  readonly extensionTools = once(() => registeredTools(this.extensions()));

  /** The packages that the settings list and that are not on disk, but for a host. */
  readonly absentPackages = once(() =>
    listedPackages(this.places).filter(
      ({ source, folder, settingsFile }) =>
        !isPresent(folder) && !hostOfSource(source, dirname(settingsFile), this.places.home),
    ),
  );

  readonly shippedModels = once(() => shippedModels(this.places));

  readonly models = once(() => [...usersModels(this.places), ...this.shippedModels()]);

  /** `isWhole` is false where a package or folder that could hold more is not on disk. */
  readonly skills = once((search: SkillSearch) => {
    const sources = [
      ...listedPackages(this.places).map(({ folder }) => folder),
      ...trustedSettingsFiles(this.places).flatMap((file) => skillPathsIn(file, this.places.home)),
    ];
    return {
      names: skillNames(search, this.places),
      isWhole: search === "fixed-folders" || sources.every(isPresent),
    };
  });
}
