import type { EndedEvent } from "../../../spec/generated/trace.ts";
import type { Observations } from "../../rig/target.ts";

/** `unknown` means that the target does not show enough to tell, and is never a pass. */
export type Judgement =
  | { verdict: "holds" }
  | { verdict: "unknown"; message: string }
  | { verdict: "fails"; message: string; faults: Fault[]; observations?: Observations };

/**
 * One thing that is wrong, as a baseline keeps it: "reader gains bash". Users store these, so they hold
 * no path, time, id or words of the host, and are never reworded. A last `*` stands for all that could
 * not be judged. An empty one has no name, and is only counted.
 */
export type Fault = string;

export const holds: Judgement = { verdict: "holds" };

/** Without `faults`, nothing of what was expected is there. */
export function fails(message: string, faults: Fault[] = ["*"]): Judgement {
  return { verdict: "fails", message, faults };
}

export function unknown(message: string): Judgement {
  return { verdict: "unknown", message };
}

export function holdsIf(condition: boolean, otherwise: string, faults: Fault[] = [""]): Judgement {
  return condition ? holds : fails(otherwise, faults);
}

/** Holds when the list of problems is empty. */
export function failsWith(problems: string[], faults: Fault[] = problems.map(() => "")): Judgement {
  return holdsIf(problems.length === 0, problems.join("\n"), faults);
}

/** How the tools of a role's child differ from those that it should have. */
export function toolFaults(role: string, tools: string[], wanted: string[] = []): Fault[] {
  return [
    ...tools.filter((tool) => !wanted.includes(tool)).map((tool) => `${role} gains ${tool}`),
    ...wanted.filter((tool) => !tools.includes(tool)).map((tool) => `${role} lacks ${tool}`),
  ];
}

/** The same judgement, with what it is about before each of its faults. */
export function about(what: string, judgement: Judgement): Judgement {
  if (judgement.verdict !== "fails") return judgement;
  let unnamed = 0;
  const faults = judgement.faults.map((fault) => `${what} ${fault || `fault ${++unnamed}`}`);
  return { ...judgement, faults };
}

/** The same judgement, whose failure is shown with these observations in place of the latest. */
export function restingOn(observations: Observations, judgement: Judgement): Judgement {
  return judgement.verdict === "fails" ? { observations, ...judgement } : judgement;
}

/** A failure has the message of the first that fails, and the faults of all. */
export function allOf(judgements: Judgement[]): Judgement {
  const failures = judgements.filter((each) => each.verdict === "fails");
  const faults = failures.flatMap((each) => each.faults);
  return failures[0] ? { ...failures[0], faults } : (first(judgements, "unknown") ?? holds);
}

export function anyOf(judgements: Judgement[]): Judgement {
  const failures = judgements.filter((each) => each.verdict === "fails");
  const message = [...new Set(failures.map((each) => each.message))].join(" ");
  const faults = failures.flatMap((each) => each.faults);
  return first(judgements, "holds") ?? first(judgements, "unknown") ?? fails(message, faults);
}

function first(judgements: Judgement[], verdict: Judgement["verdict"]): Judgement | undefined {
  return judgements.find((each) => each.verdict === verdict);
}

/**
 * Judges one item after another. It goes on after a failure, which a baseline may accept and which must then hide
 * no other. Where the experiment ended before a later item could be observed, that failure stands.
 */
export function inTurn<Item>(
  { ended }: { ended?: EndedEvent },
  items: Item[],
  judge: (item: Item) => Judgement,
): Judgement {
  const judgements: Judgement[] = [];
  try {
    for (const item of items) judgements.push(judge(item));
  } catch (error) {
    if (!ended || !first(judgements, "fails")) throw error;
    if (ended.cause) judgements.push(fails(ended.message, breakdown(ended.cause)));
  }
  return allOf(judgements);
}

/** The faults of a target that exited, hung or broke the protocol. */
export function breakdown(cause: string): Fault[] {
  return [`ends with ${cause}`, "*"];
}
