import * as yaml from "yaml";
import { roleLimits } from "../../../../spec/check-constants.ts";
import { yamlExcess } from "../../../../spec/profiles/catalog/yaml-limits.ts";
import { messageOf } from "../../../base/errors.ts";

/** The text is past one of rolecall's own limits. */
export class LimitError extends Error {
  override name = "LimitError";
}

/** Undefined where the text is past them. */
export function withinLimits<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

export interface YamlResult {
  value?: unknown;
  /** It is a list or a single value, a written `null` included, and no map or empty text. */
  isNoMap?: boolean;
  error?: { message: string; offset: number };
}

/** With "as-written", `007` is that text. */
type Numbers = "typed" | "as-written";

// Each host, and the outline, ask for the same block in turn.
let latest: { text: string; numbers: Numbers; result: YamlResult } | undefined;
let latestAllowed = "";

/** Throws only a `LimitError`. */
export function readYaml(text: string, numbers: Numbers = "typed"): YamlResult {
  if (latest?.text !== text || latest.numbers !== numbers)
    latest = { text, numbers, result: parse(text, numbers) };
  return latest.result;
}

function parse(text: string, numbers: Numbers): YamlResult {
  assertSize(text);
  const document = yaml.parseDocument(text, { prettyErrors: false, logLevel: "error" });
  const {
    contents,
    errors: [error],
  } = document;
  if (error) return { error: { message: error.message, offset: error.pos[0] } };
  if (numbers === "as-written") {
    yaml.visit(document, {
      Scalar(_key, scalar) {
        if (typeof scalar.value === "number") scalar.value = scalar.source;
      },
    });
  }
  try {
    return { value: document.toJS(), isNoMap: contents !== null && !yaml.isMap(contents) };
  } catch (thrown) {
    const message = messageOf(thrown);
    if (message.startsWith("Excessive alias")) throw new LimitError("The YAML aliases expand without bound.");
    return { error: { message, offset: Math.max(0, text.indexOf(`*${message.split(": ").at(-1)}`)) } };
  }
}

/** Holds a block to the limits even where its host does not read it as YAML. */
export function assertWithinLimits(block: string): void {
  if (/&\w/.test(block) && /\*\w/.test(block)) readYaml(block);
  else assertSize(block);
}

function assertSize(text: string): void {
  if (text.length > roleLimits.frontmatterLength) {
    throw new LimitError(`The frontmatter is longer than ${roleLimits.frontmatterLength / 1024} KiB.`);
  }
  const excess = text === latestAllowed ? undefined : yamlExcess(text);
  if (excess) throw new LimitError(excess);
  latestAllowed = text;
}

/** The comments of a piece of YAML, each with its `#`. */
export function yamlComments(text: string): string[] {
  if (!text.includes("#")) return [];
  const { CST, Lexer } = yaml;
  const lexemes = [...new Lexer().lex(text)];
  return lexemes
    .filter((lexeme, index) => lexeme.startsWith("#") && lexemes[index - 1] !== CST.SCALAR)
    .map((comment) => comment.trimEnd());
}
