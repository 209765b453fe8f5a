import Type from "typebox";
import { choice, count, flag } from "../building-blocks.ts";
import { allOptional } from "../dialects/parts/values.ts";

export default Type.Object(
  allOptional({
    maxConcurrent: count("The most background children at once.", { minimum: 1, maximum: 1024 }),
    maxConcurrentForeground: count("The most foreground children at once; 0 means no limit.", {
      maximum: 1024,
    }),
    defaultMaxTurns: count("The most turns of a child whose role gives none; 0 means no limit.", {
      maximum: 10_000,
    }),
    graceTurns: count("The turns that a child gets to finish, past its limit.", {
      minimum: 1,
      maximum: 1000,
    }),
    maxSubagentDepth: count("How deep children may delegate.", { maximum: 16 }),
    defaultJoinMode: choice(["async", "group", "smart"], "How the results of background children arrive."),
    backgroundByDefault: flag("Whether a child runs in the background unless told otherwise."),
    schedulingEnabled: flag("Whether a launch may be scheduled."),
    scopeModels: flag("Whether a child's model is held to Pi's enabled models."),
    strictAgentFiles: flag("Whether a role that cannot be read is an error."),
    disableDefaultAgents: flag("Whether the built-in roles are left out."),
    fallbackSubagent: Type.Unsafe({
      anyOf: [{ type: "string", pattern: "\\S" }, { const: false }],
      description: "The role that stands in for an unknown one, or false for none.",
    }),
    toolDescriptionMode: choice(["full", "compact", "custom"], "Which description the launch tool has."),
    agentMentions: Type.Unsafe({
      enum: ["model", "direct", "off", true, false],
      description: "What a mention of a role in a prompt does.",
    }),
    rememberAgents: flag("Whether children's sessions are kept."),
    outputTranscript: flag("Whether a child's transcript is written."),
    worktreeIsolation: flag("Whether a child may work in a Git worktree."),
    workflowsEnabled: flag("Whether workflows are offered."),
    reportUsage: flag("Whether children's usage is reported to the parent's session."),
    fleetView: flag("Whether the list of children is shown."),
    widgetMode: choice(["all", "background", "off"], "Which children the widget shows."),
    viewerMarkdown: choice(["off", "assistant", "all"], "Which messages the viewer renders as Markdown."),
    showCost: flag("Whether a child's cost is shown."),
    showModel: flag("Whether a child's model is shown."),
  }),
  {
    title: "TintinwebSettings",
    description:
      "The `subagents.json` of @tintinweb/pi-subagents, in the agent folder or a project's `.pi`. The host ignores a bad value in silence.",
    examples: [{ maxConcurrent: 4, disableDefaultAgents: true }],
  },
);
