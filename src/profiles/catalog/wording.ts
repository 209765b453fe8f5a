export function namesOrNone(names: string[]): string {
  return names.length === 0 ? "no tools" : names.join(", ");
}

export function sameSet(left: string[], right: string[]): boolean {
  return left.every((name) => right.includes(name)) && right.every((name) => left.includes(name));
}
