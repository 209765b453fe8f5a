/** `unknown` means that the target does not show enough to tell, and is never a pass. */
export type Judgement = { verdict: "holds" } | { verdict: "fails" | "unknown"; message: string };

export const holds: Judgement = { verdict: "holds" };

export function fails(message: string): Judgement {
  return { verdict: "fails", message };
}

export function unknown(message: string): Judgement {
  return { verdict: "unknown", message };
}

export function holdsIf(condition: boolean, otherwise: string): Judgement {
  return condition ? holds : fails(otherwise);
}

/** Holds when the list of problems is empty. */
export function failsWith(problems: string[]): Judgement {
  return holdsIf(problems.length === 0, problems.join("\n"));
}

export function allOf(judgements: Judgement[]): Judgement {
  return first(judgements, "fails") ?? first(judgements, "unknown") ?? holds;
}

export function anyOf(judgements: Judgement[]): Judgement {
  const messages = judgements.flatMap((each) => (each.verdict === "fails" ? [each.message] : []));
  return (
    first(judgements, "holds") ?? first(judgements, "unknown") ?? fails([...new Set(messages)].join(" "))
  );
}

function first(judgements: Judgement[], verdict: Judgement["verdict"]): Judgement | undefined {
  return judgements.find((each) => each.verdict === verdict);
}

/** Judges one item after another, and stops at a failure, whose observations are then the latest. */
export async function inTurn<Item>(
  items: Item[],
  judge: (item: Item) => Judgement | Promise<Judgement>,
): Promise<Judgement> {
  const judgements: Judgement[] = [];
  for (const item of items) {
    judgements.push(await judge(item));
    if (first(judgements, "fails")) break;
  }
  return allOf(judgements);
}
