import Type from "typebox";
import { choice, count, flag, text } from "../building-blocks.ts";
import { thinkingLevels } from "../profiles/catalog/vocabulary.ts";
import { lostLimits } from "./parts/refusals.ts";
import { runnerProfile } from "./parts/runner-profile.ts";
import {
  allOptional,
  anyList,
  example,
  model,
  roleDescription,
  roleName,
  structure,
} from "./parts/values.ts";

const permissions = structure(`For each tool, one of ${runnerProfile.decisions.join(", ")}.`);

/** An empty array can only be written in brackets, which this host misreads. */
export const refusals = (others = {}): object =>
  lostLimits({
    denyKey: "excludeTools",
    misread: ["all", "none", "\\*"],
    reads: ["permission", "permissions"],
    others: { tools: { not: { const: [] } }, ...others },
  });

const bashRule = { not: { type: "object", required: ["bash"], properties: { bash: true } } };

export default Type.Object(
  {
    name: roleName,
    description: roleDescription,
    ...allOptional({
      package: text("A prefix: the role is listed as `package.name`."),
      advertise: flag("Whether the parent's system prompt names the role."),
      aliases: anyList("Other names for the role."),
      alias: anyList("Read where `aliases` is absent."),
      tools: anyList("The only tools that the child gets; `mcp:` selects MCP tools. Empty means none."),
      excludeTools: anyList("Tools that the child does not get."),
      mutationTools: anyList("Extension tools that count as changing files."),
      allowNestedSubagents: flag("Whether the child may delegate in turn."),
      allowedAgents: anyList("The roles that it may delegate to."),
      maxSubagentDepth: count("How deep it may delegate."),
      model,
      fast: flag("Whether to ask the provider for its fast tier."),
      thinking: Type.Unsafe({ enum: [...thinkingLevels, false], description: "The child's thinking level." }),
      systemPromptMode: choice(
        ["append", "replace"],
        "Whether the body is added to the system prompt or replaces it.",
      ),
      inheritProjectContext: flag("Whether the child gets the project's context files.", { default: false }),
      inheritGlobalContext: flag("Whether it gets the user's context files.", { default: false }),
      inheritSkills: flag("Whether it gets the parent's skills.", { default: false }),
      defaultContext: choice(["fork", "fresh"], "Whether it starts from the parent's session."),
      async: flag("Whether the parent goes on without waiting."),
      timeoutMs: count("The time limit of a run.", { minimum: 1 }),
      toolTimeoutMs: count("The time limit of one tool call.", { minimum: 1, maximum: 2_147_483_647 }),
      acceptance: structure(
        `The evidence that a result needs: a map, or one of ${runnerProfile.acceptanceLevels.join(", ")}.`,
      ),
      acceptanceRole: choice(["read-only", "writer", ""], "Whether the role is expected to change files."),
      skills: anyList("Skills that the child loads."),
      skill: anyList("Read in place of `skills`."),
      skillPath: anyList("Further places to look for them."),
      extensions: anyList("The extensions that the child loads."),
      subagentOnlyExtensions: anyList("Extensions that only the child loads."),
      machine: text("The machine that runs the child.", {
        pattern: "^(?=.*\\S)[^\\u0000-\\u001f\\u007f]{1,128}$",
        $comment: "one line of at most 128 characters",
      }),
      launcher: text("The launcher that wraps a background child.", {
        pattern: "^[A-Za-z0-9][A-Za-z0-9._-]{0,127}$",
        $comment: "a name of letters, digits, dots, dashes and underscores",
      }),
      output: text("The file that takes the result."),
      outputMode: choice(["inline", "file-only"], "Whether the result also comes back as text."),
      outputSchema: structure("The JSON Schema of the result, written as JSON."),
      defaultReads: anyList("Files that the child reads first."),
      defaultProgress: flag("Whether the child keeps a progress file.", { default: false }),
      interactive: flag("Whether a person drives the child.", { default: false }),
      toolBudget: structure("Limits on tool calls, written as JSON."),
      permission: permissions,
      permissions,
      memory: structure("Where the role keeps its memory."),
      runner: structure(
        `What runs the child; its \`type\` is one of ${Object.keys(runnerProfile.keysByRunnerType).join(", ")}.`,
      ),
    }),
  },
  {
    title: "PiSubagentsRole",
    description:
      "Role frontmatter for pi-subagents. It is not YAML: a list is commas or indented `- ` lines, never brackets.",
    ...refusals({ fallbackModels: false, permission: bashRule, permissions: bashRule }),
    examples: [example],
  },
);
