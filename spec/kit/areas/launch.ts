import Type from "typebox";
import { closed, count, flag, list, names, optional, text } from "../../building-blocks.ts";
import { type Area, operation } from "./area.ts";
import { PackListener } from "./roles.ts";

const launchInput = {
  role: text("The role to delegate to."),
  parentOnlyModel: optional(
    text("A `provider/id` that an extension registers in the parent alone, before the launch."),
  ),
};

export const launchContext = {
  packs: list(PackListener, "The packs that answer discovery."),
  project: optional(flag("Use the arguments that open the project layer. Default: where it has a role.")),
  prompts: optional(
    names("Texts by which a child without tools is told from a request for a title or a summary."),
  ),
  refresh: optional(flag("False where the host has seen the role files as they are.")),
};

const Launch = closed(
  {
    child: optional(
      closed(
        {
          tools: names("The tools that its model was offered, without the host's own control tools."),
          prompt: Type.String({ description: "Its system prompt and first messages." }),
          model: text("The id of its model."),
        },
        { description: "What the child sent to the scripted model. Absent if no child reached it." },
      ),
    ),
    children: optional(count("How many children started, if more than one.")),
    refused: flag("The host answered with an error, or started no child."),
    answered: optional(flag("The child's answer reached the parent. Absent where no way is known for it.")),
    said: Type.String({ description: "Everything that the host told the parent and the user." }),
  },
  { title: "Launch", description: "One delegation to a role." },
);

export const launchArea: Area = {
  steps: {
    launch: closed(launchInput, {
      description: "Delegate one task to a role and let the child answer. Live only.",
    }),
  },
  expectations: {
    child: closed(
      {
        tools: optional(names("It is offered exactly these tools.")),
        promptHolds: optional(names("Its prompt holds these texts.")),
        model: optional(text("It uses this model id.")),
        answers: optional(Type.Literal(true, { description: "Its answer reaches the parent." })),
      },
      { description: "A child starts, and these hold." },
    ),
    childToolsWithin: names("No child starts, or it is offered no tool but these."),
    noChild: Type.Literal(true, { description: "The host refuses, and no child starts." }),
    hostSays: names("The host's answer, notices or listing diagnostics hold these words."),
  },
  operations: {
    launch: operation("Live only: delegate one task.", { ...launchInput, ...launchContext }, Launch),
  },
};
