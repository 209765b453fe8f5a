import Type from "typebox";
import { choice, count, flag } from "../building-blocks.ts";
import { allOptional } from "../dialects/parts/values.ts";

const section = (description: string): Type.TSchema => Type.Unsafe({ type: "object", description });

export default Type.Object(
  allOptional({
    defaultSubagentContext: choice(
      ["fresh", "fork"],
      "Whether a child starts with the parent's conversation.",
    ),
    globalConcurrencyLimit: count("The most children of one run at once.", { minimum: 1 }),
    maxActiveAsyncRunsPerSession: count("The most background runs of one session."),
    checkpointBeforeDeadlineMs: count("How long before its deadline a child is told to sum up.", {
      minimum: 1,
      maximum: 2 ** 31 - 1,
    }),
    toolActivation: choice(["auto", "dynamic", "eager"], "When the host's tools are offered to the parent."),
    artifactDir: choice(["project", "session", "temp"], "Where a run's files are kept."),
    worktree: flag("Whether children work in Git worktrees."),
    worktreeProvider: choice(["auto", "native", "worktrunk"], "What makes those."),
    worktreeBranchPrefix: Type.String({ description: "The start of their branches' names." }),
    resultScanLogging: choice(["all", "activity", "off"], "Which scans for results are logged."),
    asyncWidgetLayout: choice(["adaptive", "rows"], "The layout of the widget of background runs."),
    asyncWidgetCollapsed: flag("Whether that widget starts folded."),
    programStatus: flag("Whether the terminal is told of the runs' status."),
    activeRunsPrompt: flag("Whether the parent's prompt names the active runs."),
    pinToolDeclarations: flag("Whether the tools' declarations stay the same through a session."),
    enableSlashCommands: flag("Whether the host's commands are offered."),
    autoResume: flag("Whether interrupted runs are resumed."),
    forkContext: section("How the parent's conversation is passed on."),
    scheduledRuns: section("Whether runs may be scheduled, and where those are stored."),
    artifactConfig: section("Which of a run's files are kept, and for how long."),
    capacity: section("When the slot of an abandoned run is freed."),
    runnerLaunchers: section("Commands that start a runner, by name."),
    fleetKeybindings: section("The keys of the list of children."),
    mainWindowRenderer: section("How results are drawn."),
  }),
  {
    title: "PiSubagentsConfig",
    description:
      "The `extensions/subagent/config.json` of pi-subagents, in the agent folder. One bad value costs the whole file. The host has further keys, which this schema lets pass.",
    examples: [{ defaultSubagentContext: "fresh", globalConcurrencyLimit: 4 }],
  },
);
