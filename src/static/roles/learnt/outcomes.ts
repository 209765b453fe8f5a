import type { FormOutcome, LearntReading } from "../../../../spec/generated/host-description.ts";
import { type Form, plain } from "./forms.ts";

/** Undefined where the form was not tried, or its launch showed nothing. */
export function outcomeOf({ id }: Pick<Form, "id">, { forms }: LearntReading): FormOutcome | undefined {
  return Object.hasOwn(forms, id) ? forms[id] : undefined;
}

export function isSameSet(left?: readonly string[], right?: readonly string[]): boolean {
  if (!left || !right) return false;
  return left.every((each) => right.includes(each)) && right.every((each) => left.includes(each));
}

/** Whether its child got the tools of the role that it was made from. */
export function hasNoEffect(form: Pick<Form, "id">, learnt: LearntReading, base: Form = plain): boolean {
  return isSameSet(outcomeOf(form, learnt)?.tools, outcomeOf(base, learnt)?.tools);
}
