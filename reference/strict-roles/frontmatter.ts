import { LineCounter, parseDocument } from "yaml";
import { yamlExcess } from "../../spec/profiles/catalog/yaml-limits.ts";
import type { RoleText } from "../catalog/frontmatter.ts";
import { isRecord } from "./input-problem.ts";

/** Plain YAML, as Pi reads it. Unlike a role of the catalog, a Role gets no allowance for prose or numbers. */
export function splitStrictRole(text: string): RoleText {
  // The block starts on line 1, so that the parser counts the file's lines.
  const [, block, body] = /^---(.*?)\n---(.*)/s.exec(text.replace(/\r\n?/g, "\n")) ?? [];
  if (block === undefined || body === undefined)
    throw new Error('A Role must start with frontmatter, between two "---" lines.');
  const fields = parseBlock(block) ?? {};
  if (!isRecord(fields)) throw new Error('The frontmatter must be "key: value" lines.');
  return { fields, body: body.trim() };
}

function parseBlock(block: string): unknown {
  const excess = yamlExcess(block);
  if (excess) throw new Error(excess);
  const lineCounter = new LineCounter();
  // A pretty error copies its line, which takes time by the square where one line has thousands.
  const document = parseDocument(block, { lineCounter, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (!error) return document.toJS();
  const { line, col } = lineCounter.linePos(error.pos[0]);
  throw new Error(
    `${error.message} at line ${line}, column ${col}. If a value holds ": " or starts with a bracket, put it in quotes.`,
  );
}
