import { allHosts } from "../descriptions/named-host.ts";
import { isObject, type JsonObject } from "../json.ts";
import { readerOf } from "../roles/dialects/reader.ts";

export function atKey(manifest: JsonObject, dottedKey: string): unknown {
  return dottedKey
    .split(".")
    .reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), manifest);
}

export function stringsAt(manifest: JsonObject, dottedKey: string): string[] {
  const value = atKey(manifest, dottedKey);
  return Array.isArray(value) ? value.filter((item) => typeof item === "string" && item.trim() !== "") : [];
}

/** The keys under which any described host looks for role folders. */
export function manifestRoleKeys(): string[] {
  return allHosts().flatMap((host) => readerOf(host).packs?.manifestKeys ?? []);
}
