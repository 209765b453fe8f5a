import { AsyncLocalStorage } from "node:async_hooks";

const drafts = new AsyncLocalStorage<ReadonlyMap<string, string>>();

/** Within `work`, checks read these texts, by absolute path, in place of the files. */
export function withDrafts<T>(texts: ReadonlyMap<string, string>, work: () => T): T {
  return drafts.run(texts, work);
}

export function draftOf(path: string): string | undefined {
  return drafts.getStore()?.get(path);
}
