import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { testedVersions } from "../../../spec/combinations/tested-versions.ts";
import type { CompatDiagnostic, PeerSupport } from "../../../spec/generated/compat-report.ts";
import { piFamily } from "../../../spec/pi.ts";
import { dependenciesOf, labelOf } from "../../base/installed/pi-package.ts";
import { isObject } from "../../base/json.ts";
import { readJsonFile } from "../set-up/json-file.ts";
import { diagnostic, type Member, manifestOrFolder } from "../set-up/member.ts";

/** How a package stands to Pi and to each installed host that it names as a peer. */
export function peerSupport(member: Member, members: Member[], piVersion: string): PeerSupport[] {
  const { devDependencies } = member.manifest;
  const tested = {
    ...(isObject(devDependencies) ? devDependencies : {}),
    ...testedVersions[`${member.name}@${member.version}`],
  };
  return Object.entries(dependenciesOf(member, "peerDependencies")).flatMap(([peer, range]) => {
    const installed = piFamily.includes(peer)
      ? piVersion
      : members.find(({ name, host }) => host && name === peer)?.version;
    if (!installed || validRange(range) === null) return [];
    const isAllowed = satisfies(installed, range, { includePrerelease: true });
    return [
      {
        peer,
        range: range || "*",
        installed,
        support: !isAllowed ? "unsupported" : tested[peer] === installed ? "tested" : "allowed-untested",
      },
    ];
  });
}

/** Only for a role pack is "untested" worth a note: nearly every other package allows any Pi. */
export function peerDiagnostics(
  member: Member,
  peers: PeerSupport[],
  members: Member[],
  isPack: boolean,
): CompatDiagnostic[] {
  return peers.flatMap(({ peer, range, installed, support }) => {
    if (support === "tested" || (support === "allowed-untested" && !isPack)) return [];
    const owners = [member, ...members.filter(({ name }) => name === peer)];
    const declared = `${labelOf(member)} declares ${peer} ${range}`;
    const found =
      support === "unsupported"
        ? diagnostic(
            "error",
            piFamily.includes(peer) ? "pi-unsupported" : "host-unsupported",
            owners,
            `${declared}, so the installed ${installed} is unsupported.`,
          )
        : diagnostic(
            "info",
            "peer-untested",
            owners,
            `${declared}. The installed ${installed} is allowed but untested.`,
          );
    return [{ ...found, ...readJsonFile(manifestOrFolder(member)).positionOf(["peerDependencies", peer]) }];
  });
}
