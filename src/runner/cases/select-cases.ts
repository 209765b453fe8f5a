import { UsageError } from "../../errors.ts";

/**
 * A filter is a case's id, or else text that an id holds, where `*` stands for anything.
 * One that starts with `!` leaves cases out.
 */
export function selectCases<Item extends { id: string }>(suite: Item[], filters: string[]): Item[] {
  function matching(filter: string): Item[] {
    const pattern = new RegExp(
      filter
        .split("*")
        .map((part) => part.replace(/[^\w/-]/g, "\\$&"))
        .join(".*"),
    );
    const exact = suite.filter(({ id }) => id === filter);
    const found = exact.length > 0 ? exact : suite.filter(({ id }) => pattern.test(id));
    if (found.length === 0)
      throw new UsageError(
        `--filter ${JSON.stringify(filter)} matches no case. Ids look like ${suite[0]?.id}.`,
      );
    return found;
  }
  const included = filters.filter((filter) => !filter.startsWith("!")).flatMap(matching);
  const excluded = filters
    .filter((filter) => filter.startsWith("!"))
    .flatMap((filter) => matching(filter.slice(1)));
  return suite.filter(
    (each) => (included.length === 0 || included.includes(each)) && !excluded.includes(each),
  );
}
