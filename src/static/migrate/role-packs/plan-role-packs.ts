import { dirname } from "node:path";
import { upgrades } from "../../../../spec/upgrades.ts";
import { namedHost } from "../../../base/descriptions/named-host.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { isFolder } from "../../../base/files/paths.ts";
import { locator } from "../../../base/formats/position.ts";
import { groupBy } from "../../../base/group-by.ts";
import { hostOfPackage } from "../../../base/installed/host-of-package.ts";
import { quoted } from "../../../base/phrases.ts";
import { roleFolderAt } from "../../check/role-folder.ts";
import { checkRole, looksLikeRole, stemOf } from "../../roles/check-role.ts";
import { readerOf } from "../../roles/dialects/reader.ts";
import { applyEdit } from "../../roles/rewrite.ts";
import type { Plan } from "../plan.ts";
import { isLooseRoleFolder, type Survey } from "../survey.ts";
import { planConfigs } from "./configs.ts";
import { noteUnbundledRoles } from "./unbundled-roles.ts";

const { host: name, to } = upgrades.rolePacks;

export async function planRolePacks(survey: Survey, plan: Plan): Promise<void> {
  const host = namedHost(`${name}@${to}`);
  const packages = survey.hostPackages.filter((folder) => hostOfPackage(folder)?.name === name);
  const configs = planConfigs(survey, packages, host, plan);
  await plan.decideOnErrors(configs, "config", host);
  const isInUse = survey.isHostNamed || packages.length + configs.length > 0;

  let hasOwnRoles = false;
  const markdown = survey.files.filter((path) => path.endsWith(".md"));
  for (const [folder, files] of groupBy(markdown, dirname)) {
    const { selection, pack } = roleFolderAt(folder, plan.run);
    const { roots } = roleFolderAt(folder, { ...plan.run, selection: { hosts: [host] } });
    const isSearched = roots.get(readerOf(host)) === folder;
    const isChosen = selection.hosts.some((each) => each.name === name);
    const isTakenFor = survey.isHostNamed && [folder, ...files].includes(survey.root);
    const mayBeItsOwn =
      (isSearched || isLooseRoleFolder(folder, survey.root, plan.run)) && (isChosen || isInUse);
    if (!mayBeItsOwn && !isTakenFor) continue;
    const roles = files.filter((path) => isSearched || looksLikeRole(readSource(path)));
    // Several hosts read these folders, and the files may be another's.
    if (!isInUse && selection.isAssumed) {
      if (roles.some((path) => strictRepair(plan.read(path).text ?? "", path, host, false)))
        plan.say(
          "decision",
          folder,
          `If these roles are for ${name}, some need upgrading. Pass --host ${name}.`,
        );
      continue;
    }
    for (const path of roles) planStrictKeys(path, host, pack !== undefined, plan);
    await plan.decideOnErrors(roles, "role", host);
    hasOwnRoles ||= pack === undefined;
  }
  if (isFolder(survey.root) && (isInUse || hasOwnRoles)) await noteUnbundledRoles(survey.root, host, plan);
}

/** The first of `check`'s safe repairs to a key that became strict. */
function strictRepair(text: string, path: string, host: Host, isInPack: boolean): Finding | undefined {
  const { findings } = checkRole({ text }, { readers: [readerOf(host)], stem: stemOf(path), isInPack });
  return findings.find(
    ({ key = "", fix, code }) => fix && host.exactKeys?.includes(key) && code !== "unknown-key",
  );
}

function planStrictKeys(path: string, host: Host, isInPack: boolean, plan: Plan): void {
  const { text: before, fault } = plan.read(path);
  if (before === undefined || fault) return;
  const seen = new Set<string>();
  let text = before;
  while (!seen.has(text)) {
    seen.add(text);
    const repair = strictRepair(text, path, host, isInPack);
    if (!repair?.fix) break;
    const message = `Rewrites ${quoted(repair.key ?? "")}. ${repair.cause} ${repair.hint ?? ""}`;
    plan.say("change", path, message.trim(), locator(text)(repair.start).line);
    text = applyEdit(text, repair.fix);
  }
  plan.rewrite(path, { before, after: text });
}
