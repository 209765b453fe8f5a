import { basename, dirname, join, sep } from "node:path";
import { usualRoleFolders } from "../../../../spec/check-constants.ts";
import { builtinRoleTools, configFileName } from "../../../../spec/profiles/direct-tasks/protocol.ts";
import { upgrades } from "../../../../spec/upgrades.ts";
import { allHosts, namedHost } from "../../../base/descriptions/named-host.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { endsIn } from "../../../base/files/spelling.ts";
import { quoted } from "../../../base/phrases.ts";
import { stemOf } from "../../roles/check-role.ts";
import { readingOf } from "../../roles/dialects/read-role.ts";
import { readerOf } from "../../roles/dialects/reader.ts";
import { roleFolderAbove } from "../../roles/locations.ts";
import { Plan } from "../plan.ts";
import { isLooseRoleFolder, type Survey } from "../survey.ts";
import { planLoadRoles } from "./load-roles.ts";
import { type ChooseAccess, type OpenTask, planRequests } from "./requests.ts";
import { planRoleKeys } from "./role-keys.ts";
import { accessOf, type ToldAccess } from "./told-access.ts";

const { host: name, from, to } = upgrades.direct;

/** Prompts, saved requests and scripts. */
const textFiles = /\.(md|markdown|txt|jsonc?|ya?ml|[cm]?[jt]sx?|sh|py)$/i;

export async function planDirect(
  survey: Survey,
  plan: Plan,
  told: ToldAccess,
  ask?: ChooseAccess,
): Promise<void> {
  const host = namedHost(`${name}@${to}`);
  const changedBefore = plan.rewrites.size;
  const roles = survey.files.filter((path) => path.endsWith(".md") && isRole(path, survey, plan));
  for (const path of roles) planRoleKeys(path, readerOf(host), plan);
  const texts = survey.files.filter((file) => textFiles.test(file));
  const names = [...told.keys()].filter((each) => each !== undefined);
  const open = names.length > 0 ? await openTasks(texts, host, plan) : [];
  const roleNames = [...Object.keys(builtinRoleTools), ...roles.map(stemOf), ...open.map(({ role }) => role)];
  const known = new Set(roleNames.map((role) => role.normalize()));
  const isUsed = (each: string): boolean =>
    known.has(each) || open.some((task) => task.name.normalize() === each);
  for (const unused of open.length > 0 ? names.filter((each) => !isUsed(each)) : [])
    plan.say(
      "note",
      survey.root,
      `--access names ${quoted(unused)}, and no open task has that role or name.`,
    );
  for (const path of texts) {
    await planRequests(path, host, plan, (task) => accessOf(task, told, known) ?? ask?.(task));
    planLoadRoles(path, plan);
  }
  const roleFolders = new Set(roles.map((path) => dirname(path)));
  const configs = survey.files.filter(
    (path) =>
      endsIn(path, configFileName) &&
      (roleFolders.has(dirname(path)) || roleFolderAbove(dirname(path), host, plan.run) === dirname(path)),
  );
  await plan.decideOnErrors(roles, "role", host);
  await plan.decideOnErrors(configs, "config", host);
  for (const folder of new Set([...roleFolders].filter((each) => hasChanges(each, plan)))) {
    const advice = `After the upgrade, /subagent roles lists the Roles and their errors. Add roleDefaults to ${configFileName} only then, as ${from.split(".")[0]}.x blocks on it. Code that parses worker results must expect a header line.`;
    plan.say("note", folder, advice);
  }
  if (host.note && plan.rewrites.size > changedBefore)
    plan.say("note", survey.root, `${host.note} rolecall convert can take its Roles to another host.`);
}

async function openTasks(paths: string[], host: Host, { run }: Plan): Promise<OpenTask[]> {
  const tasks: OpenTask[] = [];
  for (const path of paths) await planRequests(path, host, new Plan(run), (task) => void tasks.push(task));
  return tasks;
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
  const reading = readingOf(readSource(path).text ?? "", readerOf(old), stemOf(path));
  if (isHostNamed && (root === path || root === folder || isLooseRoleFolder(folder, root, run)))
    return reading?.frontmatter?.fields.has("name") ?? false;
  if (!reading?.refusals.every(({ code }) => code === "retired-key")) return false;
  // Such as a pack's roles or .claude/agents, where the keys to be removed are in use.
  const mayBeAnothers = !isHostNamed && usualRoleFolders.some((each) => folder.endsWith(sep + each));
  if (mayBeAnothers) plan.say("note", path, `If this Role is for ${name}, pass --host ${name}.`);
  return !mayBeAnothers;
}
