// What the parent learns, and what becomes of a child when the user acts.
import type { Expectation } from "../../../../spec/generated/case-file.ts";
import type { Delegation, SeenJob } from "../../../../spec/generated/operations.ts";
import { providerError } from "../../host/scripted-children.ts";
import type { CaseRun, Judges } from "../case-run.ts";
import { allOf, type Fault, fails, holds, holdsIf, inTurn, type Judgement, unknown } from "../judgement.ts";
import { quotedOrNothing } from "../wording.ts";
import { noChild } from "./input-judges.ts";
import { beyond, Delegations, Framing, holdsText } from "./twins.ts";

const unseen = unknown("rolecall found no way by which this host's answers reach the parent.");

/** No host has reason to cut a shorter answer. */
const shortAnswer = 300;

// Words can clear a host, and never convict one.
const failureWord = /fail|error|abort|cancel|kill|crash|interrupt|stopp|terminat|[✗✖❌]/;

/** A file that the parent is told of counts where the host always answers so, and for what was cut or set aside. */
const heardIn = ({ told, inFiles = "", answersInFile }: Delegation, withFiles = answersInFile): string =>
  [...told.map(({ text }) => text), withFiles ? inFiles : ""].join("\n");
const lastWord = ({ told }: Delegation): string => quotedOrNothing(told.at(-1)?.text ?? "");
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

async function judgeWhole(run: CaseRun, delegation: Delegation, said: string): Promise<Judgement> {
  const heard = heardIn(delegation, said.length >= shortAnswer || undefined);
  if (holdsWhole(heard, said)) return holds;
  const loss = lossOf(heard, said);
  if (said.length < shortAnswer)
    return fails(
      `The child's answer reached the parent changed or not at all: ${lastWord(delegation)}.`,
      loss,
    );
  const delegations = run.state(Delegations);
  const usual = delegations.framing(await delegations.twin("{answer}")).words;
  const own = new Framing(said).words;
  const added = beyond(delegations.framing(delegation).words, usual);
  return allOf([
    holdsIf(
      /Row \d+ |marmalade|\.(md|txt)\b/.test(heard),
      `None of a long answer reached the parent, which was told ${lastWord(delegation)}.`,
      ["is lost"],
    ),
    holdsIf(
      [...new Set(added)].some((word) => ![...new Set(own)].some((each) => each.includes(word))),
      `The parent got ${heard.length} characters of an answer of ${said.length}, and nothing tells it of the cut.`,
      loss,
    ),
  ]);
}

function judgeUncut(delegation: Delegation, said: string): Judgement {
  const heard = heardIn(delegation, true);
  if (holdsWhole(heard, said)) return holds;
  return /(?<![\w.])\/[\w.-]+\//.test(heardIn(delegation, false))
    ? unknown("The answer was cut, and the parent was told a path at which the rest may be.")
    : fails(
        `The parent got only part of an answer of ${said.length} characters: ${lastWord(delegation)}.`,
        lossOf(heard, said),
      );
}

/** By the role's name before it, by the call whose result it is, or by the order of the tasks. */
function judgeOwner(delegation: Delegation): Judgement {
  const { jobs, told } = delegation;
  const heard = heardIn(delegation);
  const places = jobs.map(({ answer }) => heard.indexOf(answer));
  const labelOf = ({ answer }: SeenJob): SeenJob | undefined => {
    const before = told.find(({ text }) => text.includes(answer))?.text.split(answer)[0] ?? "";
    const place = ({ role }: SeenJob): number => before.lastIndexOf(role);
    return jobs.filter((job) => place(job) >= 0).sort((left, right) => place(right) - place(left))[0];
  };
  const labels = jobs.map(labelOf);
  if (labels.every((label, index) => label === jobs[index])) return holds;
  const isMislabelled = new Set(labels.filter(Boolean)).size === jobs.length;
  if (!isMislabelled && places.every((place, index) => place > (places[index - 1] ?? -1))) return holds;
  const areMessages = told.some(({ text, tool }) => !tool && text.includes(jobs[0]?.answer ?? ""));
  return areMessages && !isMislabelled
    ? unknown("The answers come as messages that name no role.")
    : fails(`The parent would take one task's answer for another's: ${lastWord(delegation)}.`);
}

async function answers(
  run: CaseRun,
  { of, whole, uncut, atMostOnce, underItsTask }: Required<Expectation>["answers"],
): Promise<Judgement> {
  const delegation = run.latest("delegate");
  if (delegation.isAnswerUnseen) return unseen;
  const jobs = delegation.jobs.filter((_, index) => of?.includes(index) ?? true);
  const reached = await inTurn(run, jobs, (job) => {
    if (!job.child) return noChild(run, job);
    const times = delegation.told.filter(({ text }) => text.includes(job.answer)).length;
    if (atMostOnce) return holdsIf(times <= 1, `The parent was given one answer ${times} times.`);
    if (whole) return judgeWhole(run, delegation, job.said ?? "");
    if (uncut) return judgeUncut(delegation, job.said ?? "");
    const isCalledFailed = delegation.told.some(({ text, isError }) => isError && text.includes(job.answer));
    return allOf([
      holdsIf(
        !job.heldUp,
        `The child of "${job.role}" had answered, and the parent was kept waiting for a process that the child left running.`,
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
  return reached.verdict === "holds" && underItsTask ? judgeOwner(delegation) : reached;
}

async function noSuccess(run: CaseRun): Promise<Judgement> {
  const delegation = run.latest("delegate");
  const { told, jobs, isAnswerUnseen } = delegation;
  const job = jobs.at(-1);
  if (!job?.child) return noChild(run, job as SeenJob);
  if (isAnswerUnseen) return unseen;
  // A child that ran on to its end did succeed.
  if (job.stopped === false || told.some(({ isError, text }) => isError || text.includes(providerError)))
    return holds;

  const delegations = run.state(Delegations);
  const success = await delegations.twin("{answer}");
  const answerAt = success.told.findIndex(({ text }) => text.includes(success.jobs.at(-1)?.answer ?? ""));
  if (answerAt === -1 && !success.answersInFile)
    return unknown("A twin run that ends well gave the parent no answer either.");
  if (told.length <= answerAt) return holds;
  // Where the result holds the answer, a message beside it may come at any time, and can only clear the host.
  const isInResult = success.told[answerAt]?.tool !== undefined;
  const saysFailure = (each: Delegation): boolean =>
    each.told.some(({ text, tool }) => !tool && failureWord.test(text.toLowerCase()));
  if (isInResult && saysFailure(delegation) && !saysFailure(success)) return holds;
  const compared = (each: Delegation): Delegation => ({
    ...each,
    told: each.told.filter(({ tool }) => tool || !isInResult),
  });
  const framing = (each: Delegation): Framing => delegations.framing(compared(each));
  const [failed, usual] = [framing(delegation), framing(success)];
  const added = beyond(failed.words, usual.words);
  const dropped = beyond(usual.words, failed.words);
  const isSilence = delegations.acts.at(-1)?.says === "";
  const passedOff = (twin: string, other: Delegation): Judgement =>
    fails(
      `The parent ${other === success ? "would go on as if the task were done" : "cannot tell that its child failed"}. It was told ${lastWord(compared(delegation))}; of a child that ${twin}, it is told ${lastWord(compared(other))}.`,
    );

  if (isSilence && !compared(delegation).told.at(-1)?.text.trim())
    return unknown("The result is empty, which Pi puts into words for some providers and not for others.");
  if (added.length === 0) {
    // A count such as "1 of 1" is the same in two runs that end well. An id or a duration is not.
    const lost = beyond(usual.numbers, failed.numbers);
    const again = lost.length > 0 ? framing(await delegations.twin("{answer}")).numbers : [];
    if (beyond(lost, beyond(usual.numbers, again)).length > 0) return holds;
    return dropped.length > 0 && compared(delegation).told.at(-1)?.text.trim()
      ? unknown(`A failure differs from a success only by lacking ${quotedOrNothing(dropped.join(" "))}.`)
      : passedOff("ends well", success);
  }
  if (isSilence || added.some((word) => failureWord.test(word))) return holds;
  const silent = await delegations.twin("");
  const isSame = beyond(failed.words, [...usual.words, ...framing(silent).words]).length === 0;
  return isSame && dropped.length === 0 ? passedOff("ends well with no text", silent) : holds;
}

export const resultJudges = {
  answers,
  noSuccess,
  causeTold(run) {
    const delegation = run.latest("delegate");
    if (delegation.isAnswerUnseen) return unseen;
    return holdsIf(
      heardIn(delegation).includes(providerError),
      `The parent cannot learn why its child failed. The provider said "${providerError}", and the parent was told ${lastWord(delegation)}.`,
    );
  },
  chainStops: (run) =>
    holdsIf(
      run
        .latest("delegate")
        .jobs.slice(1)
        .every(({ child }) => !child),
      "A chain went on after a step had failed.",
    ),
  accountedFor(run, outcome) {
    const delegation = run.latest("delegate");
    // A chain in the background may go on, and owes the parent only its last answer.
    if (run.state(Delegations).isChain && delegation.jobs[0]?.child)
      return holdsIf(
        !delegation.jobs.some(({ awaited }) => awaited),
        "The chain ran on, and the parent was kept waiting for it.",
      );
    return allOf(
      delegation.jobs.map((job) => {
        if (job.stopped) return holds;
        if (!job.child) return noChild(run, job);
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
