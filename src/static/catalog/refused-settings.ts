import { existsSync } from "node:fs";
import type { Diagnostic } from "../../../spec/generated/roles-report.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { jsonSource } from "../../base/diagnostics/json-source.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { toDiagnostics } from "../../base/diagnostics/to-diagnostics.ts";
import { piSettingsFiles } from "../../base/installed/pi-settings.ts";
import { readerOf } from "../roles/dialects/reader.ts";
import { settingsRefusal } from "./host-settings/settings-layer.ts";

export function refusedSettings(
  host: Host,
  places: { agentDir: string; cwd: string | undefined },
): Diagnostic[] {
  if (!host.settingsKeys) return [];
  const files = piSettingsFiles(places).filter(existsSync);
  return files.flatMap((file) => {
    const source = readSource(file);
    const refusal = settingsRefusal(jsonSource(source), readerOf(host));
    return refusal ? toDiagnostics([refusal], file, source.text ?? "") : [];
  });
}
