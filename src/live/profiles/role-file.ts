// A case's role files, and how a child is known to have come from one.
import type { GivenRole } from "../../../spec/generated/case-file.ts";

export interface RoleFile extends GivenRole {
  path: string;
  layer: "user" | "project" | "pack";
  /** Its body. */
  prompt: string;
  /** Nothing is odd about it, so every host must launch it as it is meant. */
  isPlain: boolean;
}

export function withFault<Given extends { fault?: object }>({
  fault,
  ...valid
}: Given): Omit<Given, "fault"> {
  return { ...valid, ...fault };
}

export const openingOf = ({ prompt }: RoleFile): string => prompt.split(/\n|\{line/)[0] ?? "";

/** The file that should answer to a name. */
export function named(files: RoleFile[], name: string): RoleFile | undefined {
  const own = files.filter((file) => file.name === name);
  return own.findLast(({ layer }) => layer === "project") ?? own.at(-1);
}

/** The files whose bodies a child got. One body may be part of another. */
export function foundIn(files: RoleFile[], text: string): RoleFile[] {
  const found = files.filter((file) => text.includes(openingOf(file)));
  const isPart = (part: string): boolean =>
    found.map(openingOf).some((each) => each !== part && each.includes(part));
  return found.filter((file) => !isPart(openingOf(file)));
}
