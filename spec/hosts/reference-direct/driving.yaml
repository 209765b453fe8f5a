version: 1
name: reference:direct
package: pi-rolecall-direct-host
newest: 0.1.0
evidence: measured
measuredOn: [0.1.0]
profiles: [catalog, strict-roles, direct-tasks]
registers:
  tools: [delegate_task]
  commands: [subagent]
  skills: [direct-tasks]
locations:
  - { layer: user, path: "{agentDir}/config/pi-subagent" }
write:
  toolsForm: yaml-list
  extraLines: ["extensions: []", "skills: []"]
list:
  command: /subagent roles
  roles:
    at: /notices
    pattern: '^(?<name>.+?) · (?<source>built-in|user override|user) · .*\n  tools: (?<tools>.*?) · .*\n  (?<description>.*)$'
  diagnostics:
    - { at: /notices, after: Invalid Role files, pattern: "^- (?<message>.*)$" }
  sources: { built-in: builtin, user override: user }
  noTools: [none]
launch:
  tool: delegate_task
  arguments: { mode: direct, role: "{role}", name: Check, task: "{task}", access: read }
  result: message
tasks:
  tool: delegate_task
  resultType: subagent-direct-result
  outcomeAt: /details/outcome
  entriesAt: /details/entries
  catalog:
    command: /subagent roles
    role: '^(?<name>.+?) · (?<source>built-in|user override|user) · (?:default route|(?<modelClass>\w+)) → (?:route error: .*|(?<model>\S+) · .*)\n  tools: (?<tools>.*?) · extensions: (?<extensions>.*?) · skills: (?<skills>.*?) · mcps: (?<mcps>.*)\n  (?<description>.*)$'
    emptyList: none
    errorsAfter: Invalid Role files
    error: ^- (.*)$
    unavailable: "Role catalog unavailable: "
  menu:
    command: /subagent
    stop: ["^Stop this worker · {reference} "]
    cancel: ["^Close/cancel-and-release ALL owned workers in this workflow · {reference}$"]
    inspect: ["^Inspect status and recovery$"]
  routes:
    file: "{agentDir}/rolecall-direct/settings.json"
    content: { version: 1 }
    modelAt: /routes/{class}/model
