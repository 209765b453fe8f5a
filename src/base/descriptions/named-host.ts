import coerce from "semver/functions/coerce.js";
import { learningCommand } from "../../../spec/check-constants.ts";
import type { ChosenHost } from "../../../spec/generated/check-report.ts";
import { describedHosts } from "../../../spec/generated/hosts.ts";
import { UsageError } from "../errors.ts";
import { resolveTyped } from "../files/paths.ts";
import { inWords } from "../phrases.ts";
import { didYouMean } from "../suggest.ts";
import { type Host, learntOf, resolveHost } from "./resolve-host.ts";

/** `NAME[@VERSION]`, or a host resolved from a description of one's own. */
export type HostChoice = string | Host;

/** The hosts by which a file is judged. */
export interface HostSelection {
  hosts: Host[];
  /** Why, where no option named them. */
  reason?: string;
  /** Nothing shows that one of these is the host, so they give no repair and only what all of them find. */
  isAssumed?: boolean;
}

const resolved = new Map<string, Host>();

export function namedHost(choice: HostChoice): Host {
  if (!choice) throw new UsageError('Name a host, such as "pi-subagents".');
  if (typeof choice !== "string") return choice;
  const host = resolved.get(choice) ?? resolveName(choice);
  resolved.set(choice, host);
  return host;
}

function resolveName(choice: string): Host {
  const at = choice.lastIndexOf("@");
  const [name, version] = at > 0 ? [choice.slice(0, at), choice.slice(at + 1)] : [choice];
  const description = describedHosts.find((host) => host.name === name);
  if (!description) {
    const names = describedHosts.map((host) => host.name);
    throw new UsageError(
      `"${name}" is not a described host.${didYouMean(name, names)} The hosts are: ${names.join(", ")}. For another, name the file that "${learningCommand}" saves.`,
    );
  }
  if (version === undefined || version === "latest") return resolveHost(description);
  const full = /^v?\d+(\.(\d+|x)){0,2}(-[\w.-]+)?$/.test(version) ? coerce(version)?.version : undefined;
  if (!full)
    throw new UsageError(`"${version}" is not a version. Write it like ${name}@${description.newest}.`);
  return resolveHost(description, full);
}

/** The same choices, with the host of each description file in place of its path. */
export async function withFilesRead(choices: HostChoice[], folder: string): Promise<HostChoice[]> {
  const isFile = (choice: HostChoice): choice is string =>
    typeof choice === "string" && /^[./~]|\.(ya?ml|json)$/i.test(choice);
  if (!choices.some(isFile)) return choices;
  // Most runs name no file, and need not load its validator.
  const { readModelledHost } = await import("./read-description.ts");
  return choices.map((choice) => (isFile(choice) ? readModelledHost(resolveTyped(folder, choice)) : choice));
}

/** NAME@VERSION. */
export function hostId({ name, release }: Host): string {
  return `${name}@${release}`;
}

export function distinctHosts(choices: HostChoice[]): Host[] {
  return [...new Map(choices.map(namedHost).map((host) => [hostId(host), host])).values()];
}

export function chosenHost(host: Host, reason?: string): ChosenHost {
  const { name, release, measuredOn = [] } = host;
  const evidence = learntOf(host) ? "learnt" : host.evidence;
  const wasNotRun = evidence === "measured" && measuredOn.length > 0 && !measuredOn.includes(release);
  const note =
    host.note ??
    (wasNotRun && `${name} ${release} was not run. These facts were measured on ${inWords(measuredOn)}.`);
  return { id: hostId(host), evidence, ...(reason && { reason }), ...(note && { note }) };
}

/** The newest release of every described host. */
export function allHosts(): Host[] {
  return describedHosts.map(({ name }) => namedHost(name));
}
