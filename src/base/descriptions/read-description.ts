import { basename } from "node:path";
import valid from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import { learningCommand } from "../../../spec/check-constants.ts";
import type { HostDescription, ListRecipe } from "../../../spec/generated/host-description.ts";
import { validateHostDescription } from "../../../spec/generated/validators/host-description.ts";
import { messageOf, UsageError } from "../errors.ts";
import { readDocument } from "../formats/read-document.ts";
import { type Host, resolveHost } from "./resolve-host.ts";

/** What an author's file says, in which every key is optional. It also checks what the schema cannot. */
export function readOverrides(file: string): Partial<HostDescription> {
  const overrides: Partial<HostDescription> = readDocument(file, validateHostDescription);
  const problems = descriptionProblems(overrides);
  if (problems.length > 0) throw new UsageError(`${file}: ${problems.join(" ")}`);
  return overrides;
}

export function readDescription(file: string): HostDescription {
  return completed(readOverrides(file), { name: basename(file) });
}

/** The host of a description that says how a role is read, as the commands that launch nothing need it. */
export function readModelledHost(file: string): Host {
  const host = resolveHost(readDescription(file));
  if (host.parser || host.learnt) return host;
  throw new UsageError(
    `${file} has no "parser" and nothing "learnt", so how this host reads a file is unknown. "${learningCommand}" learns it from the host's folder.`,
  );
}

/** With the keys that are left out taken from the package, or empty. */
export function completed(
  overrides: Partial<HostDescription>,
  { name, version }: { name: string; version?: string },
): HostDescription {
  const newest = valid(version) ?? "0.0.0";
  return {
    version: 2,
    name,
    newest,
    evidence: "measured",
    profiles: ["catalog"],
    locations: [],
    ...overrides,
  };
}

export function descriptionProblems({
  draft,
  newest,
  list,
  launch,
  dialogs = [],
  releases = [],
}: Partial<HostDescription>): string[] {
  if (draft)
    return ['It is still a draft. Check each part marked CHECK, then delete the line "draft: true".'];
  return [
    ...(newest === undefined || valid(newest) ? [] : [`newest is not a version: ${newest}.`]),
    ...(launch?.arguments && !launch.tool ? ["launch.arguments needs launch.tool."] : []),
    ...(launch?.after && !(launch.idAt || launch.idPattern)
      ? ["launch.after needs launch.idAt or launch.idPattern."]
      : []),
    ...[launch, ...Object.values(launch?.modes ?? {})].flatMap((recipe) =>
      patternProblems("idPattern", recipe?.idPattern),
    ),
    ...dialogs.flatMap(({ matches }) => patternProblems("dialogs.matches", matches)),
    ...releases.flatMap(({ range }) =>
      validRange(range) ? [] : [`The release range "${range}" is not a semver range.`],
    ),
    ...[list, ...releases.map((release) => release.list)].flatMap((recipe) =>
      recipe ? recipeProblems(recipe) : [],
    ),
  ];
}

function recipeProblems({
  tool,
  command,
  definition,
  prompt,
  roles,
  diagnostics = [],
}: ListRecipe): string[] {
  const problems: string[] = [];
  if ([tool, command, definition, prompt].filter(Boolean).length !== 1)
    problems.push("list needs exactly one of tool, command, definition and prompt.");
  for (const [place, { fields, pattern }] of [
    ["list.roles", roles] as const,
    ...diagnostics.map((each) => ["list.diagnostics", each] as const),
  ]) {
    const isProse = place.endsWith("roles") && fields === undefined && pattern === undefined;
    if ((fields === undefined) === (pattern === undefined) && !isProse)
      problems.push(`${place} needs exactly one of fields and pattern.`);
    problems.push(...patternProblems(`${place}.pattern`, pattern));
  }
  if (
    (roles.fields ?? roles.pattern) &&
    roles.fields?.name === undefined &&
    !roles.pattern?.includes("(?<name>")
  )
    problems.push("list.roles must give a role's name.");
  return problems;
}

function patternProblems(place: string, pattern = ""): string[] {
  try {
    new RegExp(pattern);
    return [];
  } catch (error) {
    return [`${place}: ${messageOf(error)}.`];
  }
}
