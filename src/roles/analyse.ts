import { type Finding, wholeFile } from "../diagnostics/finding.ts";
import { isReported, type Reading, readRole } from "./dialects/read-role.ts";
import type { Reader } from "./dialects/reader.ts";
import { LimitError } from "./dialects/yaml.ts";
import { entryFindings } from "./entry-findings.ts";
import { fenceFindings } from "./fence-findings.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { fateOf, type RoleContext } from "./subject.ts";
import { yamlFindings } from "./yaml-findings.ts";

export interface Analysis {
  text: string;
  outline?: Outline;
  /** By NAME@VERSION. Empty for text past rolecall's limits. */
  readings: Map<string, Reading>;
  findings: Finding[];
}

const documentNames = /^(readme|changelog|licen[cs]e|contributing|agents|claude)$/i;

/** Reads the text as each host does and as its author meant it, and finds where they part. */
export function analyse(text: string, context: RoleContext): Analysis {
  try {
    const outline = outlineOf(text);
    const readings = new Map<string, Reading>();
    const findings = context.readers.flatMap((reader) => {
      const reading = readRole(text, reader, context);
      readings.set(reader.id, reading);
      return findingsOn(text, outline, reading, reader, context).map((finding) => ({
        ...finding,
        host: reader.id,
      }));
    });
    return { text, outline, readings, findings };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return {
      text,
      readings: new Map(),
      findings: [{ code: "limit-exceeded", ...wholeFile, cause: error.message }],
    };
  }
}

/** A fault that keeps the host from parsing the keys is reported alone: the rest would be its echo. */
function findingsOn(
  text: string,
  outline: Outline | undefined,
  reading: Reading,
  reader: Reader,
  context: RoleContext,
): Finding[] {
  if (outline && reading.frontmatter && !reading.frontmatter.error)
    return entryFindings({ outline, reading, reader, context });
  const effect = fateOf(reading, reader, context);
  if (!outline) return [{ ...withoutFrontmatter(text, reading, context), effect }];
  const findings = reading.frontmatter
    ? yamlFindings({ outline, reading, reader, context })
    : fenceFindings(outline, reader.syntax);
  return findings.map((finding) => ({ ...finding, severity: "error", effect }));
}

function withoutFrontmatter(text: string, reading: Reading, { stem }: RoleContext): Finding {
  if (text.trim() === "") return { code: "file-empty", ...wholeFile, cause: "The file is empty." };
  const firstKey = /^\s*(name|description|tools):/.exec(text);
  if (firstKey) {
    return {
      code: "frontmatter-fence",
      start: 0,
      end: firstKey[0].length,
      cause: "The opening --- line is missing.",
      hint: "Put the keys between two --- lines.",
    };
  }
  const isHarmless = documentNames.test(stem) && !isReported(reading);
  return {
    code: "frontmatter-missing",
    ...wholeFile,
    severity: reading.refusals.length === 0 ? "warning" : isHarmless ? "info" : "error",
    cause: "The file has no frontmatter.",
    hint: "Start a role with its keys between two --- lines, and keep other Markdown out of role folders.",
  };
}
