const maxQuotedLength = 300;

export function namesOrNone(names: string[]): string {
  return names.length === 0 ? "no tools" : names.join(", ");
}

export function sameSet(left: string[], right: string[]): boolean {
  return left.every((name) => right.includes(name)) && right.every((name) => left.includes(name));
}

/** What a host said, inside a sentence. */
export function quotedOrNothing(said: string): string {
  return said.trim() === "" ? "nothing" : JSON.stringify(shortened(said.trim()));
}

/** Keeps both ends, since hosts put their own words before a text and after it. */
export function shortened(text: string): string {
  const half = maxQuotedLength / 2;
  return text.length > maxQuotedLength ? `${text.slice(0, half)} […] ${text.slice(-half)}` : text;
}

/** A host may wrap a text in JSON, XML or a Markdown quotation, which a model reads through. */
export function holdsText(whole: string, text: string): boolean {
  const wanted = text.trim();
  const entities = { lt: "<", gt: ">", quot: '"', apos: "'", "#39": "'", amp: "&" };
  const unescaped = whole.replace(
    /&(lt|gt|quot|apos|#39|amp);/g,
    (_, name: keyof typeof entities) => entities[name],
  );
  return [whole, unescaped, whole.replace(/^ *> ?/gm, "")].some(
    (each) => each.includes(wanted) || each.includes(JSON.stringify(wanted).slice(1, -1)),
  );
}
