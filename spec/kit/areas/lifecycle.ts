import Type from "typebox";
import { closed, list, map, names, optional, text } from "../../building-blocks.ts";
import { RoleLocation } from "../parts/host-reading.ts";
import { RoleStyle } from "../parts/launch-driving.ts";
import { Profile } from "../parts/vocabulary.ts";
import { type Area, Done, noArguments, operation } from "./area.ts";

const adapterProtocolVersion = 1;

const Greeting = closed(
  {
    protocol: Type.Literal(adapterProtocolVersion, { description: "The version of the adapter protocol." }),
    name: text("The implementation's name."),
    version: text("Its version."),
    profiles: list(Profile, "The profiles that it claims.", { minItems: 1 }),
    locations: optional(
      list(RoleLocation, "Where it looks for roles. Default: `{agentDir}/agents` and `{cwd}/.pi/agents`."),
    ),
    write: optional(RoleStyle),
  },
  { title: "Greeting", description: "What an adapter says of itself." },
);

const Registered = closed(
  { tools: names("Tool names."), commands: names("Slash commands."), skills: names("Skill names.") },
  { title: "Registered", description: "The names that the package under test took in Pi." },
);

export const lifecycleArea: Area = {
  given: {
    files: map(
      Type.String(),
      "Other files, by a path that starts with `{agentDir}`, `{home}`, `{cwd}` or `{packs}`.",
    ),
    folders: names("Empty folders, by such a path."),
  },
  steps: {
    start: noArguments("Start the target and do nothing else."),
    restart: noArguments("End the target's process and start another on the same files."),
    inspect: noArguments("Observe the names that the package registered. Live only."),
  },
  expectations: {
    started: Type.Literal(true, { description: "The target loaded and answers." }),
    unregistered: closed(
      { commands: optional(names("Slash commands.")), skills: optional(names("Skills.")) },
      { description: "Names that the package must leave free." },
    ),
  },
  operations: {
    hello: operation("Sent once to each new process.", {}, Greeting),
    begin: operation(
      "A case starts in these folders, or goes on in them after a restart. Forget everything held in memory.",
      {
        home: text("The home folder."),
        agentDir: text("Pi's agent folder."),
        cwd: text("The project folder."),
      },
      Done,
    ),
    inspect: operation("Live only: what the package registered.", {}, Registered),
  },
};
