version: 2
name: pi-subagents
repository: nicobailon/pi-subagents
newest: 0.88.1
evidence: measured
measuredOn: [0.88.1]
profiles: [catalog]
signature:
  subagent: [agent, task, action, async]
  bg_wait: []
registers:
  tools: [subagent, contact_supervisor, subagent_launch, bg_wait, subagents_enable, subagent_supervisor]
  skills: [council-mode, pi-subagents]
settingsKeys: [subagents]
list:
  tool: subagent
  arguments: { action: list, options: { capabilities: true } }
  roles:
    at: /details/agentCapabilities/agents
    fields: { name: /name, description: /description, source: /source, tools: /tools/names }
  diagnostics:
    - at: /text
      after: "Invalid agent definitions:"
      pattern: '^- (?<message>(?<role>.+?) \((?:user|project|package)\): .*)$'
  sources: { package: pack }
  unlimited: { at: /tools/ambient, equals: true }
launch:
  tool: subagent
  arguments: { agent: "{role}", task: "{task}", async: false }
  controlTools: [contact_supervisor]
