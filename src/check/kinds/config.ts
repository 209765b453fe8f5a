import { basename, extname, join, sep } from "node:path";
import { directConfigTables } from "../../../reference/generated/direct-config.ts";
import { herdrConfigTables } from "../../../reference/generated/herdr-config.ts";
import { configFileName, directContractHost } from "../../../spec/direct.ts";
import type { Host } from "../../hosts/resolve-host.ts";
import { isObject } from "../../json.ts";
import type { Kind } from "../kind.ts";
import { allHosts, type HostSelection, namedHost } from "../named-host.ts";
import { isFolder, isPresent, peekJson } from "../paths.ts";

export const configKind: Kind = {
  claims: (path, isFolder) =>
    isFolder
      ? configsIn(path).length > 0
      : basename(path).startsWith(configFileName) ||
        (extname(path).toLowerCase() === ".json" && hostByKeys(path) !== undefined),
  async check(paths, run) {
    const { checkJsonFiles } = await import("../direct/json-files.ts");
    const { directConfigFindings } = await import("../direct/direct-config-findings.ts");
    const { herdrConfigFindings } = await import("../direct/herdr-config-findings.ts");
    const files = paths.flatMap((path) => {
      if (!isFolder(path)) return [path];
      return run.isKindForced && isPresent(join(path, configFileName))
        ? [join(path, configFileName)]
        : configsIn(path);
    });
    return checkJsonFiles(files, run, {
      name: "config",
      isReadBy: (host, path) => host.config !== undefined && (isAtHome(path, host) || !hostByPlace(path)),
      infer,
      findings(value, { config, release }, text) {
        const format = config?.format ?? "direct-config";
        return format === "herdr-config"
          ? herdrConfigFindings(value, release)
          : directConfigFindings(value, format, text);
      },
    });
  },
};

/** The contract's release first, as it is the strictest. */
function candidates(): Host[] {
  return [namedHost(directContractHost), ...allHosts()].filter(({ config }) => config);
}

function placeOf({ config }: Host): string {
  return config?.path.replace("{agentDir}", "") ?? "";
}

function isAtHome(path: string, host: Host): boolean {
  return path.replaceAll(sep, "/").endsWith(placeOf(host));
}

function hostByPlace(path: string): Host | undefined {
  return candidates().find((host) => isAtHome(path, host));
}

function hostByKeys(path: string): Host | undefined {
  const config = peekJson(path) ?? {};
  return candidates().find((host) =>
    host.config?.format === "herdr-config"
      ? herdrConfigTables.keys.some((key) => isObject(config[key]))
      : directConfigTables.keys.some((key) => key in config),
  );
}

/** The configs of a host's own folder, or of an agent folder. */
function configsIn(folder: string): string[] {
  const files = [configFileName, ...candidates().map(placeOf)].map((place) => join(folder, place));
  return [...new Set(files)].filter((file) => isPresent(file) && hostByPlace(file));
}

function infer(path: string): HostSelection {
  const byPlace = hostByPlace(path);
  if (byPlace) return { hosts: [byPlace], reason: "the config's folder" };
  const byKeys = hostByKeys(path);
  if (byKeys) return { hosts: [byKeys], reason: "the config's keys" };
  return { hosts: [namedHost(directContractHost)], reason: "the release that the contract describes" };
}
