import type {
  CheckedPackage,
  CompatDiagnostic,
  CompatReport,
} from "../../../spec/generated/compat-report.ts";
import { type Places, resolvePlaces } from "../../base/files/paths.ts";
import { mapStrings } from "../../base/json.ts";
import type { PiSetup } from "../../rig/pi-setup.ts";
import { wayOf } from "../../static/packs/pack-hosts.ts";
import { SetUpCopy } from "../set-up/copy.ts";
import { type Member, openMember } from "../set-up/member.ts";
import { claimForCopy } from "../set-up/stale-copies.ts";
import { type Configured, configuredIn, nothingConfigured } from "../set-up/user-settings.ts";
import { surveyBothOrders } from "./both-orders.ts";
import { childScopeDiagnostics } from "./child-scope.ts";
import type { CompatOptions } from "./compat.ts";
import { withKnownCombinations } from "./known-combinations.ts";
import { type Keyed, lateToolDiagnostics } from "./name-diagnostics.ts";
import type { PackRole } from "./pack-roles.ts";
import { peerDiagnostics, peerSupport } from "./peer-support.ts";
import { refusedFiles } from "./refused-files.ts";
import { diagnosticsWithoutHost } from "./role-diagnostics.ts";
import type { Survey } from "./survey.ts";

/** Where each kind of the user's files is read. A kind that is absent is left out of the check. */
export interface UserFolders {
  settings?: Places;
  hostFiles?: Places;
}

interface Examination {
  setup: PiSetup;
  options: CompatOptions;
  copy: SetUpCopy | undefined;
  configured: Configured;
  members: Member[];
  /** The load orders in which Pi started. */
  orders: { loaded: Member[]; survey: Survey }[];
}

/** Runs each check of `compat` on the packages. */
export async function examine(
  setup: PiSetup,
  locations: string[],
  options: CompatOptions,
  { settings: withSettings, hostFiles: folders }: UserFolders,
): Promise<Pick<CompatReport, "packages" | "diagnostics">> {
  if (folders) claimForCopy(setup);
  const copy = folders && new SetUpCopy(setup, folders);
  const configured = withSettings
    ? await configuredIn(setup, withSettings, options.trustProject)
    : nothingConfigured;
  const found: Keyed[] = [...configured.diagnostics];
  const originals = [
    ...(options.parentOnly ?? []).flatMap((location) => openMember(location, "parent-only", found)),
    ...configured.members,
    ...locations.flatMap((location) => openMember(location, "given", found)),
  ].filter((member, index, all) => all.findIndex(({ folder }) => folder === member.folder) === index);
  found.push(...refusedFiles(originals, configured, withSettings));
  // A package that the user names is theirs to test, and runs where it is.
  const members = originals.map((member) => (copy && member.files ? copy.takeMember(member) : member));

  const surveyed = await surveyBothOrders(setup, members, configured, copy);
  const orders = surveyed.flatMap(({ loaded, survey }) => (survey ? [{ loaded, survey }] : []));
  const examination = { setup, options, copy, configured, members, orders };
  const checked = members.map((member) => checkMember(member, examination));
  found.push(
    ...surveyed.flatMap(({ diagnostics }) => diagnostics),
    ...lateToolDiagnostics(orders.map(({ loaded, survey }) => ({ loaded, toolOwners: survey.toolOwners }))),
    ...(await packDiagnostics(examination)),
    ...checked.flatMap(({ diagnostics }) => diagnostics),
  );
  const hasPack = packRolesOf(examination).some(({ way }) => way === "event");
  const inUsersTerms = (text: string): string =>
    copy ? copy.mirror.inUsersTerms(text) : setup.scratch.abbreviate(text);
  const inPlace = members.map((member) => ({ ...member, folder: inUsersTerms(member.folder) }));
  const diagnostics = await withKnownCombinations(distinct(found), { members: inPlace, hasPack, folders });
  return mapStrings({ packages: checked.map(({ summary }) => summary), diagnostics }, inUsersTerms);
}

const packRolesOf = ({ orders }: Examination): Survey["packRoles"] => orders[0]?.survey.packRoles ?? [];

const loads = (member: Member, { orders }: Examination): boolean =>
  orders.some(({ loaded }) => loaded.includes(member));

const takesPacks = ({ host }: Member): boolean => host?.profiles.includes("role-packs") === true;

/** The packs whose roles reach no host, and what the children of a host of the discovery event lack. */
async function packDiagnostics(examination: Examination): Promise<Keyed[]> {
  const { setup, options, copy, configured, members, orders } = examination;
  const hosts = members.filter((member) => member.host && loads(member, examination));
  const served = new Set(orders.flatMap(({ survey }) => survey.reaching.map(({ owner }) => owner)));
  // A host that does not load has its own diagnostic.
  const awaitsHost = ({ way }: PackRole): boolean =>
    members.some((member) => member.host && !hosts.includes(member) && wayOf(member.host) === way);
  for (const { owner } of packRolesOf(examination).filter(awaitsHost)) served.add(owner);
  const unused = diagnosticsWithoutHost(
    packRolesOf(examination).filter(({ owner }) => !served.has(owner)),
    hosts,
  );
  const withHost = orders.find(({ loaded }) => loaded.some(takesPacks));
  const host = withHost?.loaded.find(takesPacks);
  if (!withHost || !host) return unused;
  const configuredWith = (agentDir: string): Promise<Configured> =>
    configuredIn(setup, { ...resolvePlaces(options), agentDir }, options.trustProject);
  return [
    ...unused,
    ...(await childScopeDiagnostics(setup, { ...withHost, host, configured, copy, configuredWith })),
  ];
}

function checkMember(
  member: Member,
  examination: Examination,
): { summary: CheckedPackage; diagnostics: Keyed[] } {
  const { setup, members, orders } = examination;
  const { name, version, folder, origin } = member;
  const peers = peerSupport(member, members, setup.options.pi.version);
  const used = orders.find(({ loaded }) => loaded.includes(member))?.survey.used ?? [];
  const roles = [...new Set(used.filter(({ owner }) => owner === member).map((role) => role.name))];
  const isPack = packRolesOf(examination).some(({ owner }) => owner === member);
  return {
    summary: {
      name,
      version,
      folder,
      origin,
      loads: loads(member, examination) ? "yes" : "no",
      roles,
      peers,
    },
    diagnostics: peerDiagnostics(member, peers, members, isPack),
  };
}

/** A fault that shows in both orders is reported once, as the first order has it. */
function distinct(diagnostics: Keyed[]): CompatDiagnostic[] {
  const byKey = new Map<string, CompatDiagnostic>();
  for (const { key, ...found } of diagnostics) {
    const identity = JSON.stringify([found.code, found.owners, key ?? found.message]);
    if (!byKey.has(identity)) byKey.set(identity, found);
  }
  return [...byKey.values()];
}
