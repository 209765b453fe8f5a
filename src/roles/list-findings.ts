import type { Finding } from "../diagnostics/finding.ts";
import { listed, quoted } from "../phrases.ts";
import { isEveryToolWord, splitNames } from "./dialects/lists.ts";
import { ignoredDenial } from "./limit-findings.ts";
import { meantNames } from "./meaning.ts";
import { type Entry, valueSpan } from "./outline.ts";
import { everyTool, hostValue, type Subject } from "./subject.ts";
import { toolNameFindings } from "./tool-name-findings.ts";
import { plainRewrites } from "./value-findings.ts";

const noneHint = 'This host has no way to say "no tools". Name one harmless tool, such as ls.';

/** Compares a list as the host splits it with the names that its author meant. */
export function listFindings(entry: Entry, subject: Subject): Finding[] {
  const { key } = entry;
  const { outline, reader, reading } = subject;
  const { names, isCertain } = meantNames(entry, outline);
  const got = splitNames(hostValue(key, subject), reader) ?? [];
  const cannotSayNone =
    key === "tools" && isCertain && names.length === 0 && reader.parser.emptyTools === "unlimited";
  const fault = (finding: Pick<Finding, "code" | "cause"> & Partial<Finding>): Finding[] => [
    {
      key,
      ...valueSpan(entry),
      repairs: plainRewrites(entry, subject),
      ...finding,
      ...(cannotSayNone && { hint: noneHint }),
    },
  ];
  const refusal = reading.refusals.find((candidate) => candidate.key === key);
  if (refusal) return fault({ code: refusal.code, cause: refusal.cause, hint: refusal.hint });
  if (key === "tools" && reading.tools === null && !names.some(isEveryToolWord)) {
    return fault({
      code: "tools-limit-ignored",
      ...entry.keySpan,
      cause: whyUnseen(entry, names, isCertain),
      effect: `run ${quoted(reading.name)} with ${everyTool}`,
      hint: "Name the tools that the role may use, separated by commas.",
    });
  }
  const [meant, read] = [new Set(names), new Set(got)];
  const lost = names.filter((name) => !read.has(name));
  if (lost.length === 0 && got.every((name) => meant.has(name))) {
    if (key === reader.tools.denyKey) return ignoredDenial(entry, names, subject);
    return key === "tools" ? toolNameFindings(entry, names, subject) : [];
  }
  const losesDenial = key === reader.tools.denyKey && lost.length > 0;
  return fault({
    code: losesDenial ? "tools-limit-ignored" : "list-misread",
    cause: isCertain
      ? `"${key}" is meant as ${listed(names) || "an empty list"}.`
      : `"${key}" is not a complete list of names.`,
    effect: `read it as ${listed(got) || "an empty list"}${losesDenial ? `, and not take away ${listed(lost)}` : ""}`,
    hint: "Write the names on one line, separated by commas.",
  });
}

function whyUnseen(entry: Entry, names: string[], isCertain: boolean): string {
  if (!isCertain) return '"tools" is not a list of names.';
  if (names.length === 0) return '"tools" is empty, which this host takes for no limit.';
  return entry.isRegular
    ? 'Only the line of "tools" itself is read, and it names no tool.'
    : '"tools" is not written as "tools: names" at the start of its line.';
}
