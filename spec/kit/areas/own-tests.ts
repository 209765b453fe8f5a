import Type, { type TSchema } from "typebox";
import { choice, closed, flag, list, map, names, optional, text } from "../../building-blocks.ts";
import { thinkingLevels } from "../../profiles/catalog/vocabulary.ts";
import { DialogAnswer } from "../parts/host-driving.ts";
import { type Area, allOptional, operation } from "./area.ts";

const GivenPi = closed(
  allOptional({
    packages: names(
      "Folders, extension files or names of installed packages, in the order in which Pi loads them. In a case, they follow the host.",
    ),
    files: map(
      Type.Unknown(),
      "Texts, or objects to save as JSON, by a path in the project or one that starts with `{agentDir}`, `{home}` or `{scratch}`.",
    ),
    settings: map(Type.Unknown(), "Pi's user settings."),
    env: map(Type.String(), "Variables. Pi gets none of yours but `PATH`."),
    model: text("The parent's model, as `provider/id`. Whatever its name, the scripted model answers."),
    models: names("Further models that a role or a call may name."),
    thinking: choice(thinkingLevels, "The parent's thinking level."),
    tools: names("Those of Pi's own tools that the parent has."),
    args: list(Type.String(), "Further arguments of Pi."),
    pane: choice(["tmux", "herdr"], "Pi runs inside a private tmux server, or beside a stand-in for Herdr."),
    terminal: flag("Pi also runs its terminal interface, for `screen` and `press`."),
    dialogs: list(DialogAnswer, "Answers for the dialogs that match. Any other stays open for `nextDialog`."),
    everyRequest: flag(
      "A request with no tools and no agent's prompt, as for a title, comes as a child too.",
    ),
  }),
  { title: "GivenPi", description: "The options of `startPi`. Live only." },
);

export const methods = {
  pi: [
    ...["call", "launch", "type", "press", "screen", "startTurn", "endTurn", "rpc"],
    ...["nextChild", "nextMessage", "nextDialog", "until", "untilQuiet"],
    ...["abort", "reload", "newSession", "quit", "restart", "path", "read", "write"],
  ],
  child: ["reply", "call", "fail", "kill", "misbehave", "untilAsking", "untilStopped"],
  dialog: ["answer"],
};

const manner = {
  as: optional(text("The name under which its value is kept. Default: the method's own.")),
  wait: optional(flag("With false, the next step does not wait for its value.")),
};

function stepOn(receiver: keyof typeof methods, title: string, description: string): TSchema {
  const calls = methods[receiver].map((method) => [
    method,
    Type.Unknown({ description: `The arguments of \`${receiver}.${method}\`, as a list or alone.` }),
  ]);
  const on = receiver !== "pi" && { on: optional(text(`The name of the ${receiver}. Default: the latest.`)) };
  return Type.Union(
    [
      choice(methods[receiver], "A method with no arguments."),
      closed({ ...allOptional(Object.fromEntries(calls)), ...manner, ...on }, { title, description }),
    ],
    { description: `${description} Live only.` },
  );
}

export const ownTestsArea: Area = {
  given: { pi: GivenPi },
  steps: {
    pi: stepOn("pi", "PiStep", "One method of what `startPi` gives."),
    child: stepOn("child", "ChildStep", "One method of a child that `nextChild` gave."),
    dialog: stepOn("dialog", "DialogStep", "One method of a dialog that `nextDialog` gave."),
  },
  expectations: {
    gives: map(
      Type.Unknown(),
      "A pattern for each named value, or for `pi` itself. An object's other keys are free, and `$contains`, `$matches` and `$not` stand for more than one value.",
      { minProperties: 1 },
    ),
  },
  operations: {
    play: operation(
      "Live only: start Pi as `startPi` does, or call a method of it, of a child or of a dialog.",
      {
        options: optional(GivenPi),
        receiver: optional(choice(Object.keys(methods), "Whose method it is.")),
        step: optional(Type.Unknown({ description: "The step." })),
      },
      closed({}),
    ),
    value: operation(
      "Live only: a value that a step gave.",
      { name: text("Its name."), keys: names("The keys that are of interest. Empty for all.") },
      closed({ value: Type.Unknown({ description: "The value, or null for none." }) }),
    ),
  },
};
