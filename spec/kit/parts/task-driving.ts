import Type from "typebox";
import { choice, closed, map, names, optional, text } from "../../building-blocks.ts";
import { directConfigFormats, directRequestFormats } from "../../profiles/direct-tasks/protocol.ts";

const CatalogRecipe = closed(
  {
    command: text("The slash command that shows the strict catalog.", { pattern: "^/" }),
    role: text(
      "A regular expression (flags `gm`) that matches once per Role. Its named groups are fields of a Role: name, source, modelClass, model, description, and the comma lists tools, extensions, skills and mcps.",
    ),
    emptyList: text("The word for an empty list."),
    errorsAfter: text("The text after which the file errors stand."),
    error: text("A regular expression (flags `gm`) whose first group is one error."),
    unavailable: text("The text that says that there is no catalog; the reason follows it."),
  },
  { title: "CatalogRecipe", description: "How to read the strict catalog from what the host shows." },
);

const MenuRecipe = closed(
  {
    command: text("The slash command that opens the menu.", { pattern: "^/" }),
    stop: names("What stops one worker."),
    cancel: names("What cancels and releases a workflow."),
    inspect: optional(names("What inspects status and recovery.")),
  },
  {
    title: "MenuRecipe",
    description:
      "For each dialog in turn, a regular expression for the choice to make. `{reference}` is the worker's or workflow's, and `{workflow}` always the workflow's.",
  },
);

const TaskRecipe = closed(
  {
    tool: text("The tool that takes a direct request."),
    resultType: text("The `customType` of the message that brings a workflow's result."),
    outcomeAt: optional(text("JSON pointer, in that message, to `completed` or `failed`.")),
    entriesAt: optional(
      text("JSON pointer, in that message, to a list of records that each have a `status`."),
    ),
    needsPrograms: optional(names("Programs without which the host cannot end a worker.")),
    catalog: optional(CatalogRecipe),
    menu: optional(MenuRecipe),
    routes: optional(
      closed(
        {
          file: text("The settings file, by a path that starts with `{agentDir}`."),
          content: map(Type.Unknown(), "Its JSON, to which a case adds its own routes."),
          modelAt: text("JSON pointer to the `provider/id` of one class, with `{class}` in its place."),
        },
        { title: "RoutesRecipe", description: "How to route model classes." },
      ),
    ),
  },
  {
    title: "TaskRecipe",
    description:
      "How to drive the `strict-roles` and `direct-tasks` profiles. What is left out is not observable.",
  },
);

export const taskDrivingFacts = {
  tasks: optional(TaskRecipe),
  config: optional(
    closed(
      {
        format: choice([...directConfigFormats, "herdr-config"], "The schema that it keeps."),
        path: text("Where it is, by a path that starts with `{agentDir}`."),
      },
      { title: "HostConfigFile", description: "The host's config file, for `rolecall check`." },
    ),
  ),
  requestFormat: optional(
    choice(directRequestFormats, "The schema of its direct requests, for `rolecall check`."),
  ),
};
