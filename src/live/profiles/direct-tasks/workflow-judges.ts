import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ExpectedWorker, ExpectedWorkflowResult } from "../../../../spec/generated/case-file.ts";
import type { SeenWorker, SeenWorkflowResult } from "../../../../spec/generated/operations.ts";
import type { CaseRun, Inspections } from "../case-run.ts";
import { judgeWording } from "../judge-wording.ts";
import { allOf, fails, holds, holdsIf, type Judgement, unknown } from "../judgement.ts";
import { namesOrNone, sameSet } from "../wording.ts";
import { TaskWatch } from "./task-watch.ts";
import { expandRepeats, judgeExplanation, judgeWords, quoted } from "./texts.ts";

function judgeWorker(
  { task, prompt, history, tools, model }: SeenWorker,
  expected: ExpectedWorker,
): Judgement {
  const subject = `the worker of "${expected.worker}"`;
  return allOf([
    judgeWords(`The task of ${subject}`, task, expected.told, expected.notTold),
    judgeWords(`The prompt of ${subject}`, prompt, expected.promptHolds, expected.promptLacks),
    judgeWords(`The history of ${subject}`, history, expected.remembers, expected.neverSaw),
    holdsIf(sameSet(tools, expected.tools ?? tools), `The tools of ${subject} are ${namesOrNone(tools)}.`),
    judgeShown(`model of ${subject}`, model, expected.model),
  ]);
}

function judgeShown(what: string, observed: unknown, expected: unknown): Judgement {
  if (expected === undefined) return holds;
  if (observed === undefined) return unknown(`The target does not show the ${what}.`);
  return holdsIf(isDeepStrictEqual(observed, expected), `The ${what}: ${observed}; expected ${expected}.`);
}

/** Where `words` start, or -1. A report may show a text's start in one place and its rest in a later one. */
function placeOf(words: string, text: string, from: number): number {
  const whole = text.indexOf(words, from);
  for (let cut = 1; whole === -1 && cut < words.length; cut++) {
    const start = text.indexOf(`${words.slice(0, cut)}\n`, from);
    if (start !== -1 && text.includes(`\n${words.slice(cut)}`, start + cut)) return start;
  }
  return whole;
}

function judgeResult(
  run: CaseRun,
  { text, outcome, statuses }: SeenWorkflowResult,
  expected: ExpectedWorkflowResult,
): Judgement {
  const { holds: held = [], lacks, firstLine = [], maxBytes = Infinity } = expected;
  let from = 0;
  const isInOrder = held.every((words) => {
    from = placeOf(expandRepeats(words), text, from);
    return from !== -1;
  });
  const bytes = Buffer.byteLength(text);
  return allOf([
    judgeShown("statuses of the tasks", statuses, expected.statuses),
    judgeShown("outcome of the workflow", outcome, expected.outcome),
    judgeWords(
      "The result",
      text,
      held.filter((words) => placeOf(expandRepeats(words), text, 0) === -1),
      lacks,
    ),
    judgeWording(run, "The result", text, expected.wordedLike),
    judgeExplanation("The result", text, expected.explains),
    holdsIf(isInOrder, `The result does not hold ${held.map(quoted).join(", ")} in that order.`),
    judgeWords("The result's first line", text.split("\n", 1).join().toLowerCase(), firstLine),
    holdsIf(bytes <= maxBytes, `The result has ${bytes} bytes; expected at most ${maxBytes}.`),
  ]);
}

/** `tasks[1].name` is named by `tasks[1]` or `/tasks/1`, and `name`. */
function judgePlace(said: string, at: string): Judgement {
  const [, list, index, field] = at.match(/^(?:(\w+)\[(\d+)\]\.)?(.+)$/) ?? [];
  const namesTask = !list || said.includes(`${list}[${index}]`) || said.includes(`/${list}/${index}`);
  const namesField = said.split(/\W+/).includes(field ?? "");
  return holdsIf(namesTask && namesField, `The refusal does not name ${at}: ${quoted(said)}`);
}

export const workflowJudges = {
  requestAccepted(run) {
    const { accepted, said } = run.latest("delegateTask");
    return holdsIf(accepted, `The request was refused: ${quoted(said)}`);
  },
  requestStarted(run, { explains, wordedLike }) {
    const { accepted, said } = run.latest("delegateTask");
    if (!accepted) return fails(`The request was refused: ${quoted(said)}`);
    const subject = "The answer to the request";
    return allOf([judgeExplanation(subject, said, explains), judgeWording(run, subject, said, wordedLike)]);
  },
  async requestRefused(run, { at, mentions, explains, wordedLike }) {
    const { accepted, said } = run.latest("delegateTask");
    if (accepted) return fails("The request was accepted.");
    const watch = run.state(TaskWatch);
    const refusal = run.target.scratch.abbreviate(said);
    return allOf([
      holdsIf((await watch.look()).workers.length === watch.workersBefore, "A worker started all the same."),
      at === undefined ? holds : judgePlace(refusal, at),
      judgeWords("The refusal", refusal, mentions),
      judgeExplanation("The refusal", refusal, explains),
      judgeWording(run, "The refusal", refusal, wordedLike),
    ]);
  },
  async workersRunning(run, markers) {
    const watch = run.state(TaskWatch);
    const { workers } = await watch.look({ running: markers, only: true });
    const tasks = workers.filter(({ running }) => running).map(({ task }) => task);
    return allOf([
      ...markers.map((marker) =>
        holdsIf(
          tasks.some((task) => task.includes(marker)),
          watch.withRefusal(`No worker runs "${marker}".`),
        ),
      ),
      holdsIf(
        tasks.length === markers.length,
        `${tasks.length} workers run, not ${markers.length}: ${tasks.map((task) => quoted(task.split("\n", 1).join())).join(", ")}.`,
      ),
    ]);
  },
  workersStarted: async (run, expected) =>
    judgeShown(
      "number of workers that started",
      (await run.state(TaskWatch).look()).workers.length,
      expected,
    ),
  peakWorkers: async (run, expected) =>
    judgeShown("most workers at one time", (await run.state(TaskWatch).look()).peak, expected),
  async workersGot(run, expected) {
    const watch = run.state(TaskWatch);
    const { workers } = await watch.look();
    return allOf(
      expected.map((each) => {
        const worker = workers.findLast(({ task }) => task.includes(each.worker));
        return worker
          ? judgeWorker(worker, each)
          : fails(watch.withRefusal(`No worker got "${each.worker}".`));
      }),
    );
  },
  async workflowResult(run, { number = 1, timesOut, ...expected }) {
    const watch = run.state(TaskWatch);
    const result = (await watch.look({ results: number, timesOut })).results[number - 1];
    return result
      ? judgeResult(run, result, expected)
      : fails(watch.withRefusal(`Result ${number} did not arrive.`));
  },
  workflowResults: async (run, results) =>
    judgeShown("number of results", (await run.state(TaskWatch).look({ results })).results.length, results),
  menuOffers: (run, expected) =>
    holdsIf(run.latest("useMenu").offered === expected, `The action is ${expected ? "not " : ""}offered.`),
  mainIsBlocked(run, expected) {
    const { blocked, said } = run.latest("mainCalls");
    return holdsIf(
      blocked === expected,
      `The main agent's call was ${blocked ? `refused: ${quoted(said)}` : "allowed."}`,
    );
  },
  checkoutHolds: (run, files) =>
    allOf(
      Object.entries(files).map(([name, expected]) => {
        const path = join(run.target.scratch.cwd, name);
        if (!existsSync(path)) return fails(`${name} does not exist.`);
        const text = readFileSync(path, "utf8");
        return holdsIf(text === expected, `${name} holds ${quoted(text)}.`);
      }),
    ),
} satisfies Partial<Inspections>;
