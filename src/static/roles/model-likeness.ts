/** `near` is a model that the name may mean, but of another provider, a later version or another size. */
export type Likeness = "same" | "near" | "other";

const wordsOf = (model: string): string[] =>
  model
    .toLowerCase()
    .replace(/^.*\/|[-@:](\d{4}-?\d\d-?\d\d|latest)$/g, "")
    .match(/[a-z]+|\d+/g) ?? [];

const isNumber = (word: string): boolean => /\d/.test(word);

/** How well a model answers to a role's name for it. Hosts match loosely, so a name may leave words out. */
export function likeness(model: string, name: string): Likeness {
  const [has, wants] = [wordsOf(model), wordsOf(name)];
  const [version, wanted] = [has.filter(isNumber), wants.filter(isNumber)];
  const hasWords = wants.every((word) => isNumber(word) || model.toLowerCase().includes(word));
  if (!hasWords || wanted.some((number, index) => version[index] !== number)) return "other";
  // `gpt-5` is not `gpt-5-mini`, but `haiku` is any Haiku.
  const goesOn =
    wanted.length > 0 &&
    (version.length > wanted.length ||
      has.slice(has.findIndex(isNumber)).some((word) => !wants.includes(word)));
  // An id may have a slash too, so a provider can stand at any step.
  const [ofModel = [], ofName = []] = [model, name].map((each) => each.toLowerCase().split("/").slice(0, -1));
  const isElsewhere =
    ofModel.length > 0 && ofName.length > 0 && !ofName.some((step) => ofModel.includes(step));
  return goesOn || isElsewhere ? "near" : "same";
}
