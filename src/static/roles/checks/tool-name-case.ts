import type { Finding } from "../../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { listForms, rewrites } from "../rewrite.ts";
import type { KeySubject } from "../subject.ts";
import { inPiSpelling, knownSpelling, nameSpan, strangeToolNames } from "../tool-names.ts";
import { failureWithoutTool } from "./unknown-tool.ts";

export function toolNameCase(subject: KeySubject): Finding[] {
  const { entry, list, outline, reader, reading } = subject;
  const miscased = new Set(strangeToolNames(subject).filter((name) => knownSpelling(name, reader)));
  const [first] = miscased;
  if (first === undefined || !list) return [];

  const failure = failureWithoutTool(reader);
  return [
    {
      code: "tool-name-case",
      key: entry.key,
      ...nameSpan(first, entry, outline.text),
      cause: `Tool names are case-sensitive, so ${listed([...miscased])} will match nothing.`,
      effect: failure ? `${failure} ${quoted(reading.name)}` : "start the child without those tools",
      stopsRole: failure !== undefined,
      repairs: rewrites(entry, outline, listForms(inPiSpelling(list.names, subject))),
    },
  ];
}
