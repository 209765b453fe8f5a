import { basename, dirname, join } from "node:path";
import { herdrConfigTables } from "../../../../reference/role-packs/index.ts";
import { directConfigTables } from "../../../../reference/strict-roles/index.ts";
import { configFileName, directContractHost } from "../../../../spec/profiles/direct-tasks/protocol.ts";
import { allHosts, type HostSelection, namedHost } from "../../../base/descriptions/named-host.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { type Finding, wholeFile } from "../../../base/diagnostics/finding.ts";
import { readSource } from "../../../base/diagnostics/source.ts";
import { isFolder, isPresent, namesIn, peekJson } from "../../../base/files/paths.ts";
import { folded, respelled } from "../../../base/files/spelling.ts";
import { isObject, type JsonObject } from "../../../base/json.ts";
import { quoted } from "../../../base/phrases.ts";
import type { FileResult, Kind, Run } from "../kind.ts";
import { ownConfigAt, ownConfigsIn } from "./own-configs.ts";

export const configKind: Kind = {
  takes: (path, isFolder, run) =>
    isFolder
      ? configsIn(path).length + ownConfigsIn(path, run).length > 0
      : ownConfigAt(path, run) !== undefined ||
        folded(basename(path)).startsWith(configFileName) ||
        (/\.jsonc?$/i.test(path) && hostByKeys(path) !== undefined),
  async check(paths, run) {
    const { checkJsonFiles } = await import("../json/json-files.ts");
    const { directConfigFindings, directConfigReading } = await import("../json/direct-config-findings.ts");
    const { herdrConfigFindings, herdrConfigReading } = await import("../json/herdr-config-findings.ts");
    const files = paths.flatMap((path) => {
      if (!isFolder(path)) return [path];
      return run.isKindForced && isPresent(join(path, configFileName))
        ? [join(path, configFileName)]
        : [...configsIn(path), ...ownConfigsIn(path, run)];
    });
    const others = files.filter((path) => !ownConfigAt(path, run));
    const results = checkJsonFiles(others, run, {
      name: "config",
      isReadBy: (host, path) => host.config !== undefined && (isAtHome(path, host) || !hostByPlace(path)),
      infer,
      readingOf: ({ config }) =>
        config?.format === "herdr-config" ? herdrConfigReading : directConfigReading,
      misspelling,
      findings(value, { config, release }, text) {
        const format = config?.format ?? "direct-config";
        return format === "herdr-config"
          ? herdrConfigFindings(value, release)
          : directConfigFindings(value, format, text);
      },
    });
    return others.length < files.length ? [...results, ...(await checkOwnConfigs(files, run))] : results;
  },
};

async function checkOwnConfigs(files: string[], run: Run): Promise<FileResult[]> {
  const { checkJsonFiles } = await import("../json/json-files.ts");
  const { ownConfigFindings, ownConfigReading } = await import("../json/own-config-findings.ts");
  return files
    .flatMap((path) => ownConfigAt(path, run) ?? [])
    .flatMap(({ path, host, format }) =>
      checkJsonFiles([path], run, {
        name: "config",
        isReadBy: (each) => each === host,
        infer: () => ({ hosts: [host], reason: "inferred: Pi's settings install it" }),
        readingOf: () => ownConfigReading,
        findings: (value) => ownConfigFindings(value, format, host),
      }),
    );
}

/** Many programs have a config.json, so whoever was not asked about a file takes only one at a host's own place. */
export function isHostsConfig(path: string, run: Run): boolean {
  return (hostByPlace(path) ?? ownConfigAt(path, run)) !== undefined;
}

/** The contract's release first, as it is the strictest. */
function candidates(): Host[] {
  return [namedHost(directContractHost), ...allHosts()].filter(({ config }) => config);
}

function placeOf({ config }: Host): string {
  return config?.path.replace("{agentDir}/", "") ?? "";
}

function isAtHome(path: string, host: Host): boolean {
  return respelled(path, placeOf(host)) !== undefined;
}

function misspelling(path: string, host: Host): Finding | undefined {
  if ((respelled(path, placeOf(host)) ?? path) === path) return undefined;
  return {
    code: "path-spelling",
    ...wholeFile,
    cause: `The path differs in letter case from ${quoted(placeOf(host))}.`,
    effect: "use its defaults on a disk that tells the two apart, as those of Linux do",
    hint: "Rename it.",
  };
}

function hostByPlace(path: string): Host | undefined {
  return candidates().find((host) => isAtHome(path, host));
}

function hostByKeys(path: string): Host | undefined {
  const config = peekJson(path) ?? keysOfBroken(path);
  return candidates().find((host) =>
    host.config?.format === "herdr-config"
      ? herdrConfigTables.keys.some((key) => isObject(config[key]))
      : directConfigTables.keys.some((key) => key in config),
  );
}

/** A comment or another encoding must not hand a config to the wrong host. */
function keysOfBroken(path: string): JsonObject {
  const { text = "", decoded = text } = readSource(path);
  const keys = decoded.matchAll(/\b(\w+)["'”]?\s*:\s*(\{)?/g);
  return Object.fromEntries(Array.from(keys, ([, key, brace]) => [key, brace ? {} : null]));
}

/** The configs of a host's own folder, or of an agent folder. */
function configsIn(folder: string): string[] {
  const homes = [folder, ...candidates().map((host) => dirname(join(folder, placeOf(host))))];
  return [...new Set(homes)]
    .filter((home) => hostByPlace(join(home, configFileName)))
    .flatMap((home) => namesIn(home).map((name) => join(home, name)))
    .filter(hostByPlace);
}

function infer(path: string): HostSelection {
  const byPlace = hostByPlace(path);
  if (byPlace) return { hosts: [byPlace], reason: "the config's folder" };
  const byKeys = hostByKeys(path);
  if (byKeys) return { hosts: [byKeys], reason: "the config's keys" };
  return { hosts: [namedHost(directContractHost)], reason: "the release that the contract describes" };
}
