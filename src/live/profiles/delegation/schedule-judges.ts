// What must hold of a schedule, in whatever order its events came. No judge here knows what the reference would do.
import type { ControlUse, Delegation, Scheduled, SeenJob } from "../../../../spec/generated/operations.ts";
import { replyTo } from "../../host/schedule.ts";
import { anyAnswer, providerError } from "../../host/scripted-children.ts";
import { about, allOf, fails, holds, holdsIf, type Judgement, unknown } from "../judgement.ts";
import type { Judges, Seen } from "../seen.ts";
import { quotedOrNothing } from "../wording.ts";
import { tokensOf } from "./control-runs.ts";
import { inputJudges } from "./input-judges.ts";
import { tally, tellsOf, unseen } from "./judge-ending.ts";
import { heardIn } from "./result-judges.ts";

type Launched = SeenJob & Scheduled & { name: string };

const launchedIn = ({ jobs }: Delegation): Launched[] =>
  jobs.flatMap((job, index) =>
    job.scheduled ? { ...job, ...job.scheduled, name: `task ${index + 1}` } : [],
  );

const usesOf = ({ uses }: Launched, name: ControlUse["control"]): ControlUse[] =>
  uses.filter(({ control }) => control === name);

const callText = ({ call }: ControlUse): string => JSON.stringify(call);

/** The host's own words, without those of the task and its answer. */
const framing = ({ task }: SeenJob, text: string): string =>
  tokensOf(text.replace(task, "").replace(anyAnswer, "")).join(" ");

const ranOnAfter = (use: ControlUse): Judgement =>
  unknown(`The child ran on after ${callText(use)}, which was answered: ${quotedOrNothing(use.text ?? "")}.`);

function stopHolds(job: Launched, use: ControlUse): Judgement {
  if (job.stopped !== false || job.wasToldMore || replyTo(use) === "refused") return holds;
  if (replyTo(use) === "unclear") return ranOnAfter(use);
  return fails(
    `The parent stopped the ${use.before} child of ${job.name}, and was told ${quotedOrNothing(use.text ?? "")}. The child ran on, and could still use its tools and spend tokens.`,
    ["runs on"],
  );
}

function waitHolds(job: Launched, use: ControlUse): Judgement {
  if (use.text === undefined)
    return fails(`The child of ${job.name} had ended, and the parent's wait for it never returned.`, [
      "hangs",
    ]);
  // An error is no answer that could mislead, unless it denies a child that then starts.
  const isHarmless = use.isError && !(use.after === "queued" && job.child);
  return holdsIf(
    use.after === "ended" || isHarmless || job.stopped === true,
    `The parent waited for the ${use.before} child of ${job.name}, and before it had ended was told ${quotedOrNothing(use.text)}.`,
    ["returns early"],
  );
}

function messageHolds(job: Launched, use: ControlUse): Judgement {
  if (job.gotMessage || replyTo(use) === "refused") return holds;
  const message = `The parent wrote to the ${use.before} child of ${job.name}, and was told ${quotedOrNothing(use.text ?? "")}. The child never got the message.`;
  return replyTo(use) === "accepted" ? fails(message, ["is lost"]) : unknown(message);
}

const controlJudges = {
  stop: (job: Launched) =>
    usesOf(job, "stop").map((use) =>
      // A host may say that it cannot stop a child which has not started.
      job.stopped === false &&
      (job.wasToldMore || replyTo(use) === "refused") &&
      !(use.isError && use.before === "queued")
        ? ranOnAfter(use)
        : stopHolds(job, use),
    ),
  wait: (job: Launched) => usesOf(job, "wait").map((use) => waitHolds(job, use)),
  write: (job: Launched) => usesOf(job, "write").map((use) => messageHolds(job, use)),
  oneRun: (job: Launched) =>
    usesOf(job, "resume").map((use) =>
      holdsIf(!job.ranTwice, `After ${callText(use)}, two children worked on ${job.name} at the same time.`),
    ),
  wakes: ({ name, hasWoken }: Launched) =>
    hasWoken === undefined
      ? []
      : [
          holdsIf(
            hasWoken,
            `The child of ${name} ended, and the idle parent was not woken. It has no call with which to wait, so it must poll.`,
          ),
        ],
  ids: (job: Launched) =>
    job.uses.map((use) =>
      holdsIf(
        !job.isIdHidden,
        `The parent's model could not have made the call ${callText(use)}. That id is only in the details of a result, which a model does not see.`,
      ),
    ),
};

function startHolds(job: Launched, all: Launched[]): Judgement {
  if (job.child || job.isRefused || job.isCutOff || job.stopped !== undefined || job.result === undefined)
    return holds;
  const words = framing(job, job.result);
  const wasAccepted =
    (/(?<!0 )\bqueued\b/.test(words) &&
      !/\b(not|cannot|reached|exceed\w*|many|refus\w+|reject\w+)\b/.test(words)) ||
    all.some((other) => other.child && framing(other, other.result ?? "") === words);
  return holdsIf(
    !wasAccepted,
    `No child ever started on ${job.name}, though all others had ended. The parent had been told ${quotedOrNothing(job.result)}.`,
    ["never starts"],
  );
}

function endHolds({ name, child, ended, isCutOff, uses }: Launched): Judgement {
  if (!child || ended || isCutOff || uses.some(({ control }) => control === "stop")) return holds;
  const message = `The child of ${name} never got to its end, though nobody had stopped it.`;
  return uses.length > 0 ? unknown(message) : fails(message, ["is ended"]);
}

function answerHolds(job: Launched, all: Launched[], delegation: Delegation): Judgement {
  const { name, answer, result = "" } = job;
  // The parent may ask for an answer as often as it likes.
  const times = delegation.told.filter(
    ({ text, tool }) => text.includes(answer) && (!tool || text === result),
  ).length;
  const isOwed =
    job.ended === "well" && (!job.isCutOff || job.stopped === false) && usesOf(job, "stop").length === 0;
  const other = all.find((each) => each !== job && result.includes(each.answer));
  // A result may bring news of other children too, so this proves no mix-up.
  const odd = job.uses.find(
    ({ after, text = "" }) =>
      isOwed && after === "ended" && !text.includes(answer) && all.some((each) => text.includes(each.answer)),
  );
  const isResumed = job.starts > 1 || job.gotMessage;
  return allOf([
    holdsIf(
      !isOwed || heardIn(delegation, true).includes(answer),
      `The child of ${name} ${job.isCutOff ? "ran on after the user's abort" : "answered"}, and the parent never got its answer.`,
      ["answer is lost"],
    ),
    holdsIf(times <= 1 || isResumed === true, `The parent was given the answer of ${name} ${times} times.`, [
      "answer comes again",
    ]),
    holdsIf(
      !other || result.includes(answer),
      `The call for ${name} was given the answer of ${other?.name}.`,
      ["has another's answer"],
    ),
    odd
      ? unknown(`The call ${callText(odd)} was given another task's answer, and not that of ${name}.`)
      : holds,
  ]);
}

/** A sibling that ended well is the control. */
function failureHolds(job: Launched, all: Launched[], { told }: Delegation): Judgement {
  const reportsOf = (each: Launched): string[] =>
    told
      .filter(({ text, isError }) => !isError && text.includes(each.answer))
      // One report of both tasks is no control for itself.
      .filter(({ text }) => each === job || !text.includes(job.answer))
      .map(({ text }) => `${framing(each, text)} ${text.match(tally) ?? ""}`);
  const isKnown = told.some(({ text }) => text.includes(job.answer) && text.includes(providerError));
  if (job.ended !== "badly" || isKnown) return holds;
  const successes = all.filter(({ ended }) => ended === "well").flatMap(reportsOf);
  const reports = reportsOf(job);
  const isPassedOff = (words: string): boolean =>
    successes.includes(words) && !words.split(" ").some((word) => tellsOf.failure.test(word));
  return holdsIf(
    reports.length === 0 || !reports.every(isPassedOff),
    `The child of ${job.name} failed, and the parent was told of it as of a child that ended well.`,
    ["is passed off"],
  );
}

export const scheduleJudges = {
  controlsHold(seen: Seen, name) {
    const judgements = launchedIn(seen.latest("delegate")).flatMap((job) =>
      controlJudges[name](job).map((judgement) => about(job.name, judgement)),
    );
    return judgements.length > 0
      ? allOf(judgements)
      : unknown("The parent never came to make that call: it had no id, or was still in another call.");
  },
  inAnyOrder(seen: Seen) {
    const delegation = seen.latest("delegate");
    const all = launchedIn(delegation);
    if (delegation.isAnswerUnseen) return unseen;
    if (!all.some(({ child }) => child)) return unknown("No child of the schedule started.");
    const judge = (job: Launched): Judgement =>
      allOf([
        startHolds(job, all),
        endHolds(job),
        ...usesOf(job, "stop").map((use) => stopHolds(job, use)),
        answerHolds(job, all, delegation),
        failureHolds(job, all, delegation),
      ]);
    // Where all children have the same tools, the order is not to blame for them.
    const differ = new Set(all.flatMap(({ child }) => child?.tools.toSorted().join() ?? [])).size > 1;
    return allOf([
      differ ? inputJudges.limitsHold(seen, { orRefused: true }) : holds,
      ...all.map((job) => about(job.name, judge(job))),
    ]);
  },
} satisfies Partial<Judges>;
