import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { discoveryApiVersion } from "../../../spec/profiles/role-packs/protocol.ts";
import { hostBySignature } from "../../base/descriptions/recognise-host.ts";
import { mentionsPath } from "../../base/files/paths.ts";
import { ownerOf } from "../../base/installed/pi-package.ts";
import { isObject } from "../../base/json.ts";
import { namesOwnedBy } from "../../rig/owned-names.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import type { Scratch } from "../../rig/scratch.ts";
import { TargetFailure } from "../../rig/target.ts";
import { declaresRoles } from "../../static/packs/find-pack.ts";
import { registeredRoleFiles } from "../../static/packs/role-files.ts";
import { listIn } from "../host/listing.ts";
import { diagnostic, type Member } from "../set-up/member.ts";
import { type Keyed, nameDiagnostics } from "./name-diagnostics.ts";
import { type PackRole, packRolesOf, rolesReaching, settleNames } from "./pack-roles.ts";
import { hostDiagnostics } from "./role-diagnostics.ts";

/** What is seen of the packages in one running Pi. */
export interface Survey {
  diagnostics: Keyed[];
  packRoles: PackRole[];
  /** Those that reach a host, and those that it lists. */
  reaching: PackRole[];
  used: PackRole[];
  skills: { name: string; path: string }[];
  /** The package whose tool answers to each name. */
  toolOwners: Map<string, Member | undefined>;
}

/** `usersOwn` are the role files that were there before Pi started. */
export async function survey(
  session: PiSession,
  members: Member[],
  scratch: Scratch,
  usersOwn: string[],
): Promise<Survey> {
  const result: Survey = {
    diagnostics: [],
    packRoles: [],
    reaching: [],
    used: [],
    skills: [],
    toolOwners: new Map(),
  };
  try {
    const names = await session.probe("names", {});
    for (const member of members.filter(({ host }) => !host)) {
      member.host = hostBySignature(describedHosts, namesOwnedBy(member, names).tools);
      member.isFork = member.host !== undefined;
    }
    result.toolOwners = new Map(names.tools.map(({ name, path }) => [name, ownerOf(members, path)]));
    result.skills = names.commands
      .filter(({ kind }) => kind === "skill")
      .map(({ name, path }) => ({ name: name.replace(/^skill:/, ""), path }));
    result.diagnostics.push(...(await skipped(session, members)));
    result.diagnostics.push(...(await nameDiagnostics(session, members)));
    result.packRoles = packRolesOf(members, await askPacks(session, members, result), scratch, usersOwn);
    // A host that reports bad files only by printing has done so by now, and is passed on here.
    result.diagnostics.push(...session.takeNotices().map((notice) => fromNotice(notice, members)));
    for (const member of members)
      await askHost(session, member, members, rolesReaching(member, result.packRoles, scratch), result);
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    result.diagnostics.push(
      diagnostic(
        "error",
        "package-fails",
        members,
        `Pi started, and then one of these packages broke it. ${error.message}`,
      ),
    );
  }
  return result;
}

async function skipped(session: PiSession, members: Member[]): Promise<CompatDiagnostic[]> {
  const found: CompatDiagnostic[] = [];
  for (const member of members) {
    const { extensions, skills, prompts } = await session.probe("resolve", { source: member.source });
    const declared = isObject(member.manifest.pi) ? member.manifest.pi : {};
    const declaresExtension = Array.isArray(declared.extensions) && declared.extensions.length > 0;
    // Themes, and the roles that a host reads from the manifest, are nothing that Pi would list here.
    const offersMore = "themes" in declared || "subagents" in declared || declaresRoles(member);
    if (
      extensions.length === 0 &&
      (declaresExtension || (skills.length + prompts.length === 0 && !offersMore))
    ) {
      const message = `Pi finds no extension in ${member.name}, and skips it in silence. Check "pi.extensions" in its package.json, and that it is built.`;
      found.push(diagnostic("error", "package-skipped", [member], message));
    }
  }
  return found;
}

/** Returns the role files that were registered in time. */
async function askPacks(session: PiSession, members: Member[], result: Survey): Promise<string[]> {
  const { registrations } = await session.probe(
    "discover",
    { apiVersion: discoveryApiVersion, waitForLate: true },
    "asking the packs for their roles",
  );
  for (const { value } of registrations.filter(({ late }) => late)) {
    const owner = ownerOf(members, value);
    const message = `${owner?.name ?? "A pack"} registers ${value} after the request has returned, so no host lists those roles.`;
    result.diagnostics.push(diagnostic("error", "pack-registers-late", owner ? [owner] : [], message, value));
  }
  return registeredRoleFiles({ registrations: registrations.filter(({ late }) => !late), errors: [] });
}

async function askHost(
  session: PiSession,
  host: Member,
  members: Member[],
  reaching: PackRole[],
  result: Survey,
): Promise<void> {
  result.reaching.push(...reaching);
  const recipe = host.host?.list;
  if (!recipe || namesOwnedBy(host, await session.probe("names", {})).tools.length === 0) return;
  try {
    const listing = await listIn(session, recipe);
    const { used, diagnostics } = settleNames(host, reaching, listing);
    result.used.push(...used);
    result.diagnostics.push(...hostDiagnostics(host, listing, reaching, members), ...diagnostics);
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    result.diagnostics.push(
      diagnostic("error", "listing-fails", [host], `${host.name} cannot list its roles. ${error.message}`),
    );
  }
}

function fromNotice(notice: string, members: Member[]): CompatDiagnostic {
  const owners = members.filter(({ folder }) => mentionsPath(notice, folder));
  return /^(Error in .* on |Event handler error)/.test(notice)
    ? diagnostic("error", "extension-error", owners, notice)
    : diagnostic("info", "pi-notice", owners, notice);
}
