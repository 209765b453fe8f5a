import { createScanner, type Node, type ParseError, parseTree } from "jsonc-parser";
import { roleLimits } from "../../../../spec/check-constants.ts";

/** An object in a text. Its nodes' offsets count from `base`. */
export interface EmbeddedObject {
  node: Node;
  base: number;
}

/** Every JSON object in a text, at any depth: in a JSON file, a code block, a sentence or a script. */
export function embeddedObjects(text: string): EmbeddedObject[] {
  const found: EmbeddedObject[] = [];
  let searchedTo = 0;
  // Braces that never close would each be read to the end. What is not reached is reported as unparsed.
  let budget = 2 * text.length + 100_000;
  for (const { index: base } of text.matchAll(/\{(?=\s*("[^"\n]{0,200}"\s*:|\/[/*]))/g)) {
    if (base < searchedTo) continue;
    if (budget < 0) break;
    const { end, isClosed } = scanObject(text, base);
    budget -= end - base;
    if (!isClosed) continue;
    const errors: ParseError[] = [];
    const root = parseTree(text.slice(base, end), errors, { allowTrailingComma: true });
    if (!root || errors.length > 0) continue;
    searchedTo = end;
    for (const node of objectsIn(root)) found.push({ node, base });
  }
  return found;
}

function objectsIn(node: Node): Node[] {
  return [...(node.type === "object" ? [node] : []), ...(node.children ?? []).flatMap(objectsIn)];
}

/** Gives up at the first word that is not JSON, so that prose costs little. */
function scanObject(text: string, start: number): { end: number; isClosed: boolean } {
  const scanner = createScanner(text, true);
  scanner.setPosition(start);
  for (let depth = 0; depth <= roleLimits.nesting; ) {
    scanner.scan();
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (!/^([[\]{}:,"]|-?\d|(true|false|null)$)/.test(token) || scanner.getTokenError()) break;
    if (token === "{" || token === "[") depth++;
    else if ((token === "}" || token === "]") && --depth === 0)
      return { end: scanner.getPosition(), isClosed: true };
  }
  return { end: scanner.getPosition(), isClosed: false };
}
