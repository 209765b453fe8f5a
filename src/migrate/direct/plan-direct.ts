import { basename, dirname, join, sep } from "node:path";
import { usualRoleFolders } from "../../../spec/check-constants.ts";
import { configFileName } from "../../../spec/direct.ts";
import { upgrades } from "../../../spec/upgrades.ts";
import { allHosts, namedHost } from "../../check/named-host.ts";
import { readSource } from "../../check/read-source.ts";
import { stemOf } from "../../check/role/check-role.ts";
import { roleFolderAbove } from "../../check/role/locations.ts";
import { readerOf } from "../../dialects/reader.ts";
import type { Plan } from "../plan.ts";
import type { Survey } from "../survey.ts";
import { planLoadRoles } from "./load-roles.ts";
import { type ChooseAccess, planRequests } from "./requests.ts";
import { planRoleKeys, readWithinLimits } from "./role-keys.ts";

const { host: name, from, to } = upgrades.direct;

/** Prompts, saved requests and scripts. */
const textFiles = /\.(md|markdown|txt|jsonc?|ya?ml|[cm]?[jt]sx?|sh|py)$/i;

export async function planDirect(survey: Survey, plan: Plan, chooseAccess?: ChooseAccess): Promise<void> {
  const host = namedHost(`${name}@${to}`);
  const roles = survey.files.filter((path) => path.endsWith(".md") && isRole(path, survey, plan));
  for (const path of roles) planRoleKeys(path, readerOf(host), plan);
  for (const path of survey.files.filter((file) => textFiles.test(file))) {
    await planRequests(path, host, plan, chooseAccess);
    planLoadRoles(path, plan);
  }
  const roleFolders = new Set(roles.map((path) => dirname(path)));
  const configs = survey.files.filter(
    (path) =>
      basename(path) === configFileName &&
      (roleFolders.has(dirname(path)) || roleFolderAbove(dirname(path), host, plan.run) === dirname(path)),
  );
  await plan.decideOnErrors(roles, "role", host);
  await plan.decideOnErrors(configs, "config", host);
  for (const folder of new Set([...roleFolders].filter((each) => hasChanges(each, plan)))) {
    const advice = `After the upgrade, /subagent roles lists the Roles and their errors. Add roleDefaults to ${configFileName} only then, as ${from.split(".")[0]}.x blocks on it. Code that parses worker results must expect a header line.`;
    plan.say("note", folder, advice);
  }
}

function hasChanges(folder: string, plan: Plan): boolean {
  return [...plan.rewrites.keys()].some((path) => path === join(folder, basename(path)));
}

/** In the host's folder; or, in no host's folder, one that the old release would load. */
function isRole(path: string, { root, isHostNamed }: Survey, plan: Plan): boolean {
  const { run } = plan;
  const old = namedHost(`${name}@${from}`);
  const folder = dirname(path);
  if (roleFolderAbove(folder, old, run) === folder) return true;
  if (allHosts().some((host) => roleFolderAbove(folder, host, run))) return false;
  const reading = readWithinLimits(readSource(path).text ?? "", readerOf(old), stemOf(path));
  if (isHostNamed && (root === path || root === folder))
    return reading?.frontmatter?.fields.has("name") ?? false;
  if (!reading?.refusals.every(({ code }) => code === "retired-key")) return false;
  // Such as a pack's roles or .claude/agents, where the keys to be removed are in use.
  const mayBeAnothers = !isHostNamed && usualRoleFolders.some((each) => folder.endsWith(sep + each));
  if (mayBeAnothers) plan.say("note", path, `If this Role is for ${name}, pass --host ${name}.`);
  return !mayBeAnothers;
}
