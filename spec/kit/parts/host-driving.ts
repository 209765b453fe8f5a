import Type from "typebox";
import { choice, closed, flag, list, map, names, optional, text } from "../../building-blocks.ts";
import { artifactDrivingFacts } from "./artifact-driving.ts";
import { scratchPath } from "./host-reading.ts";
import { pointer, RoleStyle } from "./launch-driving.ts";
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

const Refresh = choice(
  ["none", "new-session", "reload", "restart"],
  "What the host needs before it notices changed role files.",
  { title: "Refresh" },
);

function extraction(title: string, description: string, fields: readonly string[]): Type.TObject {
  const field = (name: string): [string, Type.TSchema] => [
    name,
    optional(pointer(`JSON pointer to the ${name} in one record.`)),
  ];
  return closed(
    {
      at: pointer(
        "JSON pointer into the answer. A tool call's answer has `/text`, `/details` and, where the text is JSON, `/json`; a tool definition's has `/description` and `/parameters`; every answer has `/notices`, the text that the host printed or showed meanwhile.",
      ),
      fields: optional(
        closed(Object.fromEntries(fields.map(field)), {
          description: "For a list of records: where each field is.",
        }),
      ),
      after: optional(text("For text: only what follows this marker is searched.")),
      pattern: optional(
        text(
          `For text: a regular expression (flags \`gm\`) that matches once per record. Its named groups are the fields: ${fields.join(", ")}. Without it, a role is listed if the text holds its name.`,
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
    prompt: optional(
      flag("Instead of `tool`: the parent's system prompt and context name the roles, in `/text`."),
    ),
    refresh: optional(Refresh),
    approximate: optional(flag("It may miss what it has not met, so this listing never decides a MUST.")),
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

const RegisteredNames = closed(
  {
    tools: optional(names("Tool names.")),
    commands: optional(names("Slash commands, without the slash.")),
    skills: optional(names("Skill names.")),
  },
  { title: "RegisteredNames", description: "The names that the host takes in Pi." },
);

export const DialogAnswer = closed(
  {
    matches: text("A regular expression, in any letter case, for the dialog's title and message."),
    answer: Type.Union([Type.Boolean(), Type.String()], {
      description: "True agrees and false cancels. A text is typed, or picks the first choice that holds it.",
    }),
  },
  { title: "DialogAnswer", description: "How to answer a dialog." },
);

/** How to recognise and drive a running host. A release can override each. */
export const drivingFacts = {
  profiles: list(Profile, "The profiles that the host is judged on."),
  registers: optional(RegisteredNames),
  files: optional(
    map(
      Type.String({ pattern: "^\\{(agentDir|cwd|package)\\}/" }),
      "The host's own files, such as `config` and `state`. A path starts with `{agentDir}`, `{cwd}` or `{package}`.",
    ),
  ),
  settingsKeys: optional(names("The host's own keys in Pi's settings.json, which `compat` passes on.")),
  env: optional(
    map(
      Type.String(),
      "Variables that Pi is started with. A value may hold `{home}`, `{agentDir}` or `{cwd}`.",
    ),
  ),
  projectEnv: optional(
    map(
      Type.String(),
      "Variables that open the project layer. They are left out where the project is not trusted.",
    ),
  ),
  settings: optional(map(Type.Unknown(), "Keys to add to Pi's settings.json.")),
  plant: optional(
    map(
      Type.Unknown(),
      "Files that are written before each case, as text or as a value to save as JSON. `{model}` stands for the scripted model, and `{roles}` for the list of the case's roles.",
      { propertyNames: { pattern: scratchPath } },
    ),
  ),
  dialogs: optional(
    list(DialogAnswer, "The first that matches is used. Otherwise a launch's dialogs are agreed to."),
  ),
  refresh: optional(Refresh),
  write: optional(RoleStyle),
  list: optional(ListRecipe),
  ...taskDrivingFacts,
  ...artifactDrivingFacts,
};

export const signature = map(
  names("Parameters that the tool has, among others."),
  "Tools that every release registers. For a package with all of them, this description is the first guess.",
);
