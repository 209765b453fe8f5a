import { dirname } from "node:path";
import picomatch from "picomatch";
import { explanations, isCode } from "../../../spec/diagnostics/index.ts";
import { validateSettings } from "../../../spec/generated/validators/settings.ts";
import { distinctHosts, withFilesRead } from "../descriptions/named-host.ts";
import type { Host } from "../descriptions/resolve-host.ts";
import { messageOf, UsageError } from "../errors.ts";
import { pathBelow } from "../files/paths.ts";
import { readDocument } from "../formats/read-document.ts";
import { didYouMean } from "../suggest.ts";
import type { ProjectSettings } from "./project-settings.ts";

export async function readSettings(file: string): Promise<ProjectSettings> {
  const { hosts = [], ignore = [], severity = {}, tools = [] } = readDocument(file, validateSettings);
  const unknown = Object.keys(severity).find((code) => !isCode(code));
  if (unknown !== undefined) {
    throw new UsageError(
      `${file}: severity names the unknown code "${unknown}".${didYouMean(unknown, Object.keys(explanations))}`,
    );
  }
  const matches = picomatch(ignore.flatMap(patternsOf), { dot: true, nonegate: true });
  return {
    file,
    hosts: await hostsIn(file, hosts),
    severity,
    extraTools: tools,
    isIgnored: (path) => matches(pathBelow(dirname(file), path)?.normalize() ?? ""),
    isExtraTool: (name) => tools.includes(name) || picomatch.isMatch(name, tools, { bash: true }),
  };
}

/** One settings file serves every system, so a backslash always separates. Brackets may be part of a name. */
function patternsOf(entry: string): string[] {
  const slashed = entry.normalize().replaceAll("\\", "/");
  const glob = slashed.replace(/^\.?\/|\/$/g, "") || "**";
  return [glob, glob.replace(/[()[\]{}]/g, "\\$&")].flatMap((each) => [each, `${each}/**`]);
}

async function hostsIn(file: string, names: string[]): Promise<Host[]> {
  try {
    return distinctHosts(await withFilesRead(names, dirname(file)));
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
}
