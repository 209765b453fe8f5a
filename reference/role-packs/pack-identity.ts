import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface PackIdentity {
  pack?: string;
  packVersion?: string;
}

/** From the nearest package.json at or above a folder. A broken or nameless one ends the search too. */
export function packIdentity(folder: string): PackIdentity {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return dirname(folder) === folder ? {} : packIdentity(dirname(folder));
  try {
    const { name, version }: Record<string, unknown> = JSON.parse(
      new TextDecoder().decode(readFileSync(file)),
    );
    return {
      pack: typeof name === "string" ? name : undefined,
      packVersion: typeof version === "string" ? version : undefined,
    };
  } catch {
    return {};
  }
}
