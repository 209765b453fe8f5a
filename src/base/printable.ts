// Control characters, line separators and the marks that reorder text.
const unsafe = /[\p{Cc}\p{Zl}\p{Zp}\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

const short: Record<string, string> = { "\r": "\\r", "\n": "\\n", "\t": "\\t" };

/** Text from a file or a package, as one line that cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(unsafe, (character) => short[character] ?? unicodeEscape(character));
}

/** The same for text whose line breaks should stay. */
export function printableLines(text: string): string[] {
  return text.split("\n").map(printable);
}

/** JSON.stringify leaves some of those characters raw. */
export function printableJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(unsafe, (character) =>
    character === "\n" ? character : unicodeEscape(character),
  );
}

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
