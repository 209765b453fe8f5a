import Type, { type TProperties, type TSchema } from "typebox";
import {
  choice,
  closed,
  count,
  flag,
  formatVersion,
  list,
  names,
  optional,
  text,
} from "../building-blocks.ts";

const words = (description: string): TSchema => Type.String({ description });
const data = (description: string): TSchema => Type.Unknown({ description });
const child = count("The child, counted from 1 in the order of their first requests.");
const pid = count("The process.");

const event = (kind: string, description: string, properties: TProperties): TSchema =>
  closed(
    {
      ms: count("Milliseconds since the experiment began."),
      kind: Type.Literal(kind, { description: "The kind of event." }),
      ...properties,
    },
    { title: `${kind.replace(/^./, (first) => first.toUpperCase())}Event`, description },
  );

const events = [
  event("file", "The experiment wrote a file, or set up some other input.", {
    path: text("The file, or a name for the input."),
    content: words("Its content, or what it is."),
  }),
  event("step", "A step of the case begins.", { step: data("The step, as a case file has it.") }),
  event("user", "The user acts.", { act: text("Such as `abort`, `reload`, `new-session` or `quit`.") }),
  event("call", "The parent's model calls a tool.", {
    tool: text("The tool."),
    arguments: data("Its arguments."),
  }),
  event("told", "The parent's model is told something.", {
    text: words("The text."),
    isError: flag("It is a tool's error."),
    tool: optional(text("The tool whose result it is. Absent for a message.")),
  }),
  event("notice", "Pi or a package shows or prints something for the user.", { text: words("The text.") }),
  event("request", "A child asks its model.", {
    child,
    pid: optional(count("Its process. Absent for a child that runs inside Pi.")),
    model: text("The id of its model."),
    thinking: optional(text("Its thinking level. Absent where that is off.")),
    tools: names("The tools that it is offered."),
    messages: list(
      closed({ role: text("Whose it is."), text: words("Its text.") }, { title: "TracedMessage" }),
      "The messages that its last request did not have.",
    ),
  }),
  event("reply", "The scripted model answers a child.", {
    child,
    reply: data("The `text`, `toolCall` or `error`."),
  }),
  event("dropped", "A child stops waiting for its model.", { child }),
  event("started", "A process starts.", { pid, command: words("Its command line.") }),
  event("stderr", "A process writes to a standard error that its parent reads.", {
    pid,
    text: words("The text."),
  }),
  event("exited", "A process ends.", { pid, status: text("Its exit code, or the signal that ended it.") }),
  event("waited", "A wait ends without what it was for.", {
    for: text("What it was for."),
    until: choice(["quiet", "deadline"], "Pi became quiet, or was still at work at the deadline."),
  }),
  event("observed", "An operation has ended. Judges read these.", {
    operation: text("Its name."),
    input: data("Its input."),
    output: data("What it observed."),
  }),
  event("ended", "The experiment could not go on.", {
    status: choice(["fail", "not-observable", "not-applicable", "error"], "What that makes of a case."),
    cause: optional(text("For `fail`: how the target broke down.")),
    message: words("Why."),
  }),
];

export default closed(
  {
    version: formatVersion(1),
    title: text("The case for which the experiment was first made, or what else it was for."),
    setting: optional(data("For a case: its `given`, and what the judges must know of the target.")),
    isWarm: optional(flag("Pi had served other experiments.")),
    isCut: optional(flag("It went past the size limit, and later events that no judge reads are left out.")),
    results: optional(
      list(
        closed(
          { id: text("The case."), status: text("Its result."), message: words("Why.") },
          { title: "TracedResult" },
        ),
        "The cases that it decided, and that did not pass. No judge reads them.",
      ),
    ),
    events: list(Type.Union(events, { title: "TraceEvent" }), "In order."),
  },
  {
    title: "Trace",
    description: "All that one experiment did. Paths are written as placeholders, such as `{cwd}`.",
    examples: [
      {
        version: 1,
        title: "delegation/answer-arrives/plain",
        events: [
          { ms: 3, kind: "call", tool: "delegate", arguments: { agent: "reader", task: "Count the ships." } },
          { ms: 90, kind: "told", tool: "delegate", text: "There are four.", isError: false },
        ],
      },
    ],
  },
);
