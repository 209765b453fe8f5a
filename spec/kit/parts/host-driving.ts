import Type from "typebox";
import { choice, closed, flag, list, map, names, optional, text } from "../../building-blocks.ts";
import { artifactDrivingFacts } from "./artifact-driving.ts";
import { taskDrivingFacts } from "./task-driving.ts";
import { Profile, RoleSource } from "./vocabulary.ts";

const listedRoleFields = [
  "name",
  "description",
  "source",
  "path",
  "tools",
  "pack",
  "packVersion",
  "prompt",
] as const;
const diagnosticFields = ["message", "code", "file", "role", "pack"] as const;

const pointer = (description: string): Type.TString => Type.String({ description, pattern: "^(/.*)?$" });

function extraction(title: string, description: string, fields: readonly string[]): Type.TObject {
  const field = (name: string): [string, Type.TSchema] => [
    name,
    optional(pointer(`JSON pointer to the ${name} in one record.`)),
  ];
  return closed(
    {
      at: pointer(
        "JSON pointer into the answer. A tool call's answer has `/text` and `/details`; a tool definition's has `/description` and `/parameters`; every answer has `/notices`, the text that the host printed or showed meanwhile.",
      ),
      fields: optional(
        closed(Object.fromEntries(fields.map(field)), {
          description: "For a list of records: where each field is.",
        }),
      ),
      after: optional(text("For text: only what follows this marker is searched.")),
      pattern: optional(
        text(
          `For text: a regular expression (flags \`gm\`) that matches once per record. Its named groups are the fields: ${fields.join(", ")}.`,
        ),
      ),
    },
    { title, description },
  );
}

const ListRecipe = closed(
  {
    tool: optional(text("The tool that lists roles.")),
    arguments: optional(map(Type.Unknown(), "The arguments of that tool.")),
    command: optional(text("Instead of `tool`: a slash command that shows the roles.", { pattern: "^/" })),
    definition: optional(text("Instead of `tool`: a tool whose own description names the roles.")),
    refresh: optional(
      choice(
        ["none", "new-session", "reload", "restart"],
        "What the host needs before it notices changed role files.",
        { default: "none" },
      ),
    ),
    roles: extraction(
      "RoleExtraction",
      "Where the roles are in the answer. A field left out here is not observable.",
      listedRoleFields,
    ),
    diagnostics: optional(
      list(
        extraction(
          "DiagnosticExtraction",
          "Where complaints about files are in the answer.",
          diagnosticFields,
        ),
        "Every place where the host complains about files.",
      ),
    ),
    sources: optional(map(RoleSource, "The host's words for each layer, where they differ from rolecall's.")),
    codes: optional(
      map(Type.String(), "The host's diagnostic codes, mapped to the contract's where they differ."),
    ),
    unlimited: optional(
      closed(
        {
          at: optional(pointer("JSON pointer into one record. Without it, the tools field.")),
          equals: Type.Unknown({ description: "The value that means no limit." }),
        },
        {
          description:
            "How a listed role shows that it has no tool limit. A missing tools field always means that.",
        },
      ),
    ),
    noTools: optional(names("Values of the tools field that mean an empty list.")),
    errorIsAnswer: optional(
      flag("The tool marks its listing as an error result, so that alone is no failure."),
    ),
  },
  { title: "ListRecipe", description: "How to make the host list its roles." },
);

const LaunchRecipe = closed(
  {
    tool: text("The tool that delegates one task."),
    arguments: map(Type.Unknown(), "Its arguments, with `{role}` and `{task}` in place of those values."),
    result: optional(
      choice(
        ["tool", "message"],
        "Whether the child's answer is the tool's result, or comes later as a message.",
        { default: "tool" },
      ),
    ),
    refusedAt: optional(
      pointer("JSON pointer to a value that marks a refusal which is not an error result."),
    ),
    controlTools: optional(
      names(
        "The host's own tools, which a child keeps whatever its limit. Pi's built-in tools never count as such.",
      ),
    ),
    finishTool: optional(text("A control tool that the child must call to finish.")),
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

export const RoleStyle = closed(
  {
    toolsKey: optional(text("The key of the tool limit.", { default: "tools" })),
    toolsForm: optional(
      choice(["comma", "yaml-list"], "How the host's manual writes a list of tools.", { default: "comma" }),
    ),
    extraLines: optional(names("Frontmatter lines that every role needs on this host.")),
  },
  { title: "RoleStyle", description: "How cases write a valid role for this host." },
);

const RegisteredNames = closed(
  {
    tools: optional(names("Tool names.")),
    commands: optional(names("Slash commands, without the slash.")),
    skills: optional(names("Skill names.")),
  },
  { title: "RegisteredNames", description: "The names that the host takes in Pi." },
);

/** How to recognise and drive a running host. A release can override each. */
export const drivingFacts = {
  profiles: list(Profile, "The profiles that the host is judged on.", { minItems: 1 }),
  registers: optional(RegisteredNames),
  files: optional(
    map(
      Type.String({ pattern: "^\\{(agentDir|cwd|package)\\}/" }),
      "The host's own files, such as `config` and `state`. A path starts with `{agentDir}`, `{cwd}` or `{package}`.",
    ),
  ),
  settingsKeys: optional(names("The host's own keys in Pi's settings.json, which `compat` passes on.")),
  write: optional(RoleStyle),
  list: optional(ListRecipe),
  launch: optional(LaunchRecipe),
  ...taskDrivingFacts,
  ...artifactDrivingFacts,
};

export const signature = map(
  names("Parameters that the tool has, among others."),
  "Tools that every release registers. A package with all of them is taken for a fork of this host.",
);
