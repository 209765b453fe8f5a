// The chat models that files show Pi to have.
import { delimiter, dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { piPackageName } from "../../../spec/pi.ts";
import type { Places } from "../files/paths.ts";
import { isFile, isFolder, namesIn, peekJson, peekText, realPath, selfAndAncestors } from "../files/paths.ts";
import type { JsonObject } from "../json.ts";
import { isObject } from "../json.ts";

export interface Model {
  provider: string;
  id: string;
  name?: string;
}

/** Those that the installed Pi ships. None where it is not found, or keeps them in code. */
export function shippedModels(places: Places): Model[] {
  const folder = [places.cwd, ...placesOfPi(places)]
    .flatMap(selfAndAncestors)
    .map((each) => join(each, "node_modules", dirname(piPackageName), "pi-ai/dist/providers/data"))
    .find(isFolder);
  return folder ? namesIn(folder).flatMap((name) => modelsIn(peekJson(join(folder, name)))) : [];
}

/** npm's `pi` is a link into the package. pnpm and Homebrew write a script that names it, and Pi's installer notes a version. */
function placesOfPi({ agentDir }: Places): string[] {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "pi"))
    .find(isFile);
  const program = onPath ? realPath(onPath) : undefined;
  const script = (program && peekText(program)) ?? "";
  const named = /^#!.*sh\b/.test(script)
    ? script.match(/(?<=")(\$basedir)?\/[^"\n]*pi-coding-agent[^"\n]*/g)
    : [];
  const managed = [...(program ? [dirname(dirname(program))] : []), agentDir].flatMap((root) => {
    const version = peekText(join(root, "install", "current-version"))?.trim();
    return version ? join(root, "install", "releases", version, "node_modules", piPackageName) : [];
  });
  return [
    ...(named ?? []).map((path) => realPath(path.replace("$basedir", () => dirname(program ?? "")))),
    ...(program ? [program] : []),
    ...managed,
  ];
}

/** The user's own, and those that Pi has fetched. A default in the settings shows nothing: Pi passes over one that it lacks. */
export function usersModels(places: Places): Model[] {
  return [
    ...Object.entries(ownProviders(places)).flatMap(([provider, value]) => modelsIn(value, provider)),
    ...modelsIn(peekJson(join(places.agentDir, "models-store.json"))),
  ];
}

/** Pi allows comments and trailing commas in this file. */
function ownProviders({ agentDir }: Places): object {
  try {
    return Object(parse(peekText(join(agentDir, "models.json")) ?? "")?.providers);
  } catch {
    // It is nested too deeply.
    return {};
  }
}

/** Pi's files nest their models in several ways. */
function modelsIn(value: unknown, provider?: string, depth = 0): Model[] {
  if (typeof value !== "object" || value === null || depth > 4) return [];
  const {
    id,
    name,
    type = "chat",
    provider: owner = provider,
  } = isObject(value) ? value : ({} as JsonObject);
  if (typeof id !== "string" || typeof owner !== "string")
    return Object.values(value).flatMap((inner) => modelsIn(inner, provider, depth + 1));
  return type === "chat" ? [{ provider: owner, id, ...(typeof name === "string" && { name }) }] : [];
}
