import valid from "semver/functions/valid.js";
import validRange from "semver/ranges/valid.js";
import type { HostDescription, ListRecipe } from "../../spec/generated/host-description.ts";
import { validateHostDescription } from "../../spec/generated/validators/host-description.ts";
import { messageOf, UsageError } from "../errors.ts";
import { readDocument } from "../formats/read-document.ts";

/** Reads an author's own description, and checks what its schema cannot. */
export function readDescription(file: string): HostDescription {
  const description = readDocument(file, validateHostDescription);
  const problems = descriptionProblems(description);
  if (problems.length > 0) throw new UsageError(`${file}: ${problems.join(" ")}`);
  return description;
}

export function descriptionProblems({
  draft,
  newest,
  list,
  artifacts,
  releases = [],
}: HostDescription): string[] {
  if (draft)
    return ['It is still a draft. Check each part marked CHECK, then delete the line "draft: true".'];
  return [
    ...(valid(newest) ? [] : [`newest is not a version: ${newest}.`]),
    ...(list || artifacts ? [] : ['It needs a "list" recipe, which says how the host lists its roles.']),
    ...releases.flatMap(({ range }) =>
      validRange(range) ? [] : [`The release range "${range}" is not a semver range.`],
    ),
    ...[list, ...releases.map((release) => release.list)].flatMap((recipe) =>
      recipe ? recipeProblems(recipe) : [],
    ),
  ];
}

function recipeProblems({ tool, command, definition, roles, diagnostics = [] }: ListRecipe): string[] {
  const problems: string[] = [];
  if ([tool, command, definition].filter(Boolean).length !== 1)
    problems.push("list needs exactly one of tool, command and definition.");
  for (const [place, { fields, pattern }] of [
    ["list.roles", roles] as const,
    ...diagnostics.map((each) => ["list.diagnostics", each] as const),
  ]) {
    if ((fields === undefined) === (pattern === undefined))
      problems.push(`${place} needs exactly one of fields and pattern.`);
    try {
      new RegExp(pattern ?? "");
    } catch (error) {
      problems.push(`${place}.pattern: ${messageOf(error)}.`);
    }
  }
  if (roles.fields?.name === undefined && !roles.pattern?.includes("(?<name>"))
    problems.push("list.roles must give a role's name.");
  return problems;
}
