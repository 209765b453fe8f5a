import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

// This file and the bundle's chunks both sit one folder below the root.
const root = fileURLToPath(new URL("..", import.meta.url));

/** A path inside the installed rolecall package. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

export function ownVersion(): string {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8")).version;
}
