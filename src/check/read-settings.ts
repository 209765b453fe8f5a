import { dirname } from "node:path";
import picomatch from "picomatch";
import { explanations, isCode } from "../../spec/diagnostics/index.ts";
import { validateSettings } from "../../spec/generated/validators/settings.ts";
import { messageOf, UsageError } from "../errors.ts";
import { readDocument } from "../formats/read-document.ts";
import type { Host } from "../hosts/resolve-host.ts";
import { distinctHosts } from "./named-host.ts";
import { pathBelow } from "./paths.ts";
import type { ProjectSettings } from "./project-settings.ts";
import { didYouMean } from "./suggest.ts";

export function readSettings(file: string): ProjectSettings {
  const { hosts = [], ignore = [], severity = {}, tools = [] } = readDocument(file, validateSettings);
  const unknown = Object.keys(severity).find((code) => !isCode(code));
  if (unknown !== undefined) {
    throw new UsageError(
      `${file}: severity names the unknown code "${unknown}".${didYouMean(unknown, Object.keys(explanations))}`,
    );
  }
  const globs = ignore.map((glob) => glob.replace(/^\.?\/|\/$/g, "") || "**");
  const matches = picomatch(
    globs.flatMap((glob) => [glob, `${glob}/**`]),
    { dot: true, nonegate: true },
  );
  return {
    file,
    hosts: hostsIn(file, hosts),
    severity,
    extraTools: tools,
    isIgnored: (path) => matches(pathBelow(dirname(file), path) ?? ""),
    isExtraTool: (name) => tools.includes(name) || picomatch.isMatch(name, tools, { bash: true }),
  };
}

function hostsIn(file: string, names: string[]): Host[] {
  try {
    return distinctHosts(names);
  } catch (error) {
    throw new UsageError(`${file}: ${messageOf(error)}`);
  }
}
