import { join } from "node:path";
import valid from "semver/functions/valid.js";
import { allHosts, namedHost } from "../descriptions/named-host.ts";
import { type Host, packageNameOf } from "../descriptions/resolve-host.ts";
import { peekJson } from "../files/paths.ts";
import { installFolder } from "./install-folder.ts";

/** The described host whose package this folder is. */
export function hostOfPackage(folder: string): Host | undefined {
  const manifest = peekJson(join(folder, "package.json"));
  const host = manifest && allHosts().find((candidate) => packageNameOf(candidate) === manifest.name);
  return host && atVersion(host, manifest.version);
}

/** The described host that a source in Pi's settings names: at the version on disk, if it is installed. */
export function hostOfSource(source: string, settingsFolder: string, home: string): Host | undefined {
  const installed = hostOfPackage(installFolder(source, settingsFolder, home));
  const [, scheme, place = "", version] =
    /^(npm|git|https?|ssh):(.+?)(?:\.git)?(?:@([^@/]+))?$/.exec(source) ?? [];
  if (installed || !scheme) return installed;
  const isNamed = (host: Host): boolean =>
    scheme === "npm"
      ? place === packageNameOf(host)
      : place.endsWith(`/${packageNameOf(host).replace("@", "")}`);
  // An owner's name tells two repositories of one name apart.
  const [host] = allHosts()
    .filter(isNamed)
    .sort((left, right) => right.name.length - left.name.length);
  return host && atVersion(host, version);
}

function atVersion(host: Host, version: unknown): Host {
  const full = typeof version === "string" ? valid(version) : null;
  return full ? namedHost(`${host.name}@${full}`) : host;
}
