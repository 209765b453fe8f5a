import Type, { type TSchema } from "typebox";
import { choice, closed, flag, list, map, names, optional, text } from "../../building-blocks.ts";

export const pointer = (description: string): Type.TString =>
  Type.String({ description, pattern: "^(/.*)?$" });

const FurtherCall = closed(
  {
    tool: text("The tool."),
    arguments: optional(map(Type.Unknown(), "Its arguments, which may also hold `{id}`.")),
  },
  { title: "FurtherCall", description: "Another call that a launch needs." },
);

const tool = text("The tool that delegates.");
const toolArguments = map(
  Type.Unknown(),
  "Its arguments, with `{role}` and `{task}` in place of those values. `{quotedTask}` is the task as a JSON string, and `{n}` a number that differs for each task.",
);

const following = {
  after: optional(list(FurtherCall, "Calls that follow at once, such as one that sends the task.")),
  collect: optional(FurtherCall),
  idAt: optional(pointer("JSON pointer to `{id}` in the result of `tool`, such as `/details/id`.")),
  idPattern: optional(text("Instead of `idAt`: a regular expression whose first group is `{id}`.")),
  result: optional(
    choice(
      ["tool", "message", "unknown"],
      "Whether the child's answer is the tool's result, or comes later: as a message, or through `collect`. With `unknown`, answers are not observable.",
      { default: "tool" },
    ),
  ),
};

const ModeRecipe = closed(
  {
    tool,
    arguments: toolArguments,
    ...following,
    opensInBackground: optional(flag("For `resumed`: only a launch in the background can be resumed.")),
  },
  {
    title: "ModeRecipe",
    description: "One way to launch. A list that holds `{role}` has an item for each task.",
  },
);

const Modes = closed(
  {
    parallel: optional(ModeRecipe),
    chain: optional(ModeRecipe),
    foreground: optional(ModeRecipe),
    background: optional(ModeRecipe),
    resumed: optional(ModeRecipe),
    elsewhere: optional(ModeRecipe),
  },
  {
    title: "Modes",
    description:
      "The host's other ways to launch. `resumed` takes the `{id}` of a finished launch, and `elsewhere` a `{folder}` to work in.",
  },
);

export const childControls = {
  stop: "Stops a child.",
  wait: "Returns once a child has ended.",
  inspect: "Says how a child is doing.",
  write: "Sends a child that is at work the message `{task}`.",
};

export const callControls = {
  callModel: "The call names the model whose id is `{value}`.",
  callThinking: "The call names the thinking level `{value}`.",
  callTools: "The call names the tool `{value}`.",
  turnBudget: "The call allows two turns.",
  timeLimit: "The call allows a few seconds.",
  checkout: "The call asks for a checkout of the child's own.",
};

const ControlRecipe = closed(
  {
    tool: text("The tool."),
    arguments: map(Type.Unknown(), "Its arguments."),
    idAt: following.idAt,
    idPattern: following.idPattern,
  },
  { title: "ControlRecipe", description: "A call that uses one control." },
);

const Controls = closed(
  Object.fromEntries(
    Object.keys({ ...childControls, ...callControls }).map((name) => [name, optional(ControlRecipe)]),
  ),
  {
    title: "Controls",
    description: [
      "What the parent can do to a child. The first four take the `{id}` of a launch in the background, and the others are the plain call with more arguments.",
      ...Object.entries({ ...childControls, ...callControls }).map(([name, does]) => `\`${name}\`: ${does}`),
    ].join(" "),
  },
);

export function launchRecipe(needed: (schema: TSchema) => TSchema): TSchema {
  return closed(
    {
      before: optional(list(FurtherCall, "Calls that come first, such as one that loads the tool.")),
      tool: needed(tool),
      arguments: needed(toolArguments),
      projectArguments: optional(map(Type.Unknown(), "Further arguments that open the project layer.")),
      ...following,
      answerFormat: optional(
        map(Type.Unknown(), "The JSON object that a child must answer with, with `{answer}` in it."),
      ),
      answerInFile: optional(flag("The parent is told the path of a file that holds the answer.")),
      refusedAt: optional(
        pointer("JSON pointer to a value that marks a refusal which is not an error result."),
      ),
      controlTools: optional(
        names(
          "The host's own tools, which a child keeps whatever its limit. Pi's built-in tools never count as such.",
        ),
      ),
      unprovedTools: optional(
        names(
          "Tools that every child gets, and of which no trial showed what they can do. A limit is `not-observable` until they are moved to `controlTools`.",
        ),
      ),
      finishTool: optional(text("A control tool that the child must call to finish.")),
      finishArguments: optional(map(Type.Unknown(), "Its arguments, with `{answer}` in place of that.")),
      modes: optional(Modes),
      controls: optional(Controls),
      childFollows: optional(
        choice(
          ["parent", "settings"],
          "Whose model and thinking level a child gets where its role names none, as the host documents it.",
          { default: "parent" },
        ),
      ),
      childEnv: optional(
        map(Type.String(), "Variables that the host sets in a child, and that a pack might react to."),
      ),
      childAgentDir: optional(
        text("A folder below the project that, where it exists, replaces the agent folder in a child."),
      ),
      standIn: optional(choice(["herdr"], "A program that the host needs, and that rolecall simulates.")),
      multiplexer: optional(
        choice(
          ["tmux"],
          "A program that the host opens its children in. rolecall starts a private server of it.",
        ),
      ),
    },
    { title: "LaunchRecipe", description: "How to make the host delegate to a role." },
  );
}

const RoleKeys = closed(
  {
    model: optional(text("Such as `model: rolecall/{value}`.")),
    thinking: optional(text("Such as `thinking: {value}`.")),
    skills: optional(text("Such as `skills: {value}`.")),
    denies: optional(text("Such as `disallowedTools: {value}`, or `tools: { deny: [{items}] }`.")),
    staysAlone: optional(text("A line that forbids a child to delegate, such as `spawning: false`.")),
  },
  {
    title: "RoleKeys",
    description: "The lines that set a role's other keys. A list is spelt as `toolsForm` says.",
  },
);

export const RoleStyle = closed(
  {
    template: optional(
      text(
        "A whole role file, with `{name}`, `{description}`, `{tools}` and `{prompt}`. It replaces `toolsKey` and `extraLines`.",
        { pattern: "^---\\n[\\s\\S]*\\n---\\n[\\s\\S]*\\{prompt\\}" },
      ),
    ),
    toolsKey: optional(text("The key of the tool limit.", { default: "tools" })),
    toolsForm: optional(
      choice(
        ["comma", "yaml-list", "block-list", "spaces"],
        "How the host's manual writes a list of tools.",
        {
          default: "comma",
        },
      ),
    ),
    extraLines: optional(names("Frontmatter lines that every role needs on this host.")),
    keys: optional(RoleKeys),
    otherLimit: optional(
      closed(
        {
          line: text("Such as `deny-tools: {value}`, or `access: readOnly`."),
          withholds: names("The tools that it can take away."),
        },
        { title: "OtherLimit", description: "How a host that has no list of allowed tools limits a role." },
      ),
    ),
  },
  { title: "RoleStyle", description: "How cases write a valid role for this host." },
);
