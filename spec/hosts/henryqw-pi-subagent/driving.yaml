version: 2
name: "@henryqw/pi-subagent"
repository: [HenryQW/pi-harness, HenryQW/pi-packages]
newest: 29.2.0
retired: true
# Only 2.5.1 and 2.9.2 were run. The rest is from the source of 27.0.0 and 29.2.0.
evidence: read
# From 27.5.0 a bad config only warns, so that line does not claim `strict-roles`.
profiles: [catalog, delegation, direct-tasks]
registers:
  tools:
    [
      delegate_task,
      subagent_status,
      subagent_resume,
      subagent_stage,
      subagent_integrate,
      subagent_abort,
      subagent_workspace,
    ]
  commands: [subagent]
  skills: [pi-subagent]
files:
  config: &config "{agentDir}/config/pi-subagent/config.json"
write:
  toolsForm: yaml-list
  extraLines: ["extensions: []", "skills: []"]
# Without its routes, every delegation fails.
plant:
  "{agentDir}/config/pi-task-models/config.json": &routes
    profiles:
      fast: &route { primary: { model: rolecall/scripted, thinkingLevel: "off" } }
      balanced: *route
      frontier: *route
      fav: *route
launch:
  tool: delegate_task
  arguments: { mode: direct, role: "{role}", name: Check, task: "{task}", access: read }
  result: message
  standIn: herdr
# Some release after 27.0.0 changed the listing to Markdown, which has not been read.
tasks:
  tool: delegate_task
  resultType: subagent-direct-result
  outcomeAt: /details/outcome
  entriesAt: /details/entries
  needsPrograms: [lsof]
  menu: &menu
    command: /subagent
    stop: [&workflowRow "^Direct · {workflow}[ .]", "^Stop this worker: {reference} "]
    cancel: [*workflowRow, ^Close/cancel-and-release ALL]
  routes: &routesRecipe
    file: "{agentDir}/config/pi-task-models/config.json"
    content: *routes
    modelAt: /profiles/{class}/primary/model
config: { format: direct-config-27-later, path: *config }
requestFormat: direct-request-27-later
releases:
  - range: <29.0.0
    evidence: read
    registers:
      tools:
        [delegate_task, subagent_status, subagent_resume, subagent_stage, subagent_integrate, subagent_abort]
      commands: [subagent]
      skills: [pi-subagent]
  # Which release after 27.0.0 made each change is not confirmed.
  - range: <27.5.0
    evidence: read
    config: { format: direct-config, path: *config }
    requestFormat: direct-request
  - range: ">=27.0.0 <27.5.0"
    evidence: read
    profiles: [catalog, delegation, strict-roles, direct-tasks]
    list:
      command: /subagent roles
      roles:
        at: /notices
        pattern: '^(?<name>.+?) · (?<source>built-in|user override|user) · .*\n  tools: (?<tools>.*?) · '
      diagnostics:
        - { at: /notices, after: Invalid Role files, pattern: "^- (?<message>.*)$" }
      sources: { built-in: builtin, user override: user }
      noTools: [none]
    tasks:
      tool: delegate_task
      resultType: subagent-direct-result
      outcomeAt: /details/outcome
      entriesAt: /details/entries
      needsPrograms: [lsof]
      menu: *menu
      routes: *routesRecipe
      catalog:
        command: /subagent roles
        role: '^(?<name>.+?) · (?<source>built-in|user override|user) · (?:default route|(?<modelClass>\w+)) → (?:route error: .*|(?<model>\S+) · .*)\n  tools: (?<tools>.*?) · extensions: (?<extensions>.*?) · skills: (?<skills>.*?) · mcps: (?<mcps>.*)$'
        emptyList: none
        errorsAfter: Invalid Role files
        error: '^- (.*(?:\n(?!- ).*)*)'
        unavailable: "Role catalog unavailable: "
  - range: <27.0.0
    evidence: read
    profiles: [catalog, delegation]
    config: { format: direct-config-26, path: *config }
    requestFormat: direct-request-26
    launch:
      tool: delegate_task
      arguments: { mode: direct, role: "{role}", name: Check, task: "{task}" }
      result: message
      standIn: herdr
  - range: <3.0.0
    evidence: measured
    registers: { tools: [delegate_task] }
    plant:
      "{agentDir}/config/pi-task-models.json": *routes
    launch:
      tool: delegate_task
      arguments: { role: "{role}", task: "{task}" }
