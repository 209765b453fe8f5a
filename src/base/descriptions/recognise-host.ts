import coerce from "semver/functions/coerce.js";
import valid from "semver/functions/valid.js";
import type { HostDescription } from "../../../spec/generated/host-description.ts";
import { admittedReleases } from "./host-peers.ts";
import { type Host, packageNameOf, resolveHost } from "./resolve-host.ts";

interface SeenTool {
  name: string;
  parameters: { properties?: object };
}

export function hostByPackageName(
  descriptions: HostDescription[],
  name: string,
): HostDescription | undefined {
  return descriptions.find((description) => packageNameOf(description) === name);
}

/** A package's version as semver, or the newest described where it has none. */
export function describedVersion(description: HostDescription, version: string | undefined): string {
  return valid(version) ?? coerce(version)?.version ?? description.newest;
}

/** A fork's own version number means nothing, so it is taken for the release whose tools are most like its own. */
export function hostBySignature(descriptions: HostDescription[], tools: SeenTool[]): Host | undefined {
  const hasTool = ([name, parameters]: [string, string[]]): boolean =>
    tools.some(
      (tool) =>
        tool.name === name &&
        parameters.every((parameter) => parameter in (tool.parameters.properties ?? {})),
    );
  const names = tools.map(({ name }) => name);
  const difference = ({ registers }: Host): number => {
    const described = registers?.tools ?? [];
    return (
      names.filter((name) => !described.includes(name)).length +
      described.filter((name) => !names.includes(name)).length
    );
  };
  return descriptions
    .filter(({ signature }) => signature && Object.entries(signature).every(hasTool))
    .flatMap((description) => [resolveHost(description), ...admittedReleases(description, "*").reverse()])
    .sort((left, right) => difference(left) - difference(right))[0];
}
