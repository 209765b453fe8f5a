import type { DialogAnswer } from "../../spec/generated/host-description.ts";

export interface Dialog {
  method: string;
  /** Its title and message. */
  text: string;
  options?: string[];
}

export const dialogMethods = ["select", "confirm", "input", "editor"] as const;

/** Holds the answers for the dialogs that open while Pi starts. */
export const dialogsVariable = "ROLECALL_DIALOGS";

const consent = /^\W*(yes|allow|approve|run|trust|continue|ok|proceed|accept|confirm|launch|start)\b/i;

/** Undefined cancels the dialog, as a user's Escape would. */
export type DialogValue = string | boolean | undefined;

export function fittingAnswer(answers: DialogAnswer[], { text }: Dialog): DialogValue {
  return answers.find(({ matches }) => new RegExp(matches, "i").test(text))?.answer;
}

export function answerDialog(answers: DialogAnswer[], dialog: Dialog): DialogValue {
  return valueFor(fittingAnswer(answers, dialog), dialog);
}

/** What a user who gives this answer types or picks. */
export function valueFor(answer: DialogValue, { method, options = [] }: Dialog): DialogValue {
  if (answer === undefined || answer === false) return undefined;
  if (method === "confirm") return true;
  if (method !== "select") return answer === true ? undefined : answer;
  return options.find((option) => (answer === true ? consent.test(option) : option.includes(answer)));
}
