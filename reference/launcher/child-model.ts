import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

/** The first of these `provider/id` choices that the parent can use, or the parent's own model if there are none. */
export function chooseModel(choices: string[], context: ExtensionContext): string | undefined {
  if (choices.length === 0) return context.model && `${context.model.provider}/${context.model.id}`;
  const available = context.modelRegistry.getAvailable().map(({ provider, id }) => `${provider}/${id}`);
  const chosen = choices.find((choice) => available.includes(choice));
  if (!chosen)
    throw new Error(
      `The model ${choices.join(" or ")} is not available. Write it as provider/id, and log in to that provider.`,
    );
  return chosen;
}
