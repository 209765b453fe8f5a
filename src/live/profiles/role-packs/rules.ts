import type { Expectation } from "../../../../spec/generated/case-file.ts";
import type { Way } from "../../../../spec/generated/test-report.ts";
import { piPackageName } from "../../../../spec/pi.ts";
import { hostPeers } from "../../../base/descriptions/host-peers.ts";
import { allHosts } from "../../../base/descriptions/named-host.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { shownPath } from "../../../base/files/paths.ts";
import { dependenciesOf, isInside, owns, type PiPackage } from "../../../base/installed/pi-package.ts";
import { listed } from "../../../base/phrases.ts";
import { NotApplicable, TargetFailure } from "../../../rig/target.ts";
import { type Import, importsFrom } from "../../../static/packs/import-graph.ts";
import { manifestPathProblems } from "../../../static/packs/manifest-paths.ts";
import { filesOfSkill, undeclaredImports } from "../../../static/packs/needed-files.ts";
import { wayOf } from "../../../static/packs/pack-hosts.ts";
import {
  hostImportProblems,
  hostPeerProblems,
  isOfDependency,
  ownFolderProblems,
  piPeerProblems,
  unpublished,
} from "../../../static/packs/pack-problems.ts";
import { checkPackRoles } from "../../../static/packs/pack-roles.ts";
import { installScriptDoubt } from "../../../static/packs/read-manifest.ts";
import { leftOut } from "../../packs/delivery.ts";
import { isPublishable } from "../../packs/install.ts";
import type { CaseRun } from "../case-run.ts";
import { type Judgement, unknown } from "../judgement.ts";
import { type HostPart, judgeOnHosts } from "./judge-on-hosts.ts";
import type { PackTarget } from "./pack-target.ts";

type Found = string[] | Judgement;
type Rule = (run: CaseRun, pack: PiPackage, target: PackTarget) => Found | Promise<Found>;

const onHosts =
  (part: HostPart): Rule =>
  (_run, _pack, target) =>
    judgeOnHosts(target, part);

const ifPublished =
  (rule: Rule): Rule =>
  async (run, pack, target) => {
    if (!isPublishable(pack)) throw new NotApplicable("npm would not publish the pack.");
    const found = await rule(run, pack, target);
    const doubt = installScriptDoubt(pack.manifest);
    return doubt && Array.isArray(found) && found.length > 0 ? unknown([...found, doubt].join(" ")) : found;
  };

const importsOf = (run: CaseRun, pack: PiPackage): Import[] =>
  importsFrom(run.latest("resources").extensions, (file) => owns(pack, file));

/** Each rule gives its problems, one sentence each, or a judgement that names its faults for a baseline. */
export const packRules: Record<Required<Expectation>["pack"], Rule> = {
  "loads-once-installed": ifPublished(async (_run, _pack, target) => {
    const installed = await target.installed();
    try {
      await installed.session();
      return [];
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      return [`With only what npm would publish: ${installed.setup.scratch.abbreviate(error.message)}`];
    }
  }),
  "manifest-paths": (_run, pack, { under }) => {
    const found = manifestPathProblems(pack);
    const problems = found.map(({ cause, hint }) => `In package.json, ${cause} ${hint}`);
    if (found.length > 0 && found.every(({ severity }) => severity)) return unknown(problems.join("\n"));
    const isEmpty = problems.length === 0 && under.delivery.ways.get("manifest")?.length === 0;
    return isEmpty ? ["The folders that package.json names for roles hold none."] : problems;
  },
  "names-no-own-folder": (run, pack, { under }) =>
    ownFolderProblems(pack, run.latest("resources").extensions, under.delivery.shipped),
  async "follows-agent-folder"(_run, _pack, { under }) {
    if (under.delivery.ways.has("copies") && under.delivery.written.length === 0)
      throw new NotApplicable("The pack copies no roles when it runs alone.");
    const astray = await under.alone.copiesToUsualFolder();
    const problem = `With PI_CODING_AGENT_DIR set elsewhere, it still copies ${listed(astray)} to ~/.pi/agent, where no host then looks. Use Pi's getAgentDir().`;
    return astray.length > 0 ? [problem] : [];
  },
  "delivers-every-role": (_run, pack, target) =>
    [...waysOf(target)].flatMap(([way, files]) =>
      leftOut(files, pack.folder).map(
        (file) => `${shownPath(file, pack.folder)} is a role, and ${notDelivered[way]}.`,
      ),
    ),
  "roles-listed": onHosts("listing"),
  "roles-start": onHosts("launch"),
  "tools-as-meant": onHosts("tools"),
  "prompt-as-meant": onHosts("prompt"),
  "skills-as-meant": onHosts("skills"),
  "model-as-meant": onHosts("model"),
  "thinking-as-meant": onHosts("thinking"),
  "roles-read-as-meant": rolesMisread,
  "imports-no-host": (run, pack) => hostImportProblems(pack, run.latest("resources").extensions),
  "role-free-host-peer": (_run, pack) => hostPeerProblems(pack),
  // Pi asks this only of a package that imports it.
  "pi-peer": (run, pack, { under }) =>
    piPeerProblems(
      pack,
      under.delivery.ways.has("event") ||
        importsOf(run, pack).some(({ specifier }) => specifier === piPackageName),
    ),
  "publishes-roles": ifPublished((run, pack, target) => {
    // Code can generate roles in the user's home, and can find a dependency wherever npm has put it.
    const isElsewhere = (file: string): boolean =>
      isInside(run.target.scratch.root, file) || isOfDependency(pack, file);
    const own = [...waysOf(target)].flatMap(([way, files]) =>
      files.filter((file) => way === "manifest" || !isElsewhere(file)),
    );
    return unpublished(pack, [...new Set(own)]);
  }),
  "publishes-skills": ifPublished((run, pack) =>
    unpublished(pack, run.latest("resources").skills.flatMap(filesOfSkill)),
  ),
  "publishes-code": ifPublished(async (run, pack) => {
    const imports = importsOf(run, pack);
    const imported = imports.flatMap(({ resolved }) => resolved ?? []);
    return [
      ...(await unpublished(pack, [...new Set([...run.latest("resources").extensions, ...imported])])),
      ...undeclaredImports(pack, imports),
    ];
  }),
  "in-child-scope": (run) => run.latest("childScope").problems,
  "no-collisions": (run) => run.latest("collisions").problems,
};

const notDelivered: Record<Way, string> = {
  event: "the pack does not register it",
  manifest: "no folder that the manifest names gives it",
  copies: "the pack does not copy it",
};

function waysOf({ under: { delivery } }: PackTarget): Map<Way, string[]> {
  if (delivery.ways.size === 0) throw new NotApplicable("The package delivers no roles.");
  return delivery.ways;
}

function rolesMisread(_run: CaseRun, pack: PiPackage, target: PackTarget): string[] {
  const { written } = target.under.delivery;
  const readings = [...waysOf(target)]
    .map(([way, files]) => ({
      // A copy may differ from its original.
      files: way === "copies" && written.length > 0 ? written : files,
      hosts: readersOf(way, pack, target),
      way,
    }))
    .filter(({ hosts }) => hosts.length > 0);
  if (readings.length === 0) throw new NotApplicable("The parser of no host that the pack is for is known.");
  const problems = readings
    .flatMap(({ files, hosts, way }) => checkPackRoles(files, hosts, way !== "copies"))
    .filter(({ severity }) => severity === "error")
    .map(({ file, line, code, message }) => `${shownPath(file, pack.folder)}:${line}: ${message} (${code})`);
  return [...new Set(problems)];
}

/** The releases in the pack's peer ranges that get its roles in this way. Without a peer, the newest of each. */
function readersOf(way: Way, pack: PiPackage, { hosts, under }: PackTarget): Host[] {
  const isServed = (host: Host): boolean =>
    wayOf(host) === way || (way === "copies" && !under.delivery.ways.has(wayOf(host)));
  const peers = hostPeers(dependenciesOf(pack, "peerDependencies")).flatMap(({ admitted }) => admitted);
  if (peers.some(isServed)) return peers.filter(isServed);
  // Any host reads copies, so only those of this run count.
  const others = way === "copies" ? hosts.flatMap(({ found }) => found.described ?? []) : allHosts();
  return others.filter((host) => isServed(host) && host.parser && !host.name.startsWith("reference:"));
}
