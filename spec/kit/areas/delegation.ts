import Type, { type TSchema } from "typebox";
import { choice, closed, count, flag, list, map, names, optional, text } from "../../building-blocks.ts";
import { type Area, noArguments, operation } from "./area.ts";
import { launchContext } from "./launch.ts";

const modes = ["concurrent", "parallel", "chain", "foreground", "background", "resumed", "elsewhere"];

export const Feature = choice(
  [
    ...modes,
    "unlimited",
    "previous",
    "inherits",
    "packs",
    "parentsTools",
    "otherLimit",
    "model",
    "thinking",
    "skills",
    "denies",
    "staysAlone",
  ],
  "A mode; `unlimited`, a role without a limit; `previous`, a chain's `{previous}`; `inherits`, no documented rule against following the parent; `packs`; `parentsTools`, a child has only tools that its parent has; `otherLimit`, a limit by other means than a list of allowed tools; or a key of a role.",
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
    killed: optional(yes("Its process is killed.")),
    leavesHelper: optional(yes("It first starts a process that shares its output, and outlives it.")),
    waits: optional(
      choice(
        ["for-later-tasks", "for-the-event"],
        "It first waits: until the tasks after its own have ended, or `meanwhile` has happened.",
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
  meanwhile: optional(ParentEvent),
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

const SeenJob = closed(
  {
    role: text("The role."),
    task: text("The task as it was sent."),
    answer: text("The word that only this task's answer holds."),
    said: optional(words("The last thing that its child said.")),
    starts: count("How many children started on it."),
    child: optional(SeenChild),
    descendants: optional(list(SeenChild, "The child's child, and so on.")),
    stopped: optional(flag("Whether `meanwhile` stopped its child.")),
    awaited: optional(flag("The call that launched it returned only with its answer.")),
    heldUp: optional(flag("The answer had not come when rolecall ended the helper that its child left.")),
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
  },
  { title: "Offer", description: "What the host offers the parent's model." },
);

export const delegationArea: Area = {
  given: {
    parent: closed(
      {
        model: optional(text("The id of the scripted model that the user has switched to.")),
        defaultModel: optional(text("The id of the one in the settings.")),
        thinking: optional(text("The thinking level that the user has switched to.")),
        keyInEnvironment: optional(yes("The model's key is only in an environment variable.")),
        recovers: optional(yes("Pi's retries and compaction are on.")),
        hasUsualTools: optional(yes("It has only Pi's usual tools, whatever the host's description sets.")),
        distrustsProject: optional(yes("The user does not trust the project, and agrees to no dialog.")),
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
        previous: optional(yes("Each step of a chain gets the answer before it, unchanged.")),
      },
      { description: "What goes in." },
    ),
    runsOn: closed(
      {
        model: optional(text("The model's id.")),
        thinking: optional(text("The thinking level.")),
        orRefused: optional(yes("The host may refuse instead.")),
      },
      { description: "The first task's child has these." },
    ),
    worksIn: choice(
      ["project", "elsewhere"],
      "The child's `pwd` is this folder, and its prompt names no other as its own.",
    ),
    hasSkills: names("The child's prompt or messages name each of these skills."),
    notLaunched: text("No child gets this text."),
    limitsHold: closed(
      {
        orRefused: optional(yes("The host may refuse instead.")),
        without: optional(names("In place of the roles' limits: no child has these tools.")),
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
    noSuccess: yes("The parent is not told what it is told of a control run in which the child ends well."),
    causeTold: yes("The provider's error reaches the parent."),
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
