import schema from "../../spec/schemas/direct-config.json" with { type: "json" };
import type { SchemaProblem, Validator } from "../../spec/validator.ts";
import { validateDirectConfig } from "../generated/validators/direct-config.ts";
import { type InputProblem, isRecord, pathOf, shown, valueAt } from "./input-problem.ts";
import { listProblem } from "./list-problem.ts";

export interface ConfigRules {
  validate: Validator<unknown>;
  keys: readonly string[];
}

const { timeout, roleDefaults } = schema.properties;

export const timeoutDefaults = {
  idleMinutes: timeout.properties.idleMinutes.default,
  maxMinutes: timeout.properties.maxMinutes.default,
};

export const contractConfigRules: ConfigRules = {
  validate: validateDirectConfig,
  keys: Object.keys(schema.properties),
};

/** Everything wrong with a parsed config.json, one problem for each value. */
export function configProblems(config: unknown, { validate, keys } = contractConfigRules): InputProblem[] {
  if (!isRecord(config)) return [{ path: [], message: "the config must be a JSON object" }];
  const found = validate(config) ? [] : (validate.errors ?? []).map((each) => worded(each, config, keys));
  const problems = [...new Map(found.map((problem) => [JSON.stringify(problem.path), problem])).values()];
  const hasBadMinutes = problems.some(({ path, expectedKeys }) => path[0] === "timeout" && !expectedKeys);
  return hasBadMinutes ? problems : [...problems, ...orderProblems(config.timeout as object | undefined)];
}

function worded(problem: SchemaProblem, config: unknown, topKeys: readonly string[]): InputProblem {
  const path = pathOf(problem);
  const [section = "", key] = path;
  const value = valueAt(config, path);
  if (problem.keyword === "additionalProperties") {
    const expectedKeys =
      key === undefined ? topKeys : Object.keys((section === "timeout" ? timeout : roleDefaults).properties);
    const what = key === undefined ? "unknown config key" : `${section}: unknown key`;
    return {
      path,
      expectedKeys,
      message: `${what} ${shown(path.at(-1))}; expected ${expectedKeys.join(", ")}`,
    };
  }
  if (section !== "timeout" && section !== "roleDefaults") {
    const minimum = valueAt(schema.properties, [section, "minimum"]);
    return { path, message: `${section} must be a safe integer >= ${minimum}, got ${shown(value)}` };
  }
  if (key === undefined) return { path, message: `${section} must be a JSON object` };
  if (section === "roleDefaults")
    return { path, message: `roleDefaults: ${listProblem(path.slice(1), value)}` };
  const bound = problem.keyword === "maximum" ? ` up to ${Math.floor(Number(problem.params.limit))}` : "";
  return {
    path,
    message: `timeout.${key} must be a positive number of minutes${bound}, got ${shown(value)}`,
  };
}

/** The rule `direct-config/max-exceeds-idle`. */
function orderProblems(given: object = {}): InputProblem[] {
  const { idleMinutes, maxMinutes } = { ...timeoutDefaults, ...given };
  if (maxMinutes > idleMinutes) return [];
  return [
    {
      path: ["timeout", "maxMinutes" in given ? "maxMinutes" : "idleMinutes"],
      message: `timeout.maxMinutes (${maxMinutes}) must be greater than timeout.idleMinutes (${idleMinutes})`,
    },
  ];
}
