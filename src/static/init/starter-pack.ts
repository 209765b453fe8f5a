import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { fallbackHost } from "../../../spec/check-constants.ts";
import { piPackageName } from "../../../spec/pi.ts";
import { allHosts, distinctHosts, namedHost } from "../../base/descriptions/named-host.ts";
import { type Host, packageNameOf } from "../../base/descriptions/resolve-host.ts";
import { UsageError } from "../../base/errors.ts";
import { isPresent } from "../../base/files/paths.ts";
import type { JsonObject } from "../../base/json.ts";
import { packagePath } from "../../package-root.ts";
import { wayOf } from "../packs/pack-hosts.ts";
import { readerOf } from "../roles/dialects/reader.ts";
import { ownSource } from "./own-source.ts";
import { blankManifest, packManifest } from "./pack-manifest.ts";
import type { Starter } from "./starters.ts";

const model = packagePath("reference/model-pack");
const extensionOf = { event: "extension.js", copies: "copy-roles.js" };

const starterFile = (name: string): string => readFileSync(packagePath("conformance/starters", name), "utf8");

/** Others have a role format of their own, or no roles. */
const takesTheRoles = (host: Host): boolean =>
  host.locations.some(({ path }) => path === "{agentDir}/agents") && !readerOf(host).closed;

/** Pi's example is part of Pi, and no package that a manifest can name. */
const isPackage = (host: Host): boolean => !packageNameOf(host).startsWith(`${piPackageName}/`);

/** The model pack, delivered in the way of each of these hosts. */
export function starterPack(folder: string, names: string[], pinned: string[]): Starter {
  const hosts = distinctHosts(names.map(chosenHost));
  const ways = new Set(hosts.map(wayOf));
  const keys = new Set(hosts.flatMap((host) => [...readerOf(host).keys.keys()]));
  // A host that takes no packs does not look for a named skill in them either.
  if (ways.has("copies")) keys.delete("skills");
  const read = (name: string): string => readFileSync(join(model, name), "utf8");
  const withKnownKeys = (text: string): string =>
    text
      .replace(/^([\w-]+): .*\n/gm, (line, key) => (keys.has(key) ? line : ""))
      // A host that has this key gives a child the tools of every extension, whatever its list says.
      .replace(/^tools: .*\n/m, (line) =>
        keys.has("inherit_extensions") ? `${line}inherit_extensions: false\n` : line,
      );
  const readingHosts = JSON.stringify(hosts.filter((host) => wayOf(host) !== "copies").map(packageNameOf));
  const contents = globSync(["roles/**", "skills/**"], { cwd: model })
    .sort()
    .map((file) => [file, file.startsWith("roles/") ? withKnownKeys(read(file)) : read(file)]);
  const extensions = {
    ...(ways.has("event") && { [extensionOf.event]: read(extensionOf.event) }),
    ...(ways.has("copies") && {
      [extensionOf.copies]: starterFile(extensionOf.copies).replace(
        "readingHosts = []",
        `readingHosts = ${readingHosts}`,
      ),
    }),
  };

  const runs = [
    ...(hosts.some(isPackage) ? [[]] : []),
    ...hosts.filter((host) => !isPackage(host)).map(({ name }) => ["--with", name]),
  ];
  const gate = ["check", ...runs.map((flags) => ["test pack", ...flags, ...pinned].join(" "))];
  const blank = blankManifest(folder);
  const base = manifestFor(
    JSON.parse(read("package.json")),
    hosts.filter(isPackage),
    Object.keys(extensions),
  );
  const { range, install, files, caveat } = ownSource(folder, blank);
  const manifest = packManifest(
    base,
    folder,
    { gate: gate.map((command) => `rolecall ${command}`).join(" && "), range },
    blank,
  );
  const ofRepository = Object.entries({
    ".github/workflows/rolecall.yml": starterFile("pack-workflow.yml").replace("npm install", install),
    ".gitignore": "node_modules\n",
    // No peer can name Pi's example, so `check` would not know of it.
    ...(!hosts.every(isPackage) && {
      "rolecall.config.json": `${JSON.stringify({ hosts: hosts.map(({ name }) => name) }, null, 2)}\n`,
    }),
  }).filter(([name]) => !isPresent(join(folder, name)));
  return {
    files: {
      ...extensions,
      ...files,
      ...Object.fromEntries([...contents, ...ofRepository]),
      "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    },
    completed: blank && "package.json",
    caveat,
    advice: `Run ${install} there, and put your own roles and skills in place of the examples. Unless npm is set to ignore-scripts, npm publish will stop until rolecall check passes, and this too:`,
    test: ["pack", folder, ...(runs[0] ?? [])],
  };
}

function chosenHost(name: string): Host {
  const host = namedHost(name === "reference:role-packs" ? fallbackHost : name);
  const usable = allHosts().filter((each) => takesTheRoles(each) && !each.name.startsWith("reference:"));
  if (usable.includes(host)) return host;
  throw new UsageError(
    `init pack cannot start a pack for ${name}. It can for these, named without a version: ${usable.map((each) => each.name).join(", ")}.`,
  );
}

function manifestFor(shared: JsonObject, hosts: Host[], extensions: string[]): JsonObject {
  const ranges: Record<string, string> = Object(shared.peerDependencies);
  const byName = (some: Host[], value: (host: Host) => unknown): JsonObject =>
    Object.fromEntries(some.map((host) => [packageNameOf(host), value(host)]));
  return {
    ...shared,
    files: [...extensions, "roles", "skills"],
    pi: {
      ...Object(shared.pi),
      extensions: extensions.map((file) => `./${file}`),
      ...(hosts.some((host) => wayOf(host) === "manifest") && { subagents: { agents: ["./roles"] } }),
    },
    peerDependencies: {
      [piPackageName]: ranges[piPackageName],
      ...byName(hosts, (host) => ranges[packageNameOf(host)] ?? `>=${host.release}`),
    },
    // A user has one of the hosts, and npm would otherwise install them all.
    peerDependenciesMeta: byName(hosts, () => ({ optional: true })),
    // The reference stands in for a host of the discovery event.
    devDependencies: byName(
      hosts.filter((host) => wayOf(host) !== "event"),
      ({ release }) => `^${release}`,
    ),
  };
}
