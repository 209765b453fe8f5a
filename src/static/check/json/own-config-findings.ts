import { piSubagentsConfigTables } from "../../../../spec/generated/pi-subagents-config.ts";
import { tintinwebSettingsTables } from "../../../../spec/generated/tintinweb-settings.ts";
import { validatePiSubagentsConfig } from "../../../../spec/generated/validators/pi-subagents-config.ts";
import { validateTintinwebSettings } from "../../../../spec/generated/validators/tintinweb-settings.ts";
import type { Host } from "../../../base/descriptions/resolve-host.ts";
import { bareParse } from "../../../base/diagnostics/json-source.ts";
import { describeProblems } from "../../../base/formats/schema-problems.ts";
import { groupBy } from "../../../base/group-by.ts";
import { isObject } from "../../../base/json.ts";
import { keySlips } from "../../roles/checks/unknown-key.ts";
import type { OwnConfigFormat } from "../kinds/own-configs.ts";
import type { JsonFinding } from "./json-files.ts";

const withoutFile = "go without all of these settings";

export const ownConfigReading = { habits: bareParse, onRefusal: withoutFile };

const formats = {
  "tintinweb-settings": { validate: validateTintinwebSettings, keys: tintinwebSettingsTables.keys },
  "pi-subagents-config": { validate: validatePiSubagentsConfig, keys: piSubagentsConfigTables.keys },
};

export function ownConfigFindings(config: unknown, format: OwnConfigFormat, host: Host): JsonFinding[] {
  const { validate, keys } = formats[format];
  const problems = validate(config) ? [] : (validate.errors ?? []);
  // The rules are those of the newest described release. An older one may let a value pass.
  const isFatal = format === "pi-subagents-config" && host.release === host.newest;
  const effect = format === "tintinweb-settings" ? "ignore it without a message" : undefined;
  const invalid = [...groupBy(problems, ({ instancePath }) => instancePath)].map(
    ([pointer, ofValue]): JsonFinding => ({
      code: "config-invalid",
      severity: isFatal ? "error" : "warning",
      path: pointer.split("/").slice(1),
      cause: describeProblems(ofValue),
      effect: isFatal ? `${withoutFile}, or not load at all` : effect,
    }),
  );
  const slips = keySlips(isObject(config) ? config : {}, keys);
  return [...invalid, ...slips.map((slip): JsonFinding => ({ ...slip, code: "config-key-ignored" }))];
}
