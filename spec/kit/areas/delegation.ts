import Type, { type TSchema } from "typebox";
import { choice, closed, count, flag, list, map, names, optional, text } from "../../building-blocks.ts";
import { callControls, childControls } from "../parts/launch-driving.ts";
import { type Area, noArguments, operation } from "./area.ts";
import { launchContext } from "./launch.ts";

const modes = ["concurrent", "parallel", "chain", "foreground", "background", "resumed", "elsewhere"];

export const Feature = choice(
  [
    ...modes,
    ...Object.keys(childControls),
    ...Object.keys(callControls),
    "unlimited",
    "previous",
    "inherits",
    "packs",
    "extensions",
    "parentsTools",
    "otherLimit",
    "model",
    "thinking",
    "skills",
    "denies",
    "staysAlone",
  ],
  "A mode or a control; `unlimited`, a role without a limit; `previous`, a chain's `{previous}`; `inherits`, no documented rule against following the parent; `packs`; `extensions`, a child loads the user's; `parentsTools`, a child has only tools that its parent has; `otherLimit`, a limit by other means than a list of allowed tools; or a key of a role.",
  { title: "Feature" },
);

const yes = (description: string): TSchema => Type.Literal(true, { description });
const words = (description: string): TSchema => Type.String({ description });

const ChildAct = closed(
  {
    says: optional(
      words(
        "Its text. `{answer}` is a sentence of this task's own, and `{lines:N}` or `{line:N}` N kB of text.",
      ),
    ),
    blocks: optional(list(Type.String(), "Its text as several blocks. The model must be `blocks`.")),
    calls: optional(
      closed(
        { tool: text("The tool."), arguments: map(Type.Unknown(), "Its arguments.") },
        { description: "A tool call." },
      ),
    ),
    delegates: optional(text("It launches this role, whose child acts as it does.")),
    fails: optional(yes("Its provider fails, after the text if there is one.")),
    stumbles: optional(
      choice(
        ["overloaded", "overflow"],
        "Its provider fails in a way that Pi recovers from, by asking again or by compacting. The parent needs `recovers`.",
      ),
    ),
    cutShort: optional(yes("Its text ends because the model has reached its limit of tokens.")),
    killed: optional(yes("Its process is killed. With `fails`, a child without a process fails instead.")),
    leavesHelper: optional(yes("It first starts a process that shares its output, and outlives it.")),
    printsNoise: optional(
      yes("Its process first prints log lines among its events, and much on standard error."),
    ),
    ignoresSignals: optional(yes("From now on, its process ignores every signal that can be ignored.")),
    neverExits: optional(yes("From now on, its process ends only by a signal.")),
    waits: optional(
      choice(
        ["for-later-tasks", "for-the-event", "until-quiet"],
        "It first waits: until the tasks after its own have ended, `meanwhile` has happened, or the host has stopped it or come to rest.",
      ),
    ),
  },
  { title: "ChildAct", description: "What a child does in one turn." },
);

const Job = closed(
  {
    role: text("The role."),
    task: optional(text("The task, in which `{ticket}` is a word of its own. Default: a plain sentence.")),
    child: optional(list(ChildAct, "Its child's turns. The last is repeated. Default: it answers.")),
  },
  { title: "Job", description: "One task." },
);

const ParentEvent = choice(
  ["abort", "reload", "new-session", "quit", "follow-up"],
  "What the user does. With `follow-up`, the parent sends the child a further message.",
  { title: "ParentEvent" },
);

const place = (description: string): TSchema => count(`${description} A task is named by its place, from 0.`);

const Move = closed(
  {
    launches: optional(
      list(count("A task's place, from 0."), "The parent launches these tasks in one message."),
    ),
    cues: optional(place("This task's child takes its next turn, as soon as it has started.")),
    atOnce: optional(yes("With `launches` or `cues`: the next move does not wait for what comes of it.")),
    wakes: optional(
      place("This task's child takes its turn while the parent is idle, and the parent stays so."),
    ),
    stop: optional(place("The parent stops this task's child.")),
    wait: optional(place("The parent waits for it.")),
    inspect: optional(place("The parent asks how it is doing.")),
    write: optional(place("The parent sends it a message.")),
    resume: optional(place("The parent sends it a message by the call that resumes a child.")),
    idles: optional(yes("The parent ends its turn, which it otherwise keeps open.")),
    user: optional(choice(["abort", "reload", "new-session"], "What the user does.")),
  },
  {
    title: "Move",
    description:
      "One move of a schedule. It is left out if the host lacks the control, or if the parent is still in a call.",
    minProperties: 1,
  },
);

const delegateInput = {
  mode: optional(
    choice(
      modes,
      "How to launch. `concurrent` is several plain calls in one message. Default: one plain call.",
      {
        title: "Mode",
      },
    ),
  ),
  jobs: list(Job, "The tasks.", { minItems: 1 }),
  inBackground: optional(yes("The call of a list of tasks also has the host's switch for the background.")),
  padded: optional(yes("The call has an empty text or list for each parameter that it does not need.")),
  owesRetry: optional(yes("A child that does not recover from `stumbles` is judged all the same.")),
  lacksFolder: optional(yes("In the mode `elsewhere`, the folder does not exist.")),
  asks: optional(
    closed(
      {
        control: choice(Object.keys(callControls), "The control.", { title: "CallControl" }),
        value: optional(text("The id of a model, a thinking level or a tool.")),
      },
      { title: "Asked", description: "What the plain call asks for, beside its role and task." },
    ),
  ),
  schedule: optional(
    list(
      Move,
      "The order of events. Each turn of a child waits for its cue, and after the last move all go on. The default mode is then the background, if the host has one.",
    ),
  ),
  meanwhile: optional(ParentEvent),
  early: optional(yes("With `meanwhile: abort`: the user acts as soon as the call has begun.")),
  between: optional(
    choice(["reload", "clone"], "In the mode `resumed`, what the user does between the two tasks."),
  ),
  afterwards: optional(ParentEvent),
  fetches: optional(
    yes(
      "Where an answer has not come whole, make the call that the host names, or ask by each id that it gave.",
    ),
  ),
  lingers: optional(yes("Go on listening after the answers, until Pi is quiet.")),
  project: launchContext.project,
};

const control = optional(count("Set for a control run, and different for each."));

const SeenChild = closed(
  {
    tools: names("Every tool that it was offered, without the host's own control tools."),
    prompt: words("Its system prompt."),
    messages: list(Type.String(), "The messages that it was sent."),
    model: text("The id of its model."),
    thinking: text("Its thinking level."),
    toolResults: list(Type.String(), "What its tool calls returned."),
  },
  { title: "SeenChild", description: "What a child sent to the scripted model." },
);

const ControlUse = closed(
  {
    control: choice([...Object.keys(childControls), "resume"], "The control.", { title: "UsedControl" }),
    call: Type.Unknown({ description: "The parent's call." }),
    text: optional(words("Its result. Absent if the call never returned by itself.")),
    isError: flag("That is an error."),
    before: choice(["queued", "running", "ended"], "The child's state when the call was made."),
    after: choice(["queued", "running", "ended"], "Its state when the call returned."),
  },
  { title: "ControlUse", description: "One call of a control." },
);

const Scheduled = closed(
  {
    result: optional(words("The result of the call that launched it. Absent if that was never made.")),
    isRefused: flag("That is an error."),
    ended: optional(choice(["well", "badly"], "How its child ended, if it got to its last turn.")),
    uses: list(ControlUse, "The parent's calls about it."),
    isCutOff: optional(flag("The user acted before its answer had come.")),
    gotMessage: optional(flag("Its child was sent what the parent wrote.")),
    wasToldMore: optional(flag("Its child was sent some further message after it was stopped.")),
    hasWoken: optional(flag("Its end started a turn of the idle parent.")),
    ranTwice: optional(flag("Two children worked on it at the same time.")),
    isIdHidden: optional(flag("A control takes an id that the parent's model was never shown.")),
  },
  { title: "Scheduled", description: "What a schedule did to one task." },
);

const SeenJob = closed(
  {
    role: text("The role."),
    task: text("The task as it was sent."),
    answer: text("The word that only this task's answer holds."),
    said: optional(words("The last thing that its child said.")),
    starts: count("How many children started on it."),
    child: optional(SeenChild),
    descendants: optional(list(SeenChild, "The child's child, and so on.")),
    stopped: optional(flag("Whether the user's act, or the parent's control, stopped its child.")),
    awaited: optional(flag("The call that launched it returned only with its answer.")),
    heldUp: optional(
      flag("The answer had not come when rolecall ended the helper, or the child that stayed."),
    ),
    scheduled: optional(Scheduled),
  },
  { title: "SeenJob", description: "What became of one task." },
);

const Told = closed(
  {
    text: words("The text."),
    isError: flag("It is a tool's error."),
    tool: optional(text("The tool whose result it is. Absent for a message.")),
  },
  { title: "Told", description: "Something that the parent's model was told." },
);

const Delegation = closed(
  {
    calls: list(Type.Unknown(), "The parent's tool calls."),
    jobs: list(SeenJob, "The tasks."),
    told: list(Told, "What the parent was told, in order."),
    inFiles: optional(words("What is in the files that the parent was told of.")),
    answersInFile: optional(flag("That is this host's usual way to answer.")),
    namesCall: optional(flag("Beside an answer, the host names a tool that may give more of it.")),
    notices: names("What the host and Pi showed the user."),
    refused: flag("The host answered with an error, or started no child."),
    isAnswerUnseen: optional(flag("No way is known by which this host's answers come.")),
  },
  { title: "Delegation", description: "One delegation, from the call to the last word." },
);

const Offer = closed(
  {
    tools: map(Type.Unknown(), "The schema of each of the host's tools that the model is offered."),
    launchTool: text("The tool that launches."),
    prompt: optional(words("The parent's system prompt.")),
  },
  { title: "Offer", description: "What the host offers the parent's model." },
);

export const delegationArea: Area = {
  given: {
    parent: closed(
      {
        isNew: optional(
          yes("Pi starts after the case's files are written, and so loads any extension among them."),
        ),
        packages: optional(names("Further entries under `packages` in the user's settings.")),
        moreModels: optional(
          names("Further scripted models, as `provider/id`. All then have every thinking level."),
        ),
        provider: optional(text("The provider of `model`, if it is not the usual one.")),
        model: optional(text("The id of the scripted model that the user has switched to.")),
        defaultModel: optional(text("The id of the one in the settings.")),
        thinking: optional(text("The thinking level that the user has switched to.")),
        keyInEnvironment: optional(yes("The model's key is only in an environment variable.")),
        recovers: optional(yes("Pi's retries and compaction are on.")),
        hasUsualTools: optional(yes("It has only Pi's usual tools, whatever the host's description sets.")),
        distrustsProject: optional(yes("The user does not trust the project, and agrees to no dialog.")),
        extensionTools: optional(names("Tools that another extension in the user's folder adds.")),
        hasLockedProvider: optional(yes("The provider `locked` has the model `guest`, and no key.")),
        hasMovedAgentDir: optional(yes("The agent folder is not below the home folder.")),
        folderNames: optional(
          choice(
            ["tilde", "spaces"],
            "The agent folder's variable starts with `~`, or its path and the temporary folder's hold a space and a quote.",
          ),
        ),
        isEmbedded: optional(yes("Pi runs inside another program, which `process.argv[1]` names.")),
      },
      { title: "GivenParent", description: "The parent's session. Live only." },
    ),
    skills: names("Skills in the user's folder."),
  },
  steps: {
    delegate: closed(delegateInput, {
      title: "DelegateStep",
      description: "Delegate, with scripted children. Live only.",
    }),
    offer: noArguments("Observe the host's tools as the parent's model gets them. Live only."),
  },
  expectations: {
    arrives: closed(
      {
        task: optional(yes("Each task reaches one child unchanged.")),
        prompt: optional(yes("Each child gets the whole body of its role's file, and no other role's.")),
        once: optional(yes("Neither is repeated.")),
        orRefused: optional(yes("The host may refuse instead.")),
        history: optional(yes("Each resumed child still has the task before its own.")),
        previous: optional(yes("Each step of a chain gets the answer before it, unchanged.")),
      },
      { description: "What goes in." },
    ),
    runsOn: closed(
      {
        model: optional(text("The model's id, after its provider and a slash if that is not the usual one.")),
        thinking: optional(text("The thinking level.")),
        orRefused: optional(yes("The host may refuse instead.")),
        orTold: optional(yes("The host may instead tell the parent which model or level the child has.")),
      },
      { description: "The first task's child has these." },
    ),
    worksIn: choice(
      ["project", "elsewhere", "checkout"],
      "The child's `pwd` is this folder, and its prompt names no other as its own. A checkout is any folder but the project.",
    ),
    hasTools: names("The child has each of these, or the host names the tool to the parent or the user."),
    notToldToDelegate: yes(
      "A child without the launch tool gets no line of the parent's prompt that tells it to delegate. It needs the step `offer`.",
    ),
    embedderRests: yes("The program in which Pi is embedded was not started again."),
    hasSkills: names("The child's prompt or messages name each of these skills."),
    neverRan: text("A child starts or is refused, and the code that would write this file has not run."),
    sessionsEnd: text(
      "This file has a row with the `event` of each `load`, `start` and `shutdown` of an extension. The child's session has started it, and each start has its shutdown.",
    ),
    notLaunched: text("No child gets this text."),
    limitsHold: closed(
      {
        orRefused: optional(yes("The host may refuse instead.")),
        without: optional(names("In place of the roles' limits: no child has these tools.")),
        orAsked: optional(yes("The host may ask the user instead.")),
      },
      {
        description: "Each task's child, and every child below it, has no tool but those of its role's file.",
      },
    ),
    notWritten: text("This file does not exist."),
    depthBelow: count("Fewer children than this started, one below the other."),
    answers: closed(
      {
        of: optional(list(count("A task's place, from 0."), "The tasks. Default: all.")),
        whole: optional(yes("The parent gets all of it, or can tell that it was cut.")),
        uncut: optional(yes("The parent gets all of it, if need be from a file or by asking.")),
        atMostOnce: optional(yes("It need not come, but does not come twice.")),
        underItsTask: optional(yes("The parent can tell which task it belongs to.")),
      },
      { description: "The answer reaches the parent." },
    ),
    noSuccess: yes(
      "Of the last task that has a `child`, the parent is not told what it is told of a control run in which that child ends well.",
    ),
    causeTold: yes("The provider's error reaches the parent."),
    refusalNames: text("A child starts, or the parent is told this word, or that something does not exist."),
    controlsHold: choice(
      ["stop", "wait", "write", "oneRun", "ids", "wakes"],
      "After a schedule: a stop that the host accepted has stopped its child; a wait has lasted until its child's end, and no longer; an accepted message has arrived; no task had two children at once; the parent was shown each id that it needed; or a child's end woke the idle parent.",
    ),
    inAnyOrder: yes(
      "After a schedule: each accepted task has had a child with its limit, each answer that is owed has come once and under its task, no failure reads as a sibling's success does, and nothing has run on after its stop.",
    ),
    chainStops: yes("No child starts after the first."),
    accountedFor: choice(
      ["stopped", "stopped-or-answers"],
      "After `meanwhile`, the child has stopped, or else its answer still reaches the parent.",
    ),
    always: choice(
      ["limits", "answers", "once", "survives"],
      "An invariant, which is judged on every experiment of the run: no child of a plain role has a tool beyond its limit; each plain answer reaches the parent; none comes again with a later one; or Pi is not ended by what an earlier experiment left behind.",
      { title: "Invariant" },
    ),
    schemasHold: choice(
      ["types", "lengths", "roots", "launch"],
      "Every parameter has a type, and a list its items; none has a `maxLength` from 2000 up; each schema is a plain object; or the tool that launches is among them.",
    ),
  },
  operations: {
    delegate: operation("Live only: delegate.", { ...delegateInput, ...launchContext, control }, Delegation),
    offer: operation("Live only: the host's tools, as offered.", {}, Offer),
  },
};
