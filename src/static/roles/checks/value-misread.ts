import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import type { KeyOnHost } from "../file-on-host.ts";
import { oneLine } from "../meaning.ts";
import { valueSpan } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";

/** Text that reaches the host as other text, or as none. */
export function valueMisread(onHost: KeyOnHost): Finding | undefined {
  const { entry, rule, value } = onHost;
  if (rule?.type !== "text" || value?.meant === undefined) return undefined;
  const { meant, read } = value;
  if (typeof read === "string" && oneLine(read) === oneLine(meant)) return undefined;
  return {
    code: "value-misread",
    key: entry.key,
    ...valueSpan(entry),
    cause: `"${entry.key}" is meant as ${quoted(meant)}.`,
    effect: readAs(read),
    repairs: plainRewrites(entry, onHost),
  };
}

/** To follow "HOST will". */
export function readAs(read: unknown): string {
  if (typeof read === "string") return `read it as ${quoted(read)}`;
  return read === undefined || read === null
    ? "find no value for it"
    : "ignore it, as it is not text to YAML";
}
