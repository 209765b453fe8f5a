import { statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { valueAt } from "../../../../reference/strict-roles/index.ts";
import { configFileName } from "../../../../spec/profiles/direct-tasks/protocol.ts";
import { herdrConfigHistory } from "../../../../spec/profiles/role-packs/herdr-config-history.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { isPresent } from "../../../base/files/paths.ts";
import { endsIn } from "../../../base/files/spelling.ts";
import { isObject, parseSavedObject } from "../../../base/json.ts";
import type { Plan } from "../plan.ts";
import type { Survey } from "../survey.ts";

// A package manager may have made its own copy read-only.
const ownerWrites = 0o200;

/** Returns the configs that the new release will read. */
export function planConfigs(survey: Survey, packages: string[], host: Host, plan: Plan): string[] {
  const tail = host.config?.path.replace("{agentDir}/", "") ?? configFileName;
  const configs = survey.files.filter((path) => endsIn(path, tail));
  const named = survey.isHostNamed && endsIn(survey.root, configFileName) && configs.length === 0;
  const old = [...packages.map((folder) => join(folder, configFileName)), ...(named ? [survey.root] : [])];
  for (const path of configs) {
    const { text, fault } = plan.read(path);
    if (text !== undefined && !fault)
      plan.rewrite(path, { before: text, after: withoutDeadKeys(text, path, plan) });
  }
  const home = join(plan.run.agentDir, tail);
  for (const path of old.filter(isPresent)) if (planMove(path, home, plan)) configs.push(home);
  return configs;
}

/** The old file stays, so that the old release works until it is replaced. */
function planMove(path: string, home: string, plan: Plan): boolean {
  const { text = "", fault } = plan.read(path);
  const shown = plan.shown(home);
  if (fault) {
    plan.say("decision", path, `It belongs in ${shown} now, and cannot be copied. ${fault.cause}`);
    return false;
  }
  if (isPresent(home) || plan.rewrites.has(home)) {
    const values = [withoutDeadKeys(text, path), plan.read(home).text ?? ""].map(
      (each) => parseSavedObject(each) ?? each,
    );
    if (!isDeepStrictEqual(values[0], values[1]))
      plan.say(
        "decision",
        path,
        `Only ${shown} is read now, and it differs. Merge the two, and delete this one.`,
      );
    return false;
  }
  plan.say(
    "change",
    path,
    `Copies it to ${shown}, where it is read now. Do this before upgrading the package.`,
  );
  plan.rewrite(home, { after: withoutDeadKeys(text, path, plan), mode: statSync(path).mode | ownerWrites });
  return true;
}

function withoutDeadKeys(original: string, path: string, plan?: Plan): string {
  let text = original;
  for (const [key, since] of Object.entries(herdrConfigHistory.ignoredFrom)) {
    const [config, steps] = [parseSavedObject(text), key.split(".")];
    const value = valueAt(config, steps);
    if (value === undefined) continue;
    const section = valueAt(config, steps.slice(0, -1));
    const isAlone = steps.length > 1 && isObject(section) && Object.keys(section).length === 1;
    text = withoutKey(text, isAlone ? steps.slice(0, -1) : steps);
    plan?.say(
      "change",
      path,
      `Removes ${key} (${JSON.stringify(value)}), which has no effect from ${since}.`,
    );
  }
  return text;
}

/** The layout of the rest stays as it is. */
function withoutKey(text: string, path: string[]): string {
  const root = parseTree(text.replace(/^\ufeff/, " "));
  const property = root && findNodeAtLocation(root, path)?.parent;
  if (!property) return text;
  const siblings = property.parent?.children ?? [];
  const index = siblings.indexOf(property);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const start = previous && !next ? previous.offset + previous.length : property.offset;
  return text.slice(0, start) + text.slice(next ? next.offset : property.offset + property.length);
}
