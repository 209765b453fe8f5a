import Type from "typebox";
import { choice, closed, flag, list, map, names, optional, text } from "../../../building-blocks.ts";
import { strictRoleSources } from "../../../profiles/direct-tasks/protocol.ts";
import { type Area, allOptional, Done, noArguments, nullable, operation, wordedLike } from "../area.ts";
import { explanation } from "../roles.ts";

export const faultDescription =
  "The one departure from a valid input. The case without it is its control, which must pass first.";

const roleShape = allOptional({
  file: text("Its path below the Role folder. Default: the name and `.md`."),
  keys: map(Type.Unknown(), "Frontmatter that is added to a valid Role's, or replaces it."),
  omit: names("Keys that are not written."),
  lines: text("Frontmatter lines, added as they are."),
  prompt: Type.String({ description: "The body. Default: a plain sentence." }),
  text: Type.String({ description: "The whole file." }),
  saved: choice(["crlf", "cr", "bom", "padded-fences", "utf16", "latin1"], "How an editor saved the file."),
  link: flag("The file is a link to one elsewhere."),
});

const GivenStrictRole = closed(
  {
    name: text("The Role's name."),
    ...roleShape,
    fault: optional(closed(roleShape, { title: "StrictRoleFault", description: faultDescription })),
  },
  { title: "GivenStrictRole", description: "A Role file in the strict format, with the tool `read`." },
);

const configValue = (description: string): Type.TSchema =>
  Type.Unknown({ description: `${description} Text is written as it is, anything else as JSON.` });

const given = {
  strictRoles: list(GivenStrictRole, "Files in the folder that the `strict-roles` profile fixes."),
  strictConfig: closed(
    { value: configValue("The valid content."), fault: optional(configValue("What is written instead.")) },
    { title: "GivenStrictConfig", description: "config.json in that folder." },
  ),
};

const StrictRoleFacts = closed(
  {
    name: text("The Role's name."),
    ...allOptional({
      source: choice(strictRoleSources, "Where it comes from."),
      description: text("Its description."),
      modelClass: nullable(Type.String(), "Its class of model, or null."),
      model: text("The `provider/id` that its route gives."),
      tools: names("Its tools, in order."),
      extensions: names("Its extensions, in order."),
      skills: names("Its Skills, in order."),
      mcps: names("Its MCP servers, in order."),
      systemPrompt: text("Its body."),
    }),
  },
  {
    title: "StrictRoleFacts",
    description:
      "A Role, with `roleDefaults` applied. A field that is left out is not observable, or not judged.",
  },
);

const StrictCatalog = closed(
  {
    roles: list(StrictRoleFacts, "The Roles that can be used, in order."),
    errors: names("The message of each file error."),
    unavailable: optional(text("Why there is no catalog at all.")),
  },
  { title: "StrictCatalog", description: "What `loadRoleCatalog` returns, or `/subagent roles` shows." },
);

const FoundRole = closed(
  { role: optional(StrictRoleFacts), error: optional(text("What it threw.")) },
  { title: "FoundRole", description: "The outcome of `findRole`." },
);

const roleName = { name: text("The name to look up.") };
const routes = { routes: map(Type.String(), "A `provider/id` for each of these model classes.") };

export const strictRolesPart: Area = {
  given,
  steps: {
    loadRoleCatalog: noArguments("Load the strict catalog."),
    findRole: closed(roleName, { description: "Select one Role of the strict catalog. Adapter only." }),
    setRoutes: closed(routes, { description: "Route model classes, in the host's own settings." }),
    changeStrict: closed(
      { ...allOptional(given), remove: optional(names("Files to delete from the Role folder.")) },
      { description: "Write or delete Role files or the config." },
    ),
  },
  expectations: {
    catalogHas: list(StrictRoleFacts, "Each is in the strict catalog, once."),
    catalogLacks: names("No Role of the strict catalog has any of these names."),
    catalogOrder: names("The strict catalog holds exactly these Roles, in this order."),
    fileErrors: list(
      closed(
        {
          file: text("The file's name."),
          mentions: optional(names("Texts that follow the file's name.")),
          ...explanation,
          wordedLike: optional(wordedLike),
        },
        { title: "ExpectedFileError", description: "An error about one Role file." },
      ),
      "The strict catalog loads, with these errors and no others.",
    ),
    errorsDiffer: list(names("Files."), "Within each group, no two files are given the same reason."),
    completeRoles: names("Each is in the strict catalog with a description and a prompt that are not blank."),
    configExplains: closed(
      { ...explanation, wordedLike: optional(wordedLike) },
      {
        description:
          "The config is refused, for a reason that says this: by the catalog, or else by a delegation.",
      },
    ),
    catalogUnavailable: names(
      "The config is refused, for a reason that holds these texts: by the catalog, or else by a delegation.",
    ),
    foundRole: StrictRoleFacts,
    findRoleThrows: names("`findRole` throws an error that holds these texts."),
    findRoleExplains: closed(explanation, { description: "`findRole` throws an error that says this." }),
  },
  operations: {
    loadRoleCatalog: operation("Read the Role folder and config.json afresh.", {}, StrictCatalog),
    findRole: operation("Adapter only: load the catalog and select one Role.", roleName, FoundRole),
    setRoutes: operation("Route these model classes for the rest of the case.", routes, Done),
  },
};
