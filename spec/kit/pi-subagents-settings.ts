import Type, { type TSchema } from "typebox";
import { choice, closed, flag, map, text } from "../building-blocks.ts";
import { allOptional } from "../dialects/parts/values.ts";
import { thinkingLevels } from "../profiles/catalog/vocabulary.ts";

const word = (description: string): TSchema => text(description, { pattern: "\\S" });
const words = (description: string): TSchema => Type.Array(Type.String({ pattern: "\\S" }), { description });
const oneOf = (values: unknown[], description: string): TSchema => Type.Unsafe({ enum: values, description });

/** `false` takes the role's own value away. */
const orFalse = (schema: TSchema, description: string, ...others: TSchema[]): TSchema =>
  Type.Union([schema, oneOf([false], "None."), ...others], { description });
const listOrFalse = (description: string): TSchema => orFalse(Type.Array(Type.String()), description);

const RoleOverride = closed(
  allOptional({
    description: word("When to use the role."),
    disabled: flag("Whether the role is left out."),
    tools: orFalse(
      Type.Array(Type.String()),
      "The only tools that the child gets. `inherit` lifts the limit.",
      oneOf(["inherit"], "No limit."),
    ),
    excludeTools: listOrFalse("Tools that the child does not get."),
    model: orFalse(Type.String(), "The child's model."),
    defaultProvider: orFalse(word("A provider."), "The provider of a model that is named without one."),
    thinking: oneOf([...thinkingLevels, false], "The child's thinking level."),
    fast: flag("Whether to ask the provider for its fast tier."),
    skills: listOrFalse("Skills that the child loads."),
    extensions: listOrFalse("The extensions that the child loads."),
    subagentOnlyExtensions: listOrFalse("Extensions that only the child loads."),
    mutationTools: listOrFalse("Extension tools that count as changing files."),
    systemPrompt: Type.String({ description: "Replaces the role's prompt." }),
    systemPromptMode: choice(["append", "replace"], "Whether the prompt is added to Pi's or replaces it."),
    inheritProjectContext: flag("Whether the child gets the project's context files."),
    inheritGlobalContext: flag("Whether it gets the user's context files."),
    inheritSkills: flag("Whether it gets the parent's skills."),
    defaultContext: oneOf(["fresh", "fork", false], "Whether it starts from the parent's session."),
    defaultReads: listOrFalse("Files that the child reads first."),
    acceptanceRole: oneOf(["read-only", "writer", false], "Whether the role is expected to change files."),
    allowNestedSubagents: flag("Whether the child may delegate in turn."),
    allowedAgents: listOrFalse("The roles that it may delegate to."),
    advertise: flag("Whether the parent's system prompt names the role."),
    machine: orFalse(word("A machine."), "The machine that runs the child."),
    output: orFalse(word("A file."), "The file that takes the result."),
    outputMode: choice(["inline", "file-only"], "Whether the result also comes back as text."),
    toolBudget: orFalse(Type.Object({}), "Limits on tool calls."),
  }),
  { title: "RoleOverride", description: "Values that replace those of one role." },
);

const SubagentsSection = Type.Object(
  allOptional({
    agentOverrides: map(RoleOverride, "By role. The project's come after the user's."),
    agentOverridesByProvider: map(
      map(RoleOverride, "By role."),
      "Further overrides, by the parent's provider.",
    ),
    disableBuiltins: flag("Whether to leave out each built-in role that has no override."),
    disableThinking: flag("Whether to drop the thinking level of built-in roles."),
    defaultModel: word("The model of a role that names none."),
    defaultProvider: word("The provider of a model that is named without one."),
    defaultThinking: word("The thinking level of a role that names none."),
    defaultExtensions: words("The extensions of a role that names none."),
    defaultSubagentOnlyExtensions: words("The same for `subagentOnlyExtensions`."),
    defaultInheritGlobalContext: flag("The same for `inheritGlobalContext`."),
    agentScanDirs: words("Further role folders, from where Pi starts. One step may be `*`."),
    agentExcludeDirs: words("Folders that are not searched, from this file's folder."),
    projectRootResolution: Type.Unknown({
      description: "In a project: `nearest`, or `git-root` to prefer the repository's own project folder.",
    }),
  }),
  { title: "SubagentsSection", description: "What pi-subagents reads. It passes over other keys." },
);

export default Type.Object(allOptional({ subagents: SubagentsSection }), {
  title: "PiSubagentsSettings",
  description:
    "Pi's `settings.json` as pi-subagents reads it. While a value is bad, it lists and launches no role.",
  examples: [{ subagents: { agentOverrides: { reviewer: { tools: ["read", "grep"], thinking: "low" } } } }],
});
