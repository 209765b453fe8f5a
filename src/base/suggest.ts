import { distance } from "fastest-levenshtein";

/** A word without its letter case, dashes and underscores. */
export function bare(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

function isShuffle(left: string, right: string): boolean {
  return left.length === right.length && [...left].sort().join() === [...right].sort().join();
}

/** The known word that this one is most likely a slip for. */
export function closestWord(word: string, known: Iterable<string>): string | undefined {
  const written = bare(word);
  let best: { word: string; slips: number } | undefined;
  for (const candidate of known) {
    const target = bare(candidate);
    if (Math.abs(target.length - written.length) > 2) continue;
    const edits = distance(written, target);
    // Two swapped letters are one slip.
    const slips = edits === 2 && isShuffle(written, target) ? 1 : edits;
    if (slips <= (written.length > 6 ? 2 : 1) && slips < (best?.slips ?? Infinity))
      best = { word: candidate, slips };
  }
  return best?.word;
}

/** Whether a slip is so plain that it can be repaired unasked. Short words have too many neighbours. */
export function isPlainSlip(word: string, meant: string): boolean {
  const [written, target] = [bare(word), bare(meant)];
  return isShuffle(written, target) || (target.length > 5 && distance(written, target) === 1);
}

export function didYouMean(word: string, known: Iterable<string>): string {
  const closest = closestWord(word, known);
  return closest ? ` Did you mean "${closest}"?` : "";
}
