import { isDeepStrictEqual } from "node:util";
import type { ExpectedWorker, ExpectedWorkflowResult } from "../../../../spec/generated/case-file.ts";
import type { SeenWorker, SeenWorkflowResult } from "../../../../spec/generated/operations.ts";
import { judgeWording } from "../judge-wording.ts";
import { allOf, fails, holds, holdsIf, type Judgement, unknown } from "../judgement.ts";
import { type Judges, Seen } from "../seen.ts";
import { fileIn } from "../seen-file.ts";
import { namesOrNone, sameSet } from "../wording.ts";
import { tasksIn, withRefusal } from "./task-watch.ts";
import { expandRepeats, judgeExplanation, judgeWords, quoted } from "./texts.ts";

function judgeWorker(
  { task, prompt, history, tools, model }: SeenWorker,
  expected: ExpectedWorker,
): Judgement {
  const what = `the worker of "${expected.worker}"`;
  return allOf([
    judgeWords(`The task of ${what}`, task, expected.told, expected.notTold),
    judgeWords(`The prompt of ${what}`, prompt, expected.promptHolds, expected.promptLacks),
    judgeWords(`The history of ${what}`, history, expected.remembers, expected.neverSaw),
    holdsIf(sameSet(tools, expected.tools ?? tools), `The tools of ${what} are ${namesOrNone(tools)}.`),
    judgeShown(`model of ${what}`, model, expected.model),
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
  seen: Seen,
  { text, outcome, statuses }: SeenWorkflowResult,
  expected: ExpectedWorkflowResult,
): Judgement {
  const { holds: held = [], lacks, firstLine = [], maxBytes = Infinity } = expected;
  let from = 0;
  const isInOrder = held.every((words) => {
    from = placeOf(expandRepeats(words), text, from);
    return from !== -1;
  });
  const bytes = seen.bytesOf(text);
  return allOf([
    judgeShown("statuses of the tasks", statuses, expected.statuses),
    judgeShown("outcome of the workflow", outcome, expected.outcome),
    judgeWords(
      "The result",
      text,
      held.filter((words) => placeOf(expandRepeats(words), text, 0) === -1),
      lacks,
    ),
    judgeWording(seen, "The result", text, expected.wordedLike),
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

function workersBeforeRequest({ setting, events }: Seen): number {
  const sent = events.findLastIndex(
    (event) => event.kind === "observed" && event.operation === "delegateTask",
  );
  return new Seen(setting, events.slice(0, sent)).observations.watchTasks?.workers.length ?? 0;
}

export const workflowJudges = {
  requestAccepted(seen) {
    const { accepted, said } = seen.latest("delegateTask");
    return holdsIf(accepted, `The request was refused: ${quoted(said)}`);
  },
  requestStarted(seen, { explains, wordedLike }) {
    const { accepted, said } = seen.latest("delegateTask");
    if (!accepted) return fails(`The request was refused: ${quoted(said)}`);
    const what = "The answer to the request";
    return allOf([judgeExplanation(what, said, explains), judgeWording(seen, what, said, wordedLike)]);
  },
  requestRefused(seen, { at, mentions, explains, wordedLike }) {
    const { accepted, said } = seen.latest("delegateTask");
    if (accepted) return fails("The request was accepted.");
    return allOf([
      holdsIf(
        tasksIn(seen, "requestRefused").workers.length === workersBeforeRequest(seen),
        "A worker started all the same.",
      ),
      at === undefined ? holds : judgePlace(said, at),
      judgeWords("The refusal", said, mentions),
      judgeExplanation("The refusal", said, explains),
      judgeWording(seen, "The refusal", said, wordedLike),
    ]);
  },
  workersRunning(seen, markers) {
    const { workers } = tasksIn(seen, "workersRunning", { running: markers, only: true });
    const tasks = workers.filter(({ running }) => running).map(({ task }) => task);
    return allOf([
      ...markers.map((marker) =>
        holdsIf(
          tasks.some((task) => task.includes(marker)),
          withRefusal(seen.observations, `No worker runs "${marker}".`),
        ),
      ),
      holdsIf(
        tasks.length === markers.length,
        `${tasks.length} workers run, not ${markers.length}: ${tasks.map((task) => quoted(task.split("\n", 1).join())).join(", ")}.`,
      ),
    ]);
  },
  workersStarted: (seen, expected) =>
    judgeShown("number of workers that started", tasksIn(seen, "workersStarted").workers.length, expected),
  peakWorkers: (seen, expected) =>
    judgeShown("most workers at one time", tasksIn(seen, "peakWorkers").peak, expected),
  workersGot(seen, expected) {
    const { workers } = tasksIn(seen, "workersGot");
    return allOf(
      expected.map((each) => {
        const worker = workers.findLast(({ task }) => task.includes(each.worker));
        return worker
          ? judgeWorker(worker, each)
          : fails(withRefusal(seen.observations, `No worker got "${each.worker}".`));
      }),
    );
  },
  workflowResult(seen, { number = 1, timesOut, ...expected }) {
    const result = tasksIn(seen, "workflowResult", { results: number, timesOut }).results[number - 1];
    return result
      ? judgeResult(seen, result, expected)
      : fails(withRefusal(seen.observations, `Result ${number} did not arrive.`));
  },
  workflowResults: (seen, results) =>
    judgeShown("number of results", tasksIn(seen, "workflowResults", { results }).results.length, results),
  menuOffers: (seen, expected) =>
    holdsIf(seen.latest("useMenu").offered === expected, `The action is ${expected ? "not " : ""}offered.`),
  mainIsBlocked(seen, expected) {
    const { blocked, said } = seen.latest("mainCalls");
    return holdsIf(
      blocked === expected,
      `The main agent's call was ${blocked ? `refused: ${quoted(said)}` : "allowed."}`,
    );
  },
  checkoutHolds: (seen, files) =>
    allOf(
      Object.entries(files).map(([name, expected]) => {
        const { part } = fileIn(seen, `{cwd}/${name}`, "text");
        if (!part) return fails(`${name} does not exist.`);
        return holdsIf(part.text === expected, `${name} holds ${quoted(part.text)}.`);
      }),
    ),
} satisfies Partial<Judges>;
