import { join } from "node:path";
import { configFileName, strictFolder } from "../../spec/profiles/direct-tasks/protocol.ts";
import { messageOf } from "../catalog/role.ts";
import { type DirectConfig, directConfigTables } from "../generated/direct-config.ts";
import { configProblems, timeoutDefaults } from "./config-problems.ts";
import { readJsonFile } from "./json-file.ts";

/** What direct tasks use of config.json. Its other keys are checked, and limit isolated workers only. */
export interface Config {
  maxSubagents: number;
  idleMinutes: number;
  roleDefaults: Required<Required<DirectConfig>["roleDefaults"]>;
}

/** Throws on any problem: a limit that its author mistyped must not silently become the default. */
export function loadConfig(agentDir: string): Config {
  const path = join(agentDir, strictFolder, configFileName);
  try {
    const value = readJsonFile(path);
    const problems = value === undefined ? [] : configProblems(value);
    if (problems.length > 0) throw new Error(problems.map(({ message }) => message).join("; "));
    return withDefaults((value ?? {}) as DirectConfig);
  } catch (error) {
    throw blockedBy(path, error);
  }
}

export function blockedBy(path: string, cause: unknown): Error {
  return new Error(`${path}: ${messageOf(cause)}; delegation is blocked until this file is corrected.`);
}

function withDefaults({ maxSubagents, timeout, roleDefaults = {} }: DirectConfig): Config {
  const list = (key: keyof Config["roleDefaults"]): string[] =>
    (roleDefaults[key] ?? []).map((item) => item.trim());
  return {
    maxSubagents: maxSubagents ?? directConfigTables.defaults.maxSubagents,
    idleMinutes: timeout?.idleMinutes ?? timeoutDefaults.idleMinutes,
    roleDefaults: { extensions: list("extensions"), tools: list("tools"), skills: list("skills") },
  };
}
