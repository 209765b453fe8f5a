import { allowListKeys, denyListKeys } from "../../spec/profiles/catalog/vocabulary.ts";

/** A word without its letter case, dashes and underscores. */
export function bare(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

/** Whether a key evidently limits tools, whichever host it was written for. */
export function isLimitKey(key: string): boolean {
  const plural = bare(key).replace(/tool$/, "tools");
  return allowListKeys.includes(plural) || denyListKeys.includes(plural);
}
