import { requirements } from "../../spec/generated/requirements.ts";
import { sections } from "../../spec/generated/sections.ts";
import { UsageError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import { packagePath } from "../package-root.ts";

/** A requirement with its place in the spec. A case's id, which begins with its requirement's, will do too. */
export function explainRequirement(asked: string): string {
  const id = asked.split("/").slice(0, 2).join("/");
  const requirement = requirements.find((each) => each.id === id);
  const section = sections[id];
  if (!requirement || !section)
    throw new UsageError(
      `${JSON.stringify(id)} is not a requirement.${didYouMean(id, Object.keys(sections))} The spec has them all: ${packagePath("spec/README.md")}`,
    );
  const { level, text, note } = requirement;
  return [
    `## ${id}`,
    `${level}: ${text}`,
    ...(note ? [note] : []),
    `The spec explains it under "${section.title}": ${packagePath(section.address)}`,
  ].join("\n\n");
}
