locations:
  - { layer: user, path: "{agentDir}/agents", primary: true }
  - { layer: user, path: "{home}/.agents" }
  - { layer: project, path: "{cwd}/.agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
builtinRoles:
  - { name: claude-code }
  - { name: claude-code-writer }
  - { name: codex-exec }
  - { name: codex-exec-writer }
  - { name: cursor-agent }
  - { name: cursor-agent-writer }
  - { name: delegate, tools: [read, grep, find, ls, bash, edit, write, contact_supervisor] }
  - name: evidence-auditor
    tools: [read, web_search, fetch_content, get_search_content, source_check]
    thinking: high
  - name: oracle
    tools: [read, grep, find, ls, bash]
    thinking: high
    aliases: [advisor]
  - name: researcher
    tools: [read, write, web_search, fetch_content, get_search_content, source_check]
    thinking: medium
  - name: reviewer
    tools: [read, grep, find, ls, watchdog_diff, contact_supervisor]
    thinking: high
  - name: scout
    tools: [read, grep, find, ls, bash, write, contact_supervisor]
    thinking: low
  - name: worker
    tools: [read, grep, find, ls, bash, edit, write, contact_supervisor]
    thinking: high
    aliases: [developer, coder, implementer, develop]
dialect: role-pi-subagents
parser: { syntax: indented-lines, lists: commas-or-dashes, emptyTools: none, namePrefixKey: package }
refuses:
  silentWhenIncomplete: true
  validatedKeys:
    [
      advertise,
      async,
      fast,
      allowNestedSubagents,
      timeoutMs,
      toolTimeoutMs,
      outputMode,
      acceptanceRole,
      machine,
      launcher,
    ]
  retiredKeys:
    fallbackModels: Remove it, and name one model with the model key.
  runnerProfile: true
toolRules:
  selectorPrefixes: ["mcp:"]
  childTools: [watchdog_diff]
  denyKey: excludeTools
scan:
  order: locale
  recursive: true
  skipFolders: [.git, node_modules, .pi, sync-backups]
  skipFoldersWith: [.git, .pi, .agents]
  skipPaths: [.agents/skills]
  skipSuffixes: [.chain.md]
  projectMarkers: [.pi, .agents]
  homeIsNoProject: true
  unreadable: silent
packs:
  manifestKeys: [pi-subagents.agents, pi.subagents.agents]
  replacesBuiltins: true
  duplicates: first-wins
launchCall:
  types:
    agent: [string]
    task: [string]
    workflow: [boolean, string]
    args: [object]
    async: [boolean]
    model: [string]
    cwd: [string]
    worktree: [boolean]
    output: [string, boolean]
    action: [string]
    id: [string]
    message: [string]
    options: [object]
  retired:
    tasks: &script Show a workflow script. The host takes "tasks" and "chain" only where its user has turned scripts off.
    chain: *script
    parallel: *script
    concurrency: *script
    chainDir: *script
    workflowScript: &workflow Name the script's file under "workflow".
    workflowScriptPath: *workflow
# From the changelog. Nothing else of an older release is modelled.
releases:
  - range: <0.70.1
    evidence: read
    dialect: role-pi-subagents-older
  - range: <0.68.0
    evidence: read
    refuses: { silentWhenIncomplete: true }
