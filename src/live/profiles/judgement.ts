import { TargetFailure } from "../../rig/target.ts";
import type { CaseRun } from "./case-run.ts";

/** `unknown` means that the target does not show enough to tell, and is never a pass. */
export type Judgement =
  | { verdict: "holds" }
  | { verdict: "unknown"; message: string }
  | { verdict: "fails"; message: string; faults: Fault[] };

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
export function about(subject: string, judgement: Judgement): Judgement {
  if (judgement.verdict !== "fails") return judgement;
  let unnamed = 0;
  const faults = judgement.faults.map((fault) => `${subject} ${fault || `fault ${++unnamed}`}`);
  return { ...judgement, faults };
}

/** A failure has the message of the first that fails, and the faults of all. */
export function allOf(judgements: Judgement[]): Judgement {
  const failures = judgements.filter((each) => each.verdict === "fails");
  const faults = failures.flatMap((each) => each.faults);
  return failures[0] ? fails(failures[0].message, faults) : (first(judgements, "unknown") ?? holds);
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
 * Judges one item after another. It goes on after a failure, which a baseline may accept and which must
 * then hide no other. The run keeps the observations of the first.
 */
export async function inTurn<Item>(
  run: CaseRun,
  items: Item[],
  judge: (item: Item) => Judgement | Promise<Judgement>,
): Promise<Judgement> {
  const judgements: Judgement[] = [];
  let evidence: CaseRun["observed"] | undefined;
  try {
    for (const item of items) {
      judgements.push(await judge(item));
      if (first(judgements, "fails")) evidence ??= { ...run.observed };
    }
  } catch (error) {
    // A later judge may rely on what the failed one found wrong.
    if (!evidence) throw error;
    if (error instanceof TargetFailure) judgements.push(fails(error.message, breakdown(error)));
  }
  Object.assign(run.observed, evidence);
  return allOf(judgements);
}

/** The faults of a target that exited, hung or broke the protocol. */
export function breakdown({ failure }: TargetFailure): Fault[] {
  return [`ends with ${failure}`, "*"];
}
