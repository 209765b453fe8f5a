import { runnerProfile as profile } from "../../../../spec/dialects/parts/runner-profile.ts";
import { isObject } from "../../../base/json.ts";
import { splitNames } from "./lists.ts";
import type { Reader } from "./reader.ts";
import type { Refusal } from "./refusals.ts";
import { readYaml } from "./yaml.ts";

type Fields = Map<string, unknown>;
type Runner = Record<string, unknown>;

const unparsable = Symbol("unparsable");

/** Refusals for the keys whose text the host parses again, as YAML or JSON. */
export function runnerProfileRefusals(fields: Fields, reader: Reader): Refusal[] {
  const runner = nested(fields, "runner");
  const permissionKey = fields.has("permissions") ? "permissions" : "permission";
  const problems: [key: string, problem: string | undefined][] = [
    ["runner", runner === undefined ? undefined : runnerProblem(runner)],
    ...clashes(fields, isObject(runner) ? runner : {}, reader),
    ["acceptance", acceptanceProblem(nested(fields, "acceptance"))],
    [permissionKey, permissionProblem(nested(fields, permissionKey))],
    ...profile.jsonKeys.map((key): [string, string | undefined] => [key, jsonProblem(textOf(fields, key))]),
  ];
  return problems.flatMap(([key, problem]) =>
    problem ? [{ code: "invalid-value", key, cause: `"${key}" ${problem}.` }] : [],
  );
}

function textOf(fields: Fields, key: string): string {
  return String(fields.get(key) ?? "");
}

function nested(fields: Fields, key: string): unknown {
  if (textOf(fields, key).trim() === "") return undefined;
  const { value, error } = readYaml(textOf(fields, key));
  return error ? unparsable : value;
}

function runnerProblem(runner: unknown): string | undefined {
  const types = Object.keys(profile.keysByRunnerType);
  const type = isObject(runner) ? types.find((name) => name === runner.type) : undefined;
  if (!isObject(runner) || !type) return `must be a map whose type is one of ${types.join(", ")}`;
  const unknown = Object.keys(runner).find((key) => !profile.keysByRunnerType[type]?.includes(key));
  if (unknown) return `has the unsupported key "${unknown}"`;
  if (type === "external-cli") return commandProblem(runner);
  if (type === "pi") return undefined;
  const { provider, options = {} } = runner;
  if (typeof provider !== "string" || !provider || provider !== provider.trim()) return "needs a provider";
  return isObject(options) ? undefined : "takes a map of options";
}

function commandProblem({
  command,
  args = [],
  adapter,
  promptDelivery = "stdin",
}: Runner): string | undefined {
  if (typeof command !== "string" || !command.trim()) return "needs a command";
  if (!Array.isArray(args) || args.some((arg) => typeof arg !== "string"))
    return "takes a list of strings as args";
  if (promptDelivery !== "stdin") return "takes only stdin as promptDelivery";
  if (adapter === undefined) return undefined;
  if (!profile.adapters.some((name) => name === adapter))
    return `takes one of ${profile.adapters.join(", ")} as adapter`;
  return args.length > 0 ? "takes no args beside an adapter" : undefined;
}

function clashes(fields: Fields, runner: Runner, reader: Reader): [string, string][] {
  const found: [string, string][] = [];
  const isExternal = runner.type === "external-cli" || runner.type === "external-job";
  if (isExternal) {
    const takesModel = profile.adaptersWithModel.some((name) => name === runner.adapter);
    const piOnly = [...profile.piOnlyKeys, ...(takesModel ? [] : profile.modelKeys), "launcher"];
    for (const key of piOnly)
      if (fields.has(key)) found.push([key, "cannot stand beside an external runner"]);
  }
  if (fields.has("launcher") && fields.has("machine"))
    found.push(["launcher", 'cannot stand beside "machine"']);
  if (fields.has("permission") && fields.has("permissions"))
    found.push(["permission", 'cannot stand beside "permissions"']);
  for (const key of ["name", fields.has("aliases") ? "aliases" : "alias"]) {
    const names = key === "name" ? [fields.get(key)] : (splitNames(fields.get(key), reader) ?? []);
    const reserved = profile.readOnlyAdapters.find((name) => names.includes(name) && runner.adapter !== name);
    if (reserved) found.push([key, `uses "${reserved}", which is reserved for the adapter of that name`]);
  }
  return found;
}

function acceptanceProblem(value: unknown): string | undefined {
  const isValid =
    value === undefined ||
    value === false ||
    isObject(value) ||
    profile.acceptanceLevels.some((level) => level === value);
  return isValid ? undefined : `must be a map, false, or one of ${profile.acceptanceLevels.join(", ")}`;
}

function permissionProblem(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (
    !isObject(value) ||
    !Object.values(value).every((decision) => profile.decisions.some((known) => known === decision))
  ) {
    return `must give each tool one of ${profile.decisions.join(", ")}`;
  }
  const ungated = profile.ungatedTools.find((tool) => tool in value);
  return ungated && `cannot cover ${ungated}`;
}

function jsonProblem(text: string): string | undefined {
  try {
    if (text.trim() === "" || isObject(JSON.parse(text))) return undefined;
  } catch {
    // Text that is not JSON has the same answer as JSON that is not an object.
  }
  return "must be a JSON object";
}
