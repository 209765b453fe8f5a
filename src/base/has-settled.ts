/** Whoever started the work still gets its error. */
export function hasSettled(work: Promise<unknown>): () => boolean {
  let isSettled = false;
  work.catch(() => {}).finally(() => (isSettled = true));
  return () => isSettled;
}
