import { allOf, holdsIf, type Judgement } from "../judgement.ts";

export interface Explanation {
  names?: string[];
  omits?: string[];
}

const brokenOff = /:[ \t]*(;|$)/;
const placeholder = /\b(undefined|NaN)\b|\[object Object\]/;

/** Judges what a message tells, never how it is phrased. `what` starts the sentence, as in "The error". */
export function judgeExplanation(
  what: string,
  message: string,
  { names, omits = [] }: Explanation,
): Judgement {
  const check = (condition: boolean, fault: string): Judgement =>
    holdsIf(condition, `${what} ${fault}: ${JSON.stringify(message)}`);
  // A path could hold any word, so only its last part counts.
  const text = message.replace(/\{\w+\}\S*[/\\]/g, "");
  const has = (choices: string): boolean => choices.split("|").some((word) => holdsWord(text, word));
  return allOf([
    ...(names
      ? [
          check(/\p{L}/u.test(message.replace(/\{\w+\}\S*/g, "")), "gives no reason"),
          check(!brokenOff.test(text), "breaks off"),
          check(!placeholder.test(text), "holds a placeholder"),
          ...names.map((choices) => check(has(choices), `does not name ${choices.replaceAll("|", " or ")}`)),
        ]
      : []),
    ...omits.map((word) => check(!has(word), `should not name ${word}`)),
  ]);
}

function holdsWord(text: string, word: string): boolean {
  const literal = word.replace(/\W/g, "\\$&");
  return new RegExp(`(?<!\\w)${literal}(?!\\w)`, "i").test(text);
}
