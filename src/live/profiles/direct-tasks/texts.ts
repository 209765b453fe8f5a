import { allOf, holdsIf, type Judgement } from "../judgement.ts";

const maxShownLength = 700;

/** `{ab*3}` is `ababab`, so that a case about sizes stays readable. */
export function expandRepeats(text: string): string {
  return text.replace(/\{([^{}*]+)\*(\d+)\}/g, (_, part: string, times: string) =>
    part.repeat(Number(times)),
  );
}

export function shortened(text: string): string {
  const half = maxShownLength / 2;
  return text.length <= maxShownLength ? text : `${text.slice(0, half)} […] ${text.slice(-half)}`;
}

export function quoted(text: string): string {
  return JSON.stringify(shortened(text));
}

/** `what` starts the sentence, as in "The refusal". */
export function judgeWords(
  what: string,
  text: string,
  held: string[] = [],
  lacked: string[] = [],
): Judgement {
  const has = (words: string): boolean => text.includes(expandRepeats(words));
  return allOf([
    ...held.map((words) => holdsIf(has(words), `${what} does not hold ${quoted(words)}: ${quoted(text)}`)),
    ...lacked.map((words) => holdsIf(!has(words), `${what} holds ${quoted(words)}.`)),
  ]);
}

export function judgeExplanation(what: string, text: string, patterns: string[] = []): Judgement {
  return allOf(
    patterns.map((pattern) =>
      holdsIf(new RegExp(pattern, "i").test(text), `${what} says nothing like /${pattern}/: ${quoted(text)}`),
    ),
  );
}
