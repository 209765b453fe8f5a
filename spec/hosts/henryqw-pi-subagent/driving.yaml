version: 1
name: "@henryqw/pi-subagent"
newest: 29.2.0
evidence: read
profiles: [catalog, strict-roles, direct-tasks]
registers:
  tools: [delegate_task, subagent_status, subagent_resume, subagent_stage, subagent_integrate, subagent_abort]
  commands: [subagent]
  skills: [pi-subagent]
files:
  config: "{agentDir}/config/pi-subagent/config.json"
write:
  toolsForm: yaml-list
  extraLines: ["extensions: []", "skills: []"]
# Read, never run. Delegating needs a Herdr pane, and the menu's dialogs and the routes' file are not confirmed.
tasks:
  tool: delegate_task
  resultType: subagent-direct-result
  outcomeAt: /details/outcome
config: { format: direct-config-27-later, path: &config "{agentDir}/config/pi-subagent/config.json" }
requestFormat: direct-request-27-later
releases:
  # Which release after 27.0.0 made each change is not confirmed.
  - range: <27.5.0
    evidence: read
    config: { format: direct-config, path: *config }
    requestFormat: direct-request
  - range: <27.0.0
    evidence: read
    config: { format: direct-config-26, path: *config }
    requestFormat: direct-request-26
