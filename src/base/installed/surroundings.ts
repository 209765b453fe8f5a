import { basename, delimiter, dirname, join, resolve } from "node:path";
import { piPackageName } from "../../../spec/pi.ts";
import {
  isFolder,
  isPresent,
  namesIn,
  type Places,
  peekJson,
  realPath,
  selfAndAncestors,
} from "../files/paths.ts";
import { isObject } from "../json.ts";
import { atPointer } from "../json-pointer.ts";
import { hostOfPackage, hostOfSource } from "./host-of-package.ts";
import { listedPackages, trustedSettingsFiles } from "./pi-settings.ts";
import { localExtensions, settingsPaths } from "./set-up.ts";

export interface Model {
  provider: string;
  id: string;
}

const skillDepth = 5;

function once<Value>(make: () => Value): () => Value {
  let made: [Value] | undefined;
  return () => {
    made ??= [make()];
    return made[0];
  };
}

/** What a role in one set-up can refer to, as far as files show it. Each part is read when first asked for. */
export class Surroundings {
  readonly places: Places;

  constructor(places: Places) {
    this.places = places;
  }

  /** Whether Pi loads anything but a host, which could add tools or models. */
  readonly hasExtensions = once(
    () =>
      localExtensions(this.places).some((path) => !hostOfPackage(path)) ||
      listedPackages(this.places).some(
        ({ source, settingsFile }) => !hostOfSource(source, dirname(settingsFile), this.places.home),
      ),
  );

  /** The models that the installed Pi ships. Empty where none is found, or it keeps them in code. */
  readonly shippedModels = once(() => {
    const onPath = (process.env.PATH ?? "")
      .split(delimiter)
      .map((folder) => join(folder, "pi"))
      .find(isPresent);
    const folder = [this.places.cwd, ...(onPath ? [realPath(onPath)] : [])]
      .flatMap(selfAndAncestors)
      .map((each) => join(each, "node_modules", dirname(piPackageName), "pi-ai/dist/providers/data"))
      .find(isFolder);
    return folder ? namesIn(folder).flatMap((name) => modelsIn(peekJson(join(folder, name)))) : [];
  });

  /** Those, the user's own, those that Pi has fetched, and those that the settings choose. */
  readonly models = once((): Model[] => {
    const { agentDir } = this.places;
    const own = Object.entries(peekJson(join(agentDir, "models.json"))?.providers ?? {});
    const chosen = trustedSettingsFiles(this.places).flatMap((file) => {
      const { defaultProvider, defaultModel, enabledModels = [] } = peekJson(file) ?? {};
      return [defaultModel ? `${defaultProvider}/${defaultModel}` : [], enabledModels].flat().map(String);
    });
    return [
      ...own.flatMap(([provider, value]) => modelsIn(value, provider)),
      ...chosen
        .map((name) => /^([^/*]+)\/([^*]+)$/.exec(name))
        .flatMap((match) => (match ? { provider: match[1] ?? "", id: match[2] ?? "" } : [])),
      ...modelsIn(peekJson(join(agentDir, "models-store.json"))),
      ...this.shippedModels(),
    ];
  });

  /** `isWhole` is false where a package or folder that could hold more is not on disk. */
  readonly skills = once(() => {
    const { cwd, home, agentDir } = this.places;
    const listed = listedPackages(this.places).map(({ folder }) => folder);
    const named = settingsPaths("skills", this.places);
    const ofPackages = [cwd, ...listed].flatMap((folder) =>
      [atPointer(peekJson(join(folder, "package.json")), "/pi/skills") ?? "skills"]
        .flat()
        .map((entry) => resolve(folder, String(entry).replace(/\*.*/, ""))),
    );
    const usual = [join(cwd, ".pi"), join(cwd, ".agents"), agentDir, join(home, ".agents")].map((base) =>
      join(base, "skills"),
    );
    const names = [...new Set([...usual, ...named, ...ofPackages].flatMap((path) => skillsIn(path)))];
    return { names, isWhole: [...listed, ...named].every(isPresent) };
  });
}

/** A skill is a folder with a SKILL.md, or a Markdown file directly in a folder of skills. */
export function skillsIn(path: string, depth = 0): string[] {
  if (isPresent(join(path, "SKILL.md"))) return [basename(path)];
  if (path.endsWith(".md"))
    return depth > 1 ? [] : [basename(path) === "SKILL.md" ? basename(dirname(path)) : basename(path, ".md")];
  if (depth === skillDepth || basename(path) === "node_modules") return [];
  return namesIn(path).flatMap((name) => skillsIn(join(path, name), depth + 1));
}

/** Pi's files nest their models in several ways. */
function modelsIn(value: unknown, provider?: string, depth = 0): Model[] {
  if (typeof value !== "object" || value === null || depth > 4) return [];
  const owner = isObject(value) && (value.provider ?? provider);
  if (isObject(value) && typeof value.id === "string" && typeof owner === "string")
    return [{ provider: owner, id: value.id }];
  return Object.values(value).flatMap((inner) => modelsIn(inner, provider, depth + 1));
}
