import type { CST } from "yaml";
import { roleLimits } from "./check-constants.ts";

/**
 * The YAML library compares each key of a map with all before it, and searches the whole document for an
 * alias. These bounds keep both small. `items` counts those of every list and map together.
 */
export const yamlLimits = { nesting: roleLimits.nesting, items: 2048, aliases: 16 };

type Library = Pick<typeof import("yaml"), "CST" | "Lexer" | "Parser">;
type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

/** The limit that this YAML is past, as a sentence. Most texts are judged without loading the library. */
export function yamlExcess(text: string, library: () => Library): string | undefined {
  if (isEvidentlySmall(text)) return undefined;
  const { nesting, items, aliases } = yamlLimits;
  const { CST, Lexer, Parser } = library();
  const parser = new Parser();
  const collections = new Set<Collection>();
  let [previous, hasAnchor, aliasCount] = ["", false, 0];
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    const innermost = parser.stack.at(-1);
    if (CST.isCollection(innermost)) collections.add(innermost);
    if (parser.stack.length > nesting && parser.stack.filter(CST.isCollection).length > nesting)
      return `The YAML is nested more than ${nesting} levels deep.`;
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(lexeme);
    previous = lexeme;
    // Without an anchor, a star is more likely Markdown, and the library stops at the first.
    hasAnchor ||= type === "anchor";
    if (hasAnchor && type === "alias" && ++aliasCount > aliases)
      return `The YAML has more than ${aliases} aliases.`;
  }
  // A final comma or line end opens one more item, which stays empty.
  const written = [...collections].flatMap<CST.CollectionItem>((collection) => collection.items);
  return written.filter(({ key, sep, value, start }) => key || sep || value || start.some(isDash)).length >
    items
    ? `The YAML has more than ${items} items in its lists and maps.`
    : undefined;
}

/** Every level, item and alias needs one of these marks. Only broken YAML can be long without any. */
function isEvidentlySmall(text: string): boolean {
  const count = (mark: RegExp): number => text.match(mark)?.length ?? 0;
  return (
    text.length <= 4 * yamlLimits.items &&
    count(/[[{,]|[-:?](\s|$)/g) <= yamlLimits.nesting &&
    count(/\*/g) <= yamlLimits.aliases
  );
}

function isDash({ type }: CST.SourceToken): boolean {
  return type === "seq-item-ind";
}
