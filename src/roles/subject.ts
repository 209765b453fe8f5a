import { piTools } from "../../spec/profiles/catalog/vocabulary.ts";
import type { ProjectSettings } from "../diagnostics/project-settings.ts";
import { isReported, type Reading } from "./dialects/read-role.ts";
import type { Reader } from "./dialects/reader.ts";
import type { Placement } from "./dialects/refusals.ts";
import type { Outline } from "./outline.ts";

/** How one file is judged, apart from its text. */
export interface RoleContext extends Placement {
  readers: Reader[];
  settings?: ProjectSettings;
}

/** One file on one host: what its author wrote beside what the host reads. */
export interface Subject {
  outline: Outline;
  reading: Reading;
  reader: Reader;
  context: RoleContext;
}

export function hostValue(key: string, { reading }: Subject): unknown {
  return reading.frontmatter?.fields.get(key);
}

export function knownTools({ host, tools }: Reader): string[] {
  return [...piTools, ...(host.registers?.tools ?? []), ...(tools.childTools ?? [])];
}

/** The known tool that has this name in some letter case. */
export function knownSpelling(name: string, reader: Reader): string | undefined {
  return knownTools(reader).find((tool) => tool.toLowerCase() === name.toLowerCase());
}

export const everyTool = "every tool, bash and write included";

/** What becomes of the whole file, to follow "HOST will". */
export function fateOf(reading: Reading, { host, packs }: Reader, { isInPack }: Placement): string {
  if (reading.refusals.length === 0) {
    return reading.frontmatter
      ? "load the role with that text garbled"
      : `load the whole file as the prompt of a role with ${everyTool}`;
  }
  if (!isReported(reading)) return "drop this file without a message";
  if (host.invalidRole === "stops") return "fail to list any role at all";
  const removesName = host.invalidRole === "removes-name" && !(isInPack && packs);
  return removesName ? "refuse this role, and any weaker one of its name" : "refuse this role";
}
