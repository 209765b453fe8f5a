import {
  configProblems,
  contractConfigRules,
  directConfig26Tables,
  validateDirectConfig26,
} from "../../../../reference/strict-roles/index.ts";
import { type directConfigFormats, maxConfigBytes } from "../../../../spec/profiles/direct-tasks/protocol.ts";
import { closestWord } from "../../../base/suggest.ts";
import type { JsonFinding } from "./json-files.ts";

const rules26 = { validate: validateDirectConfig26, keys: directConfig26Tables.keys };
const blocks = "block all delegation";

export const directConfigReading = { habits: { skipsMark: true, needsUtf8: true }, onRefusal: blocks };

export function directConfigFindings(
  config: unknown,
  format: (typeof directConfigFormats)[number],
  text: string,
): JsonFinding[] {
  const is26 = format === "direct-config-26";
  if (!is26 && Buffer.byteLength(text) > maxConfigBytes) {
    const cause = `The file is larger than ${maxConfigBytes / 1024} KiB.`;
    return [{ code: "config-invalid", path: [], cause, effect: blocks }];
  }
  return configProblems(config, is26 ? rules26 : contractConfigRules).map(
    ({ path, message, expectedKeys }) => {
      const key = String(path.at(-1));
      const meant = expectedKeys && closestWord(key, expectedKeys);
      // A lenient release still refuses to run without a token limit that its user asked for.
      const isTolerated =
        format === "direct-config-27-later" && path.length > 0 && (meant ?? key) !== "maxTokens";
      const isFromLater = is26 && path.length === 1 && contractConfigRules.keys.includes(key);
      const mending = meant
        ? `Did you mean "${meant}"?`
        : isFromLater
          ? "Upgrade to 27.0.0 first."
          : "Remove it.";
      return {
        code: expectedKeys ? (isTolerated ? "config-key-ignored" : "config-key-unknown") : "config-invalid",
        severity: isTolerated ? "warning" : "error",
        path,
        cause: `${message}.`,
        effect: isTolerated ? "warn and go on without it" : blocks,
        hint: expectedKeys && mending,
      };
    },
  );
}
