# What rolecall found by launching. Every key is optional: see its docs/host-descriptions.md.
version: 2
name: pi-herdr-agents
newest: 1.0.0
evidence: measured
profiles:
  - catalog
  - delegation
locations:
  - layer: user
    path: "{agentDir}/agents"
  - layer: project
    path: "{cwd}/.pi/agents"
launch:
  tool: delegate
  arguments:
    agent: "{role}"
    task: "{task}"
  result: tool
write:
  template: |
    ---
    name: {name}
    description: {description}
    tools: {tools}
    ---
    {prompt}
  toolsForm: comma
refresh: none
list:
  tool: list_roles
  arguments: {}
  roles:
    at: /details/roles
    fields:
      name: /name
      tools: /tools
  approximate: true
  unlimited:
    equals: all
  noTools:
    - none
  diagnostics:
    - at: /details/problems
      fields:
        message: /reason
        file: /path
