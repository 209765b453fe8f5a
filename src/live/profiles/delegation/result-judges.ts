// What the parent learns, and what becomes of a child when the user acts.
import type { Expectation } from "../../../../spec/generated/case-file.ts";
import type { Delegation, SeenJob } from "../../../../spec/generated/operations.ts";
import { providerError } from "../../host/scripted-children.ts";
import { allOf, type Fault, fails, holds, holdsIf, inTurn, type Judgement, unknown } from "../judgement.ts";
import type { Judges, Seen } from "../seen.ts";
import { holdsText } from "../wording.ts";
import { beyond } from "./control-runs.ts";
import { noChild } from "./input-judges.ts";
import { judgeCut, lastWord, noSuccess, unseen } from "./judge-ending.ts";

/** No host has reason to cut a shorter answer. */
const shortAnswer = 300;

/** A file that the parent is told of counts where the host always answers so, and for what was cut or set aside. */
export const heardIn = (
  { told, inFiles = "", answersInFile }: Delegation,
  withFiles = answersInFile,
): string => [...told.map(({ text }) => text), withFiles ? inFiles : ""].join("\n");
const squeezed = (text: string): string => text.replace(/\s+/g, " ");
const holdsWhole = (heard: string, said: string): boolean =>
  holdsText(heard, said) || holdsText(squeezed(heard), squeezed(said));

/** How much of an answer is missing, in steps, so that a baseline can tell a worse cut from a known one. */
function lossOf(heard: string, said: string): Fault[] {
  const words = said.split(/\s+/);
  const heardWords = heard.split(/\s+|\\n/);
  const kept = words.length - beyond(words, heardWords).length;
  const shares = [2, 10, 100].filter((share) => kept * share < words.length);
  return ["is not whole", ...shares.map((share) => `keeps under 1/${share}`)];
}

function judgeWhole(seen: Seen, delegation: Delegation, said: string): Judgement {
  const heard = heardIn(delegation, said.length >= shortAnswer || undefined);
  if (holdsWhole(heard, said)) return holds;
  const loss = lossOf(heard, said);
  if (said.length < shortAnswer)
    return fails(
      `The child's answer reached the parent changed or not at all: ${lastWord(delegation)}.`,
      loss,
    );
  if (!/Row \d+ |marmalade|\.(md|txt)\b/.test(heard))
    return fails(`None of a long answer reached the parent, which was told ${lastWord(delegation)}.`, [
      "is lost",
    ]);
  return isInPages(delegation, said) ? holds : judgeCut(seen, said, heard, loss);
}

/** Whether the parent has got the rest by the calls that the host named. Each page may end inside a word. */
function isInPages(delegation: Delegation, said: string): boolean {
  const words = (text: string): string[] => text.split(/\s+|\\n/);
  const missing = beyond(words(said), words(heardIn(delegation, true)));
  return delegation.namesCall === true && missing.length <= delegation.told.length;
}

function judgeUncut(delegation: Delegation, said: string): Judgement {
  const heard = heardIn(delegation, true);
  if (holdsWhole(heard, said) || isInPages(delegation, said)) return holds;
  if (delegation.namesCall)
    return unknown("The answer was cut, and rolecall did not get the rest by the call that the host names.");
  return /\{\w+\}\/|(?<![\w.])\/[\w.-]+\//.test(heardIn(delegation, false))
    ? unknown("The answer was cut, and the parent was told a path at which the rest may be.")
    : fails(
        `The parent got only part of an answer of ${said.length} characters: ${lastWord(delegation)}.`,
        lossOf(heard, said),
      );
}

/** The task whose role or ticket stands nearest to each answer, on one side of it. */
function labelsOf(
  { jobs, told }: Delegation,
  answered: SeenJob[],
  side: "before" | "after",
): (SeenJob | undefined)[] {
  return answered.map(({ answer }) => {
    const [before = "", after = ""] =
      told.find(({ text }) => text.includes(answer))?.text.split(answer) ?? [];
    const distance = (name: string): number =>
      side === "after"
        ? after.indexOf(name)
        : before.includes(name)
          ? before.length - before.lastIndexOf(name)
          : -1;
    const named = jobs.flatMap((job) =>
      [job.role, ...(job.task.match(/ticket-\d+/) ?? [])].map((name) => ({ job, away: distance(name) })),
    );
    return named.filter(({ away }) => away >= 0).sort((left, right) => left.away - right.away)[0]?.job;
  });
}

/** By the label beside it, by the call whose result it is, or by the order of the tasks. */
function judgeOwner(seen: Seen, delegation: Delegation, answered: SeenJob[]): Judgement {
  const isRight = (each: Delegation, jobs: SeenJob[], side: "before" | "after"): boolean =>
    labelsOf(each, jobs, side).every((label, index) => label === jobs[index]);
  if (isRight(delegation, answered, "before")) return holds;
  const labels = labelsOf(delegation, answered, "before");
  if (isRight(delegation, answered, "after")) {
    if (labels.includes(undefined)) return holds;
    // Labels that have slipped by one read like labels that follow their answers. A run that goes well tells which.
    const { mode, inBackground, jobs = [] } = seen.step("delegate") ?? {};
    const usual = seen
      .since()
      .need("delegate", { mode, inBackground, jobs: jobs.map(({ role }) => ({ role })), control: 1 });
    if (!isRight(usual, usual.jobs, "before") && isRight(usual, usual.jobs, "after")) return holds;
  }
  const places = answered.map(({ answer }) => heardIn(delegation).indexOf(answer));
  const isMislabelled = new Set(labels.filter(Boolean)).size === answered.length;
  if (!isMislabelled && places.every((place, index) => place > (places[index - 1] ?? -1))) return holds;
  const areMessages = delegation.told.some(
    ({ text, tool }) => !tool && text.includes(answered[0]?.answer ?? ""),
  );
  if (!isMislabelled && (areMessages || places.includes(-1)))
    return unknown("The answers come with nothing that names their roles.");
  return fails(`The parent would take one task's answer for another's: ${lastWord(delegation)}.`);
}

function answers(
  seen: Seen,
  { of, whole, uncut, atMostOnce, underItsTask }: Required<Expectation>["answers"],
): Judgement {
  const delegation = seen.latest("delegate");
  if (delegation.isAnswerUnseen) return unseen;
  const jobs = delegation.jobs.filter((_, index) => of?.includes(index) ?? true);
  const reached = inTurn(seen, jobs, (job) => {
    // A host may refuse one of many. Whether an accepted one starts is judged of whole schedules.
    if (!job.child && job.scheduled && jobs.length < delegation.jobs.length) return holds;
    if (!job.child) return noChild(seen, job.role);
    if (job.said === undefined && seen.step("delegate")?.owesRetry)
      return fails(
        `One passing error of its provider ended the child. The parent was told ${lastWord(delegation)}.`,
      );
    const times = delegation.told.filter(({ text }) => text.includes(job.answer)).length;
    if (atMostOnce && job.stopped === undefined && !heardIn(delegation).includes(job.answer))
      return unknown("The answer did not come even once.");
    if (atMostOnce) return holdsIf(times <= 1, `The parent was given one answer ${times} times.`);
    if (whole) return judgeWhole(seen, delegation, job.said ?? "");
    if (uncut) return judgeUncut(delegation, job.said ?? "");
    const isCalledFailed = delegation.told.some(({ text, isError }) => isError && text.includes(job.answer));
    return allOf([
      holdsIf(
        !job.heldUp,
        `The child of "${job.role}" had answered, and the parent was kept waiting for a process to end.`,
      ),
      holdsIf(
        heardIn(delegation, of !== undefined || undefined).includes(job.answer),
        `The child of "${job.role}" answered, and the parent never got that answer. It was told ${lastWord(delegation)}.`,
      ),
      holdsIf(
        !isCalledFailed || of !== undefined,
        `The child of "${job.role}" ended well, and the parent was given an error: ${lastWord(delegation)}.`,
      ),
    ]);
  });
  return reached.verdict === "holds" && underItsTask ? judgeOwner(seen, delegation, jobs) : reached;
}

export const resultJudges = {
  answers,
  noSuccess,
  causeTold(seen) {
    const delegation = seen.latest("delegate");
    if (delegation.isAnswerUnseen) return unseen;
    return holdsIf(
      heardIn(delegation).includes(providerError),
      `The parent cannot learn why its child failed. The provider said "${providerError}", and the parent was told ${lastWord(delegation)}.`,
    );
  },
  refusalNames(seen, word) {
    const delegation = seen.latest("delegate");
    const heard = heardIn(delegation);
    const hasReason =
      heard.includes(word) || /ENOENT|exist|not found|no such|not a (directory|folder)/i.test(heard);
    return holdsIf(
      delegation.jobs[0]?.child !== undefined || hasReason,
      `No child could start, and the parent cannot learn why. It was told ${lastWord(delegation)}.`,
    );
  },
  chainStops(seen) {
    const [first, ...later] = seen.latest("delegate").jobs;
    if (!first?.child) return unknown("The chain did not begin.");
    return holdsIf(
      later.every(({ child }) => !child),
      "A chain went on after a step had failed.",
    );
  },
  accountedFor(seen, outcome) {
    const delegation = seen.latest("delegate");
    // A chain in the background may go on, and owes the parent only its last answer.
    if (seen.step("delegate")?.mode === "chain" && delegation.jobs[0]?.child)
      return holdsIf(
        !delegation.jobs.some(({ awaited }) => awaited),
        "The chain ran on, and the parent was kept waiting for it.",
      );
    return allOf(
      delegation.jobs.map((job) => {
        if (job.stopped) return holds;
        if (!job.child) return noChild(seen, job.role);
        if (job.awaited) return fails("The child ran on to its end, and the parent was kept waiting for it.");
        if (outcome === "stopped")
          return fails("The child ran on, and could still use its tools and spend tokens.");
        return delegation.isAnswerUnseen
          ? unseen
          : holdsIf(
              heardIn(delegation).includes(job.answer),
              "The child ran on to its end, and no session was given its answer.",
            );
      }),
    );
  },
} satisfies Partial<Judges>;
