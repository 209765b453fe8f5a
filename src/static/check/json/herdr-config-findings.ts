import lt from "semver/functions/lt.js";
import { herdrConfigTables, validateHerdrConfig } from "../../../../reference/role-packs/index.ts";
import { pathOf, valueAt } from "../../../../reference/strict-roles/index.ts";
import { herdrConfigHistory as history } from "../../../../spec/profiles/role-packs/herdr-config-history.ts";
import schema from "../../../../spec/schemas/herdr-config.json" with { type: "json" };
import type { SchemaProblem } from "../../../../spec/validator.ts";
import { bareParse } from "../../../base/diagnostics/json-source.ts";
import { isObject } from "../../../base/json.ts";
import { quoted } from "../../../base/phrases.ts";
import { didYouMean } from "../../../base/suggest.ts";
import type { JsonFinding } from "./json-files.ts";

const effect = "fail to load, and Pi will not start";

export const herdrConfigReading = { habits: bareParse, onRefusal: effect };

export function herdrConfigFindings(config: unknown, release: string): JsonFinding[] {
  if (!isObject(config))
    return [{ code: "config-invalid", path: [], cause: "The config must be an object.", effect }];
  const unread = [...unknownSections(config), ...keysOfOtherReleases(config, release)];
  const isUnread = (path: JsonFinding["path"]): boolean =>
    unread.some((each) => !each.isValidated && each.path.every((part, index) => part === path[index]));
  const problems = validateHerdrConfig(config) ? [] : (validateHerdrConfig.errors ?? []);
  const refused = problems
    .filter(({ keyword }) => keyword !== "not" || !lt(release, history.taskPrefixRefusedSince))
    .map(refusal)
    .concat(repeatsOnceTrimmed(config))
    .filter(({ path }) => !isUnread(path));
  const findings = [...refused, ...unread.map(({ isValidated: _isValidated, ...finding }) => finding)];
  const mode = ["panes", "mode"];
  if (valueAt(config, mode) === "grouped" && lt(release, history.groupedPanesSince) && !isUnread(mode)) {
    const cause = `panes.mode takes "grouped" only from ${history.groupedPanesSince}.`;
    findings.push({ code: "config-invalid", path: mode, cause, effect });
  }
  return findings;
}

/** The rule `herdr-config/candidates-differ-trimmed`. The schema has refused exact repeats already. */
function repeatsOnceTrimmed(config: object): JsonFinding[] {
  const tasks = valueAt(config, ["models", "tasks"]);
  return Object.entries(isObject(tasks) ? tasks : {}).flatMap(([kind, candidates]) => {
    const models = [candidates].flat().filter((model) => typeof model === "string");
    if (
      new Set(models).size < models.length ||
      new Set(models.map((model) => model.trim())).size === models.length
    )
      return [];
    const path = ["models", "tasks", kind];
    return [{ code: "config-invalid", path, cause: `${path.join(".")} must not repeat a model.`, effect }];
  });
}

/** `isValidated` marks a key that the host still checks, though it no longer acts on it. */
type Unread = JsonFinding & { isValidated?: boolean };

function unknownSections(config: object): Unread[] {
  const { keys } = herdrConfigTables;
  return Object.keys(config)
    .filter((key) => key !== "$schema" && !keys.some((known) => known === key))
    .map((key) => ({
      code: "config-key-ignored",
      path: [key],
      cause: `${quoted(key)} is not a section of this config.`,
      effect: "ignore it",
      hint: didYouMean(key, keys).trim() || undefined,
    }));
}

function keysOfOtherReleases(config: object, release: string): Unread[] {
  const present = (table: Record<string, string>): [string, string][] =>
    Object.entries(table).filter(([key]) => valueAt(config, key.split(".")) !== undefined);
  const isSectionRead = (section = ""): boolean => !lt(release, history.since[section] ?? "0.0.0");
  const early = present(history.since).flatMap(([key, since]): Unread[] => {
    const path = key.split(".");
    const cause = `${key} is read only from ${since}.`;
    if (!lt(release, since)) return [];
    if (path.length === 1) return [{ code: "config-key-ignored", path, cause, effect: "ignore it" }];
    return isSectionRead(path[0]) ? [{ code: "config-key-unknown", path, cause, effect }] : [];
  });
  const retired = present(history.ignoredFrom)
    .filter(([, from]) => !lt(release, from))
    .map(
      ([key, from]): Unread => ({
        code: "config-key-ignored",
        path: key.split("."),
        cause: `${key} has no effect from ${from}.`,
        effect: "ignore it, with a warning",
        hint: "Remove it.",
        isValidated: true,
      }),
    );
  return [...early, ...retired];
}

function refusal(problem: SchemaProblem): JsonFinding {
  const { keyword, params, message } = problem;
  const path = pathOf(problem);
  const key = String(path.at(-1));
  if (keyword === "additionalProperties") {
    const section = path.slice(0, -1);
    const known = Object.keys(
      valueAt(schema, [...section.flatMap((part) => ["properties", part]), "properties"]) ?? {},
    );
    const hint = didYouMean(key, known).trim() || `It takes ${known.join(", ")}.`;
    const cause = `${section.join(".")} has unsupported key(s): ${quoted(key).slice(1, -1)}.`;
    return { code: "config-key-unknown", path, cause, effect, hint };
  }
  const [type] = [params.type].flat().map(String);
  const reasons: Record<string, string> = {
    required: "is required",
    type: `must be ${/^[aeiou]/.test(type ?? "") ? "an" : "a"} ${type}`,
    enum: `must be one of ${[params.allowedValues].flat().join(", ")}`,
    not: 'must be a model, and not start with "task:"',
    minLength: "must not be blank",
    minItems: "must not be empty",
    uniqueItems: "must not repeat a model",
    pattern:
      key === "generatedAt"
        ? "must be a real ISO date and time, with its seconds and zone"
        : "must not be blank",
  };
  const hint =
    keyword === "required" && path[0] === "status" ? 'Write: "status": { "enabled": true }' : undefined;
  return {
    code: "config-invalid",
    path,
    cause: `${path.join(".")} ${reasons[keyword] ?? message}.`,
    effect,
    hint,
  };
}
