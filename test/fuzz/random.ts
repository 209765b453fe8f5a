/** Seeded choices. fast-check would cost more for each input than the parsers do. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  /** For choices that must follow from an input alone, so that the input reproduces its find. */
  static of(text) {
    let hash = 0;
    for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    return new Random(hash);
  }

  /** From 0 up to, and without, `count`. The mixing is SplitMix32's. */
  below(count) {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * count);
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  upTo(most, make) {
    const items = [];
    for (let left = this.below(most + 1); left > 0; left--) items.push(make());
    return items;
  }
}

/** The UTF-8 of a text, one character for each byte, and back. */
export const toBytes = (text) => Buffer.from(text).toString("latin1");
export const fromBytes = (bytes) => Buffer.from(bytes, "latin1").toString();

const invisibles = ["\n", "\r", "\r\n", "\t", " ", "\0", "\ufeff", "\u00a0", "\u0085", "\u2028", "🙂"];

/** Changes the bytes of half of all texts: it flips, drops, repeats, moves and cuts them, and inserts `tokens`. */
export function mutatedBytes(random, text, tokens) {
  let bytes = toBytes(text);
  while (random.oneIn(2)) {
    const at = random.below(bytes.length + 1);
    const end = at + 1 + random.below(12);
    const splice = (to, piece) => bytes.slice(0, at) + piece + bytes.slice(to);
    const kind = random.below(12);
    if (kind < 2) bytes = splice(at + 1, String.fromCharCode(bytes.charCodeAt(at) ^ (1 << random.below(8))));
    else if (kind < 4) bytes = splice(random.oneIn(2) ? at + 1 : end, "");
    else if (kind < 5) bytes = splice(at, bytes.slice(at, end).repeat(random.oneIn(20) ? 70 : 1));
    else if (kind < 6) bytes = splice(at, bytes.slice(random.below(bytes.length)).slice(0, 20));
    else if (kind < 7) bytes = bytes.slice(0, Math.max(at, random.below(bytes.length)));
    else bytes = splice(at + random.below(2), toBytes(random.pick(kind < 9 ? invisibles : tokens)));
  }
  return bytes;
}
