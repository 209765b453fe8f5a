/** The nested values of a pi-subagents role, which the host validates when it loads the file. */

const readOnlyAdapters = ["claude-code", "codex-exec", "cursor-agent"];

export const runnerProfile = {
  keysByRunnerType: {
    pi: ["type"],
    "external-cli": ["type", "adapter", "command", "args", "promptDelivery", "capabilities"],
    "external-job": ["type", "provider", "options"],
  } as Record<string, string[]>,
  /** A role of one of these names must use the adapter of that name. */
  readOnlyAdapters,
  adapters: readOnlyAdapters.flatMap((adapter) => [adapter, `${adapter}-writer`]),
  adaptersWithModel: ["claude-code", "claude-code-writer"],
  modelKeys: ["model", "thinking"],
  piOnlyKeys: [
    "tools",
    "excludeTools",
    "allowNestedSubagents",
    "allowedAgents",
    "extensions",
    "subagentOnlyExtensions",
    "mutationTools",
    "maxSubagentDepth",
    "skills",
    "skill",
    "skillPath",
    "toolBudget",
    "permission",
    "permissions",
  ],
  acceptanceLevels: ["auto", "attested", "checked", "verified"],
  decisions: ["allow", "ask", "deny"],
  ungatedTools: ["bash", "bg_wait", "contact_supervisor"],
  jsonKeys: ["toolBudget", "outputSchema"],
};
