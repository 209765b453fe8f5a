import { join } from "node:path";
import { peekJson } from "../files/paths.ts";
import { isObject } from "../json.ts";

/** `folder` is Pi's agent folder, or a project's `.pi`. */
export function piSettingsIn(folder: string): string {
  return join(folder, "settings.json");
}

/** The entries under `packages`, as written. None where the file is absent or broken. */
export function packageEntries(file: string): unknown[] {
  return [peekJson(file)?.packages ?? []].flat();
}

/** An entry is a source, or an object with a source and filters. Anything else gives none. */
export function sourceOf(entry: unknown): string[] {
  const source = isObject(entry) ? entry.source : entry;
  return typeof source === "string" ? [source] : [];
}
