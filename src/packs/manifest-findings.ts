import { join, resolve } from "node:path";
import { validatePackManifest } from "../../reference/role-packs/index.ts";
import { packageNameOf } from "../descriptions/resolve-host.ts";
import type { Finding } from "../diagnostics/finding.ts";
import type { JsonText } from "../diagnostics/json-source.ts";
import { isPresent, namesIn } from "../files/paths.ts";
import { folded } from "../files/spelling.ts";
import { describeProblems } from "../formats/schema-problems.ts";
import { groupBy } from "../group-by.ts";
import { isObject } from "../json.ts";
import { quoted } from "../phrases.ts";
import type { Reader } from "../roles/dialects/reader.ts";
import type { Pack } from "./find-pack.ts";
import { atKey, manifestRoleKeys, stringsAt } from "./manifest-keys.ts";
import { peersOf } from "./pack-hosts.ts";

export function manifestFindings(pack: Pack, json: JsonText, readers: Reader[]): Finding[] {
  const { manifest } = pack;
  if (!validatePackManifest(manifest)) {
    return [...groupBy(validatePackManifest.errors ?? [], ({ instancePath }) => instancePath)].map(
      ([pointer, problems]) => ({
        code: "manifest-invalid",
        ...json.spanAt(
          pointer
            .split("/")
            .slice(1)
            .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~")),
        ),
        cause: `In package.json, ${describeProblems(problems)}`,
      }),
    );
  }
  const findings = [...missingPaths(pack, json), ...peerFindings(pack, json, readers)];
  const loadsNothing = ["extensions", "skills", "prompts", "themes"].every(
    (kind) =>
      atKey(manifest, `pi.${kind}`) === undefined &&
      ("pi" in manifest || !isPresent(resolve(pack.folder, kind))),
  );
  if (loadsNothing && manifestRoleKeys().some((key) => atKey(manifest, key) !== undefined)) {
    const cause = "The manifest declares only roles, and Pi 1.10 does not start with such a local package.";
    findings.push({
      code: "manifest-stops-pi",
      ...json.spanAt(["pi"]),
      cause,
      hint: 'Add "extensions": [] under "pi".',
    });
  }
  if (!stringsAt(manifest, "keywords").includes("pi-package") && manifest.private !== true) {
    findings.push({
      code: "manifest-keyword",
      ...json.spanAt(["keywords"]),
      cause: 'Without the keyword "pi-package", Pi\'s gallery will not list the pack.',
    });
  }
  return findings;
}

function missingPaths({ folder, manifest }: Pack, json: JsonText): Finding[] {
  return ["pi.extensions", "pi.skills", ...manifestRoleKeys()].flatMap((key) =>
    stringsAt(manifest, key).flatMap((path, index): Finding[] => {
      const isPattern = /^[!+-]|[*?]/.test(path);
      if (isPattern) return [];
      const onDisk = spelledAsOnDisk(folder, path);
      const isMisspelt = onDisk !== path && isPresent(resolve(folder, onDisk));
      if (!isMisspelt && isPresent(resolve(folder, path))) return [];
      const cause = isMisspelt
        ? `${quoted(path)} differs from the disk in letter case, accents or slashes. On Linux it will be skipped without a message.`
        : `${quoted(path)} does not exist, and will be skipped without a message.`;
      return [
        {
          code: "manifest-path-missing",
          ...json.spanAt([...key.split("."), index]),
          cause,
          hint: isMisspelt ? `Write ${quoted(onDisk)}.` : "Correct the path, or build the pack first.",
        },
      ];
    }),
  );
}

/** By the folders' listings, so that an author on macOS or Windows learns what Linux will not find. */
function spelledAsOnDisk(folder: string, path: string): string {
  const steps: string[] = [];
  for (const step of path.split(/[\\/]/)) {
    const names = namesIn(join(folder, ...steps));
    steps.push(names.includes(step) ? step : (names.find((name) => folded(name) === folded(step)) ?? step));
  }
  return steps.join("/");
}

function peerFindings(pack: Pack, json: JsonText, readers: Reader[]): Finding[] {
  const peers = peersOf(pack);
  const { dependencies } = pack.manifest;
  return [...groupBy(readers, ({ host }) => packageNameOf(host))].flatMap(
    ([name, [{ host, packs }]]): Finding[] => {
      const peer = peers.find(({ description }) => description.name === host.name);
      const hint = `Write "${name}": ">=${host.release.split(".")[0]}.0.0" under "peerDependencies".`;
      const finding = (path: string[], cause: string): Finding[] => [
        { code: "host-peer", ...json.spanAt(path), cause, hint },
      ];
      if (isObject(dependencies) && name in dependencies)
        return finding(
          ["dependencies", name],
          `${name} is a dependency, so npm will install a second copy of the host.`,
        );
      if (peer?.admitted.length === 0)
        return finding(["peerDependencies", name], `${quoted(peer.range)} is not a version range.`);
      // A manifest key already says which host the roles are for.
      const needsPeer = packs !== undefined && !packs.manifestKeys && peers.length === 0;
      return needsPeer
        ? finding(["peerDependencies"], `Nothing says which releases of ${name} the roles are for.`)
        : [];
    },
  );
}
