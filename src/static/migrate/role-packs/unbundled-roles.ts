import { basename, dirname, join } from "node:path";
import { successorPack, upgrades } from "../../../../spec/upgrades.ts";
import { namedHost } from "../../../base/descriptions/named-host.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { isFolder, selfAndAncestors } from "../../../base/files/paths.ts";
import { packageSources, piSettingsFiles } from "../../../base/installed/pi-settings.ts";
import { listed } from "../../../base/phrases.ts";
import { listRolesIn } from "../../catalog/list-roles.ts";
import type { Plan } from "../plan.ts";

const { host: name, from } = upgrades.rolePacks;

/** The roles that the host used to bundle, and that neither the user's own files nor the pack provide. */
export async function noteUnbundledRoles(root: string, host: Host, plan: Plan): Promise<void> {
  const { agentDir, home } = plan.run;
  const piFolder = selfAndAncestors(root).find((folder) => basename(folder) === ".pi");
  const cwd = piFolder ? dirname(piFolder) : root;
  const { roles } = await listRolesIn(plan.planned(), {
    host,
    cwd,
    home,
    ...(isFolder(agentDir) && { agentDir }),
  });
  const hasPack = piSettingsFiles({ agentDir, cwd })
    .flatMap(packageSources)
    .some((source) => source.includes(successorPack.name));
  const gone = (namedHost(`${name}@${from}`).builtinRoles ?? [])
    .map((role) => role.name)
    .filter((each) => !roles.some((role) => role.name === each));
  const [packed, orphans] = [true, false].map((isPacked) =>
    gone.filter((each) => successorPack.roles.includes(each) === isPacked),
  );
  if (packed?.length && !hasPack) {
    const advice = `After the upgrade, and not before it, run: pi install npm:${successorPack.name}`;
    plan.say("note", root, `${name} no longer bundles ${listed(packed)}, so they now need a pack. ${advice}`);
  }
  if (orphans?.length) {
    const advice = `To keep it, copy its file from the old release into ${plan.shown(join(agentDir, "agents"))}.`;
    plan.say("note", root, `${listed(orphans)} is neither bundled nor in ${successorPack.name}. ${advice}`);
  }
}
