import { relative, sep } from "node:path";
import validRange from "semver/ranges/valid.js";
import { validatePackManifest } from "../../../reference/role-packs/index.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import type { Registered } from "../../../spec/generated/operations.ts";
import { piPackageName } from "../../../spec/pi.ts";
import { hostPeers } from "../../base/descriptions/host-peers.ts";
import { packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { realPath, shownPath } from "../../base/files/paths.ts";
import { describeProblems } from "../../base/formats/schema-problems.ts";
import { extensionTexts } from "../../base/installed/extension-texts.ts";
import { dependenciesOf, isInside, owns, type PiPackage } from "../../base/installed/pi-package.ts";
import { installedFor, neededPackages } from "./dependencies.ts";
import { type Import, importsFrom } from "./import-graph.ts";
import { roleFreeRange } from "./pack-hosts.ts";
import { leftUnpublished } from "./published-files.ts";

export function hostImportProblems(pack: PiPackage, extensions: string[]): string[] {
  // Other hosts have an interface that is there to be imported.
  const hostNames = describedHosts
    .filter(({ profiles }) => profiles.includes("role-packs"))
    .map(packageNameOf);
  const isHost = ({ specifier, resolved = "" }: Import): boolean => {
    const steps =
      resolved === "" ? `node_modules/${specifier}` : relative(pack.folder, resolved).replaceAll(sep, "/");
    return hostNames.some((name) =>
      [`node_modules/${name}/`, `../${name}/`].some((folder) => `${steps}/`.includes(folder)),
    );
  };
  return importsFrom(extensions, (file) => owns(pack, file))
    .filter(isHost)
    .map(
      ({ file, line, specifier }) =>
        `${shownPath(file, pack.folder)}:${line} imports ${specifier}. A pack talks to its host only through the discovery event.`,
    );
}

export function hostPeerProblems(pack: PiPackage): string[] {
  const peers = hostPeers(dependenciesOf(pack, "peerDependencies")).filter(({ description }) =>
    description.profiles.includes("role-packs"),
  );
  if (peers.length === 0)
    return [`package.json names no role-pack host in peerDependencies. Add ${roleFreePeers().join(" or ")}.`];
  return peers.flatMap(({ description, range, admitted }) => {
    const declared = `"${packageNameOf(description)}": ${JSON.stringify(range)}`;
    if (admitted.length === 0) return [`The peer ${declared} is not a semver range that admits any version.`];
    const bundles = admitted.some(({ builtinRoles }) => builtinRoles?.length);
    return bundles
      ? [
          `The peer ${declared} admits releases that still bundle roles. Write ${roleFreePeers().join(" or ")}.`,
        ]
      : [];
  });
}

function roleFreePeers(): string[] {
  return describedHosts
    .filter(({ name }) => !name.startsWith("reference:"))
    .flatMap((description) => {
      const range = roleFreeRange(description.name);
      return range ? [`"${packageNameOf(description)}": "${range}"`] : [];
    });
}

export function piPeerProblems(pack: PiPackage, isOwed: boolean): string[] {
  const range = dependenciesOf(pack, "peerDependencies")[piPackageName];
  if (piPackageName in dependenciesOf(pack, "dependencies"))
    return [`${piPackageName} is in dependencies, which installs a second Pi. Move it to peerDependencies.`];
  if (range === undefined)
    return isOwed ? [`package.json does not name ${piPackageName} in peerDependencies.`] : [];
  return validRange(range) ? [] : [`The peer range of ${piPackageName} is not a semver range: ${range}`];
}

export async function unpublished(pack: PiPackage, files: string[]): Promise<string[]> {
  if (!validatePackManifest(pack.manifest))
    return [`npm cannot pack it. package.json: ${describeProblems(validatePackManifest.errors ?? [])}`];
  const { missing, hint } = await leftUnpublished(pack, files);
  const shown = missing.map((file) => shownPath(file, pack.folder)).join(", ");
  return missing.length === 0 ? [] : [`npm pack would leave out ${shown}. ${hint}`];
}

/** npm installs those beside the pack, or bundles them. */
export function isOfDependency(pack: PiPackage, file: string): boolean {
  return neededPackages(pack).some((name) => {
    const folder = installedFor(pack, name);
    return folder !== undefined && [folder, realPath(folder)].some((each) => isInside(each, file));
  });
}

/** A path of the author's checkout, written out in the code, exists on no user's machine. */
export function ownFolderProblems(pack: PiPackage, extensions: string[], roleFiles: string[]): string[] {
  return [...extensionTexts(extensions)].flatMap(([file, text]) =>
    text.split("\n").flatMap((line, index) => {
      const literals = Array.from(
        line.matchAll(/["'`](?:file:\/\/)?([^"'`]+)["'`]/g),
        ([, path = ""]) => path,
      );
      const path = literals.find(
        (each) => owns(pack, each) && roleFiles.some((role) => isInside(each, role)),
      );
      return path && !/^\s*(\/\/|\/?\*)/.test(line)
        ? [
            `${shownPath(file, pack.folder)}:${index + 1} names ${path}, which only this machine has. ${fromOwnFile}`,
          ]
        : [];
    }),
  );
}

export const fromOwnFile = 'Use fileURLToPath(new URL("./roles", import.meta.url)).';

const kinds = { tools: "tool", commands: "command", skills: "skill" } as const;

/** The names of a pack that a host release in its peer range is described as taking too. */
export function peerNameProblems(pack: PiPackage, taken: Registered): string[] {
  return hostPeers(dependenciesOf(pack, "peerDependencies")).flatMap(({ description, admitted }) =>
    (["tools", "commands", "skills"] as const).flatMap((kind) =>
      taken[kind].flatMap((name) => {
        const release = admitted.find(({ registers }) => registers?.[kind]?.includes(name))?.release;
        return release
          ? [`${description.name}, in its peer range, also has the ${kinds[kind]} "${name}".`]
          : [];
      }),
    ),
  );
}
