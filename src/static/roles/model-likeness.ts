/** `near` is a model that the name may mean, but of another provider, a later version or another size. */
export type Likeness = "same" | "near" | "other";

/** Without what tells no two models of one name apart: a date, a provider's own revision, or a stage. */
const wordsOf = (model: string): string[] =>
  model
    .toLowerCase()
    .replace(/^.*\/|[-@:](\d{4}-?\d\d-?\d\d|latest|preview|instruct)\b|(?<=\d)-v\d(:\d)?$/g, "")
    .match(/\d+[bkm]\b|[a-z]+|\d+/g) ?? [];

const isNumber = (word: string): boolean => /^\d+$/.test(word);

/** How well a model answers to a role's name for it. Hosts match loosely, so a name may leave words out. */
export function likeness(model: string, name: string): Likeness {
  // A name without a tag, as in `qwen3:30b`, leaves that to the provider.
  const id = /:|\db\b/i.test(name) ? model : model.replace(/:[^/:]*$/, "");
  const [has, wants] = [wordsOf(id), wordsOf(name)];
  const [version, wanted] = [has.filter(isNumber), wants.filter(isNumber)];
  const hasWords = wants.every((word) => isNumber(word) || model.toLowerCase().includes(word));
  if (!hasWords || wanted.some((number, index) => version[index] !== number)) return "other";
  // `gpt-5` is not `gpt-5-mini`, but `haiku` is any Haiku.
  const goesOn =
    wanted.length > 0 &&
    (version.length > wanted.length ||
      has.slice(has.findIndex(isNumber)).some((word) => !wants.some((part) => word.startsWith(part))));
  // An id may have a slash too, so a provider can stand at any step.
  const [ofModel = [], ofName = []] = [model, name].map((each) => each.toLowerCase().split("/").slice(0, -1));
  const isElsewhere =
    ofModel.length > 0 && ofName.length > 0 && !ofName.some((step) => ofModel.includes(step));
  return goesOn || isElsewhere ? "near" : "same";
}
