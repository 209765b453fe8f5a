import { join } from "node:path";
import { allHosts } from "../../base/descriptions/named-host.ts";
import type { Finding } from "../../base/diagnostics/finding.ts";
import {
  bareParse,
  garbles,
  type JsonSource,
  jsonSource,
  piParse,
} from "../../base/diagnostics/json-source.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import type { JsonObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import { type Reader, readerOf } from "../roles/dialects/reader.ts";

export interface Manifest {
  json: JsonSource;
  /** Faults of the file's form, which hide those of its content. */
  faults: Finding[];
  /** Whether a host that takes role folders from the manifest gets none, for such a fault. */
  isLostOn(reader: Reader): boolean;
}

export function readManifest(folder: string, readers: Reader[]): Manifest {
  const source = readSource(join(folder, "package.json"));
  const json = jsonSource(source);
  // A host that reads the manifest itself is stricter than Pi and npm.
  const ownRefusal = json.refusal(bareParse, "manifest-invalid");
  const isLostOn = ({ packs }: Reader): boolean => Boolean(packs?.manifestKeys && ownRefusal);
  const ofPi = json.refusal(piParse, "manifest-invalid");
  const faults = readers.flatMap((reader): Finding[] => {
    const host = reader.id;
    if (ownRefusal && isLostOn(reader))
      return [{ ...ownRefusal, host, effect: "list none of the pack's roles, without a message" }];
    if (ofPi) return [{ ...ofPi, host, effect: "get nothing that the manifest declares" }];
    return source.fault ? [{ ...source.fault, host, effect: garbles }] : [];
  });
  return { json, faults, isLostOn };
}

/** The scripts that can stop `npm publish`. */
export const runBeforePublishing = ["prepublishOnly", "prepack", "prepare"];

export function atKey(manifest: JsonObject, dottedKey: string): unknown {
  return atPointer(manifest, `/${dottedKey.replaceAll(".", "/")}`);
}

export function stringsAt(manifest: JsonObject, dottedKey: string): string[] {
  const value = atKey(manifest, dottedKey);
  return Array.isArray(value) ? value.filter((item) => typeof item === "string" && item.trim() !== "") : [];
}

/** The keys under which any described host looks for role folders. */
export function manifestRoleKeys(): string[] {
  return allHosts().flatMap((host) => readerOf(host).packs?.manifestKeys ?? []);
}

/** Pi has npm run a package's install scripts, so with one, what its files lack may be there for its users. */
export function installScriptDoubt(manifest: JsonObject): string | undefined {
  const script = ["postinstall", "install", "preinstall"].find((name) => atKey(manifest, `scripts.${name}`));
  return (
    script &&
    `Its "${script}" script may see to that, and rolecall runs no script. Install the pack in Pi, and run "rolecall test roles".`
  );
}
