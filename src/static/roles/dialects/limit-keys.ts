import { allowListKeys, denyListKeys } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { bare } from "../../../base/suggest.ts";

/** Whether a key evidently limits tools, whichever host it was written for. */
export function isLimitKey(key: string): boolean {
  const plural = bare(key).replace(/tool$/, "tools");
  return allowListKeys.includes(plural) || denyListKeys.includes(plural);
}
