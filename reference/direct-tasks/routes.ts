import { join } from "node:path";
import {
  type DirectHostSettings,
  directHostSettingsTables,
  type Route,
} from "../generated/direct-host-settings.ts";
import { validateDirectHostSettings } from "../generated/validators/direct-host-settings.ts";
import { blockedBy } from "../strict-roles/config.ts";
import { pathOf } from "../strict-roles/input-problem.ts";
import { readJsonFile } from "../strict-roles/json-file.ts";
import type { Role } from "../strict-roles/role.ts";
import type { Task } from "./request.ts";

/** Holds the routes, the workers' sessions and the claims on checkouts. */
export function hostFolder(agentDir: string): string {
  return join(agentDir, "rolecall-direct");
}

export function settingsPath(agentDir: string): string {
  return join(hostFolder(agentDir), "settings.json");
}

export function loadSettings(agentDir: string): DirectHostSettings {
  const path = settingsPath(agentDir);
  try {
    const settings = readJsonFile(path) ?? directHostSettingsTables.constants;
    if (validateDirectHostSettings(settings)) return settings;
    const problems = (validateDirectHostSettings.errors ?? []).map(
      (problem) => `${pathOf(problem).join(".") || "the file"}: ${problem.message}`,
    );
    throw new Error(problems.join("; "));
  } catch (error) {
    throw blockedBy(path, error);
  }
}

/** What a route leaves open is the parent's, so both fields can be absent. */
export function routeFor(
  { routes, defaultClass = directHostSettingsTables.defaults.defaultClass }: DirectHostSettings,
  role: Role,
  task: Pick<Task, "model" | "modelClass"> = {},
): Partial<Route> {
  const route = routes?.[task.modelClass ?? role.modelClass ?? defaultClass];
  return { thinking: route?.thinking, model: task.model ?? route?.model };
}
