import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { type FileOnHost, hostValue } from "../file-on-host.ts";
import { valueSpan } from "../outline.ts";

export function nameMismatch(onHost: FileOnHost): Finding[] {
  const { outline, reading, context } = onHost;
  const entry = outline.entries.find(({ key }) => key === "name");
  const declared = hostValue("name", onHost);
  if (
    !entry ||
    !declared ||
    [String(declared), reading.name].some((name) => name.normalize() === context.stem.normalize()) ||
    reading.refusals.length > 0
  )
    return [];
  const cause = `The name differs from the file's, ${quoted(context.stem)}.`;
  return [
    {
      code: "name-mismatch",
      key: "name",
      ...valueSpan(entry),
      cause,
      effect: `list the role as ${quoted(reading.name)}`,
    },
  ];
}
