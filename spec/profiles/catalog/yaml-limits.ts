import { CST, Lexer, Parser } from "yaml";
import { roleLimits } from "../../check-constants.ts";

/**
 * The YAML library compares each key of a map with all before it, and searches the whole document for an
 * alias. These bounds keep both small. `items` counts those of every list and map together.
 */
export const yamlLimits = { nesting: roleLimits.nesting, keys: roleLimits.keys, items: 2048, aliases: 16 };

type Collection = CST.BlockMap | CST.BlockSequence | CST.FlowCollection;

/** The limit that this YAML is past, as a sentence. */
export function yamlExcess(text: string): string | undefined {
  if (isEvidentlySmall(text)) return undefined;
  const { nesting, items, aliases } = yamlLimits;
  const parser = new Parser();
  const collections = new Set<Collection>();
  let [previous, hasAnchor, aliasCount] = ["", false, 0];
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    const innermost = parser.stack.at(-1);
    if (CST.isCollection(innermost)) collections.add(innermost);
    // An item holds at most two, so the rest need not be read.
    if (collections.size > 4 * items) break;
    if (parser.stack.length > nesting && parser.stack.filter(CST.isCollection).length > nesting)
      return `The YAML is nested more than ${nesting} levels deep.`;
    const type = previous === CST.SCALAR ? "scalar" : CST.tokenType(lexeme);
    previous = lexeme;
    // Without an anchor, a star is more likely Markdown, and the library stops at the first.
    hasAnchor ||= type === "anchor";
    if (hasAnchor && type === "alias" && ++aliasCount > aliases)
      return `The YAML has more than ${aliases} aliases.`;
  }
  return countExcess([...collections]);
}

function countExcess(collections: Collection[]): string | undefined {
  const { keys, items } = yamlLimits;
  if (collections.some((collection) => isMap(collection) && itemCount(collection) > keys))
    return `A YAML map has more than ${keys} keys.`;
  return collections.reduce((sum, collection) => sum + itemCount(collection), 0) > items
    ? `The YAML has more than ${items} items in its lists and maps.`
    : undefined;
}

/** Every level, item and alias needs one of these marks. Only broken YAML can be long without any. */
function isEvidentlySmall(text: string): boolean {
  const count = (mark: RegExp): number => text.match(mark)?.length ?? 0;
  return (
    text.length <= 16 * yamlLimits.keys &&
    count(/[[{,]|[-:?](\s|$)/g) <= yamlLimits.nesting &&
    count(/\*/g) <= yamlLimits.aliases
  );
}

function isMap(collection: Collection): boolean {
  return collection.type === "flow-collection"
    ? collection.start.source === "{"
    : collection.type === "block-map";
}

/** A final comma or comment opens one more item, which stays empty. */
function itemCount({ items }: { items: CST.CollectionItem[] }): number {
  return items.filter(
    ({ key, sep, value, start }) => key || sep || value || start.some(({ type }) => type === "seq-item-ind"),
  ).length;
}
