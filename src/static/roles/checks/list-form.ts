import type { Finding } from "../../../base/diagnostics/finding.ts";
import type { KeyOnHost } from "../file-on-host.ts";
import { valueSpan } from "../outline.ts";
import { plainRewrites } from "../rewrite.ts";

const noneHint = 'This host has no way to say "no tools". Name one harmless tool, such as ls.';

/** A list that the host refuses. The refusal has the code, which is usually list-form. */
export function listForm(onHost: KeyOnHost): Finding | undefined {
  const { entry, list, reading } = onHost;
  const refusal = list && reading.refusals.find(({ key }) => key === entry.key);
  return refusal && listFinding(onHost, { code: refusal.code, cause: refusal.cause, hint: refusal.hint });
}

/** Places a fault at a list, with each plainer form of that list as a repair. */
export function listFinding(
  onHost: KeyOnHost,
  fault: Pick<Finding, "code" | "cause"> & Partial<Finding>,
): Finding {
  const { entry, list, reader } = onHost;
  const cannotSayNone =
    entry.key === "tools" &&
    list?.isCertain &&
    list.names.length === 0 &&
    reader.parser.emptyTools === "unlimited";
  return {
    key: entry.key,
    ...valueSpan(entry),
    repairs: plainRewrites(entry, onHost),
    ...fault,
    ...(cannotSayNone && { hint: noneHint }),
  };
}
