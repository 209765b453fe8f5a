import { existsSync } from "node:fs";
import type { Diagnostic } from "../../../spec/generated/roles-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { bareParse, jsonSource } from "../../base/diagnostics/json-source.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { piSettingsFiles } from "../../base/installed/pi-settings.ts";
import { readerOf } from "../roles/dialects/reader.ts";

/** A host with keys of its own in Pi's settings parses them itself, and refuses some files that Pi takes. */
export function refusedSettings(
  host: Host,
  places: { agentDir: string; cwd: string | undefined },
): Diagnostic[] {
  if (!host.settingsKeys) return [];
  const files = piSettingsFiles(places).filter(existsSync);
  return files.flatMap((file) => {
    const source = readSource(file);
    const refusal = jsonSource(source).refusal(bareParse, "config-invalid");
    if (!refusal || refusal.code === "limit-exceeded") return [];
    const finding = { ...refusal, host: readerOf(host).id, effect: "fail to list any role at all" };
    return toDiagnostics([finding], file, source.text ?? "");
  });
}
