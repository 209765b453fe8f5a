import type { Finding } from "../../diagnostics/finding.ts";
import { listed } from "../../phrases.ts";
import { listForms, rewrites } from "../rewrite.ts";
import type { KeySubject } from "../subject.ts";
import { knownSpelling, nameSpan, strangeToolNames } from "../tool-names.ts";

export function toolNameCase(subject: KeySubject): Finding[] {
  const { entry, list, outline, reader } = subject;
  const miscased = new Set(strangeToolNames(subject).filter((name) => knownSpelling(name, reader)));
  const [first] = miscased;
  if (first === undefined || !list) return [];
  const mended = list.names.map((name) => (miscased.has(name) && knownSpelling(name, reader)) || name);
  return [
    {
      code: "tool-name-case",
      key: entry.key,
      ...nameSpan(first, entry, outline.text),
      cause: `Tool names are case-sensitive, so ${listed([...miscased])} will match nothing.`,
      effect: "start the child without those tools",
      repairs: rewrites(entry, outline, listForms(mended)),
    },
  ];
}
