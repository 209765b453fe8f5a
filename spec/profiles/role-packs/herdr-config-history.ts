/** When pi-herdr-agents began and ceased to read parts of its config. Where a range is all that is known, its start. */
export const herdrConfigHistory = {
  since: {
    roles: "1.5.0",
    panes: "1.5.0",
    "panes.maxPerTab": "1.7.0",
    persistent: "1.6.0",
    supervision: "1.6.0",
    "models.tasks": "2.0.0",
    "models.tasksMeta": "2.0.0",
    "models.tasksThinking": "3.10.0",
    spawning: "3.0.0",
    herdr: "3.0.0",
    sidebar: "3.0.0",
    guidelines: "3.0.0",
    outcomeLedger: "3.0.0",
  } as Record<string, string>,
  ignoredFrom: { "roles.bundled": "3.0.0" } as Record<string, string>,
  groupedPanesSince: "1.7.0",
  taskPrefixRefusedSince: "2.0.0",
};
