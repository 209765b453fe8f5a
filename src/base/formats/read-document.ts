import { type ParseError, parse as parseJsonc } from "jsonc-parser";
import { parse as parseYaml } from "yaml";
import type { Validator } from "../../../spec/validator.ts";
import { messageOf, UsageError } from "../errors.ts";
import { readText } from "../files/read-text.ts";
import { syntaxFault } from "./json-syntax.ts";
import { locator } from "./position.ts";
import { validated } from "./schema-problems.ts";

/** Reads one of rolecall's own formats: JSON (comments and trailing commas allowed) or YAML, by file name. */
export function readDocument<T>(file: string, validate: Validator<T>): T {
  return validated(readData(file), validate, file);
}

/** The same, for a caller that tells the format by the content. */
export function readData(file: string, maxMiB?: number): unknown {
  const text = readText(file, maxMiB);
  if (text.trim() === "") throw new UsageError(`${file} is empty.`);
  return isJsonFile(file) ? fromJson(text, file) : fromYaml(text, file);
}

export function isJsonFile(file: string): boolean {
  return /\.jsonc?$/i.test(file);
}

function fromJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parseJsonc(text, errors, { allowTrailingComma: true });
  } catch {
    throw new UsageError(`${file} is nested too deeply.`);
  }
  const [first] = errors;
  if (!first) return value;
  const { start, problem } = syntaxFault(text, first);
  const { line, column } = locator(text)(start);
  throw new UsageError(`${file}:${line}:${column}: not valid JSON (${problem}).`);
}

function fromYaml(text: string, file: string): unknown {
  try {
    return parseYaml(text.replace(/\r\n?/g, "\n"), { logLevel: "error" });
  } catch (error) {
    throw new UsageError(`${file}${pastedText(text) ?? `: not valid YAML: ${messageOf(error)}`}`);
  }
}

/** What comes along with YAML that is copied from a page. The parser's own words for it mislead. */
function pastedText(text: string): string | undefined {
  const found = /^```|(?<=^[ -]*(?:[\w-]+:)?)\u00a0/m.exec(text);
  if (!found) return undefined;
  const { line, column } = locator(text)(found.index);
  const what = found[0] === "```" ? "a Markdown code fence" : "a no-break space, U+00A0";
  return `:${line}:${column}: not valid YAML (${what}).`;
}
