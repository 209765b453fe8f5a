import { type Finding, wholeFile } from "../../base/diagnostics/finding.ts";
import { runChecks } from "./checks/index.ts";
import { type Reading, readRole } from "./dialects/read-role.ts";
import { LimitError } from "./dialects/yaml.ts";
import type { RoleContext } from "./file-on-host.ts";
import { type Outline, outlineOf } from "./outline.ts";

export interface Analysis {
  text: string;
  outline?: Outline;
  /** By NAME@VERSION. Empty for text past rolecall's limits. */
  readings: Map<string, Reading>;
  findings: Finding[];
}

/** Reads the text as each host does and as its author meant it, and finds where they part. */
export function analyse(text: string, context: RoleContext): Analysis {
  try {
    const outline = outlineOf(text);
    const readings = new Map<string, Reading>();
    const findings = context.readers.flatMap((reader) => {
      const reading = readRole(text, reader, context);
      readings.set(reader.id, reading);
      return runChecks(text, { reading, reader, context }, outline).map((finding) => ({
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
