import type { Finding } from "../../../base/diagnostics/finding.ts";
import { quoted } from "../../../base/phrases.ts";
import { valueSpan } from "../outline.ts";
import { hostValue, type Subject } from "../subject.ts";

export function nameMismatch(subject: Subject): Finding[] {
  const { outline, reading, context } = subject;
  const entry = outline.entries.find(({ key }) => key === "name");
  const declared = hostValue("name", subject);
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
