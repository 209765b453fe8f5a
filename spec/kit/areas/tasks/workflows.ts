import Type from "typebox";
import { choice, closed, count, flag, list, map, names, optional, text } from "../../../building-blocks.ts";
import { taskStatuses, workflowOutcomes } from "../../../profiles/direct-tasks/protocol.ts";
import { type Area, allOptional, Done, noArguments, operation, wordedLike } from "../area.ts";
import { faultDescription } from "./strict-roles.ts";

const anyText = (description: string): Type.TString => Type.String({ description });
const marker = text("A text that the worker's task holds. Of several such workers, the latest.");
const workerIndex = count("The worker's place, from 0, in the `workers` of `watchTasks`.");
const outcome = choice(workflowOutcomes, "How the workflow ended.");
const statuses = list(choice(taskStatuses, "A status."), "How each task ended, in the request's order.");

const explains = names(
  "Regular expressions that its text matches, in any case. They are for facts, such as a number or a name.",
);

const reply = allOptional({
  text: anyText("What the worker's model says. In a case, `{ab*3}` stands for `ababab`."),
  error: text("The provider fails with this message, after `text` if there is any."),
  crash: flag("The worker's process is killed instead."),
  toolCall: closed(
    { name: text("The tool."), arguments: map(Type.Unknown(), "Its arguments.") },
    { description: "Live only: the worker calls this tool, and then waits for its next reply." },
  ),
});

const menuInput = {
  action: choice(
    ["stop", "cancel", "inspect"],
    "Stop one worker, cancel and release a workflow, or (live only) inspect status and recovery.",
  ),
  reference: optional(text("The worker, such as D1.2, or the workflow, such as D1.")),
};

const mainInput = {
  tool: choice(["read", "write"], "Pi's tool, which is called on a file in the checkout."),
  unfinished: optional(flag("Adapter only: the call stays in progress.")),
};

// What an adapter does only for SHOULD requirements, so that it may answer `unsupported`.
const stirring = { text: optional(text("What it writes, as before a tool call.")) };
const idleInput = { minutes: count("How long, by the adapter's simulated clock.", { minimum: 1 }) };
const startFailure = { error: text("What the attempt fails with.") };
const sessionSize = { bytes: optional(count("Its new size. Without one, it is deleted.")) };
const parentInput = allOptional({
  folder: text("Its working folder. Default: the project. In a case, it starts with a placeholder."),
  resumes: flag("It resumes the session of the parent before it."),
});
const parentEnd = {
  how: choice(
    ["quit", "kill", "reboot", "power-cut"],
    "`quit`: in good order. `kill`: at once, and its workers live until `workerExits`. `reboot`: with its workers, and another program gets its process id. `power-cut`: with its workers, and files that were not synced are left empty.",
    { title: "TaskParentEnd" },
  ),
};
const simulated = {
  workerStirs: "Adapter only: a worker shows a sign of life, and goes on.",
  idleWorkers: "Adapter only: time passes, and no worker does anything.",
  failWorkerStarts: "Adapter only: from now on, no worker's process can be started.",
  changeWorkerSession: "Adapter only: resize or delete the session that a worker saved.",
  openTaskParent:
    "Adapter only: a further parent starts, as another process with the same agent folder, and makes all later calls.",
  endTaskParent: "Adapter only: the latest parent ends. A call can still reach one that has quit.",
};

const SeenWorker = closed(
  {
    task: anyText("The message that started its turn."),
    prompt: anyText("Its system prompt."),
    history: anyText("Every other message that it has: earlier turns, and the results of its tools."),
    tools: names("The tools that it is offered."),
    model: optional(text("Its model's id, without the provider.")),
    running: flag("It has started and not yet ended."),
  },
  { title: "SeenWorker", description: "One worker of a direct request." },
);

const TaskActivity = closed(
  {
    workers: list(SeenWorker, "Every worker of this case, in the order of their first appearance."),
    peak: count("The most workers that ran at one time."),
    results: list(
      closed(
        { text: anyText("The whole message."), outcome: optional(outcome), statuses: optional(statuses) },
        { title: "SeenWorkflowResult", description: "A field that is left out is not observable." },
      ),
      "Every result that the main agent received, in order.",
    ),
  },
  { title: "TaskActivity", description: "What the direct requests of this case have done so far." },
);

const ExpectedWorker = closed(
  {
    worker: marker,
    ...allOptional({
      told: names("Its task holds these texts."),
      notTold: names("Its task holds none of these."),
      promptHolds: names("Its system prompt holds these texts."),
      promptLacks: names("Its system prompt holds none of these."),
      remembers: names("Its history holds these texts."),
      neverSaw: names("Its history holds none of these."),
      tools: names("It is offered exactly these tools."),
      model: text("It uses this model id."),
    }),
  },
  { title: "ExpectedWorker", description: "A worker that has started, and what must be true of it." },
);

const ExpectedWorkflowResult = closed(
  allOptional({
    number: count("Which of the case's results, from 1.", { minimum: 1, default: 1 }),
    outcome,
    statuses,
    holds: names(
      "Its text holds these, in this order. The host may break one across two lines of its report.",
    ),
    lacks: names("Its text holds none of these."),
    explains,
    wordedLike,
    firstLine: names("Its first line holds these, in any case."),
    timesOut: flag("Live only: the case releases no worker, and waits for the host to give up."),
    maxBytes: count("Its text is no longer than this in UTF-8."),
  }),
  { title: "ExpectedWorkflowResult", description: "A result that must arrive, and what must be true of it." },
);

export const workflowsPart: Area = {
  given: {
    directRequest: closed(
      {
        value: map(Type.Unknown(), "A valid request, whole."),
        fault: optional(
          closed(
            allOptional({
              set: map(Type.Unknown(), "Values, by JSON pointer."),
              remove: names("JSON pointers to keys that are left out."),
              instead: Type.Unknown({ description: "What is sent in place of the whole request." }),
            }),
            { description: faultDescription, minProperties: 1 },
          ),
        ),
      },
      { title: "GivenDirectRequest", description: "What `sendRequest` sends." },
    ),
  },
  steps: {
    sendRequest: noArguments("Call the host's tool with the given request."),
    delegateTask: map(
      Type.Unknown(),
      "Call the host's tool with this request. `mode`, `name`, `role` (scout) and `access` (read) are filled in.",
    ),
    workerReplies: closed(
      {
        worker: marker,
        ...reply,
        completion: optional(text("Instead of `text`: a completion object that succeeds with this answer.")),
      },
      { description: "Wait for a worker to run, and release it." },
    ),
    holdExits: noArguments("Adapter only: from now on, a worker's process outlives its turn."),
    workerExits: closed({ worker: marker }, { description: "Adapter only: let that process end." }),
    useMenu: closed(menuInput, { description: "Do this in `/subagent`, if it is offered." }),
    mainCalls: closed(mainInput, { description: "The main agent calls a tool of its own." }),
    reloadParent: noArguments("Reload the parent's extensions."),
    workerStirs: closed({ worker: marker, ...stirring }, { description: simulated.workerStirs }),
    idleWorkers: closed(idleInput, { description: simulated.idleWorkers }),
    failWorkerStarts: closed(startFailure, { description: simulated.failWorkerStarts }),
    changeWorkerSession: closed(
      { worker: marker, ...sessionSize },
      { description: simulated.changeWorkerSession },
    ),
    openTaskParent: closed(parentInput, { description: simulated.openTaskParent }),
    endTaskParent: closed(parentEnd, { description: simulated.endTaskParent }),
  },
  expectations: {
    requestAccepted: Type.Literal(true, { description: "The host accepts the latest request." }),
    requestStarted: closed(allOptional({ explains, wordedLike }), {
      description: "The host accepts it, with this answer.",
    }),
    requestRefused: closed(
      allOptional({
        at: text(
          "The field that it must name, such as `tasks[1].name`; the task may be given as `/tasks/1`.",
        ),
        mentions: names("Texts that the refusal holds."),
        explains,
        wordedLike,
      }),
      { description: "The host refuses the latest request, and starts no worker for it." },
    ),
    workersRunning: names("The workers whose tasks hold these texts come to run, and no others do."),
    workersStarted: count("So many workers have started in all."),
    peakWorkers: count("The most workers that have run at one time."),
    workersGot: list(ExpectedWorker, "What these workers were given."),
    workflowResult: ExpectedWorkflowResult,
    workflowResults: count("So many results have arrived."),
    menuOffers: flag("Whether the latest action was offered."),
    mainIsBlocked: flag("Whether the main agent's latest call was refused."),
    checkoutHolds: map(Type.String(), "Live only: the text of files, by their path in the project."),
  },
  operations: {
    delegateTask: operation(
      "Make one direct request, and return without waiting for its result.",
      { request: Type.Unknown({ description: "The tool's arguments, which may be invalid." }) },
      closed(
        { accepted: flag("False if the call is an error."), said: anyText("The call's answer.") },
        { title: "TaskAdmission", description: "The host's answer to a request." },
      ),
    ),
    watchTasks: operation(
      "Report the workers and results. An adapter has settled before each reply, and ignores the input; a live target waits for it.",
      allOptional({
        running: names("Wait until workers with these texts in their tasks run."),
        only: flag("Wait also until no other runs, if one is being stopped."),
        results: count("Wait until so many results have arrived, or a further worker starts instead."),
        timesOut: flag("Wait for the results even if a further worker starts."),
      }),
      TaskActivity,
    ),
    workerReplies: operation("End a worker's turn in this way.", { worker: workerIndex, ...reply }, Done),
    holdExits: operation("Adapter only: a worker that is told to stop lives until `workerExits`.", {}, Done),
    workerExits: operation("Adapter only: a worker's process ends.", { worker: workerIndex }, Done),
    useMenu: operation(
      "Act as the user does in `/subagent`.",
      menuInput,
      closed(
        { offered: flag("It was offered, and so done.") },
        { title: "MenuUse", description: "One action." },
      ),
    ),
    mainCalls: operation(
      "Ask whether the main agent may call a tool now.",
      mainInput,
      closed(
        { blocked: flag("The host refused it."), said: anyText("The call's answer.") },
        { title: "MainCall", description: "One call of the main agent." },
      ),
    ),
    reloadParent: operation("Reload the parent's extensions. Its session goes on.", {}, Done),
    workerStirs: operation(simulated.workerStirs, { worker: workerIndex, ...stirring }, Done),
    idleWorkers: operation(simulated.idleWorkers, idleInput, Done),
    failWorkerStarts: operation(simulated.failWorkerStarts, startFailure, Done),
    changeWorkerSession: operation(
      simulated.changeWorkerSession,
      { worker: workerIndex, ...sessionSize },
      Done,
    ),
    openTaskParent: operation(simulated.openTaskParent, parentInput, Done),
    endTaskParent: operation(simulated.endTaskParent, parentEnd, Done),
  },
};
