import { readdirSync, statSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import type { Answers } from "../../spec/generated/operations.ts";

/** The paths that a host would accept from these calls of `register`. */
export function acceptedPaths({ registrations }: Answers): string[] {
  const accepted = registrations.filter(({ type, value }) => type === "string" && isAbsolute(value));
  return [...new Set(accepted.map(({ value }) => resolve(value)))];
}

/** The role files at a registered path: the file itself, or the `.md` entries directly in the folder. */
export function roleFilesAt(path: string): string[] {
  try {
    const files = statSync(path).isDirectory()
      ? readdirSync(path)
          .sort()
          .map((entry) => join(path, entry))
      : [path];
    return files.filter((file) => file.endsWith(".md"));
  } catch {
    return [];
  }
}

export function registeredRoleFiles(answers: Answers): string[] {
  return [...new Set(acceptedPaths(answers).flatMap(roleFilesAt))];
}
