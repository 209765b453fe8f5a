version: 2
name: "@tintinweb/pi-subagents"
repository: tintinweb/pi-subagents
newest: 0.19.0
evidence: measured
measuredOn: [0.19.0]
profiles: [catalog]
signature:
  Agent: [prompt, description, subagent_type]
  get_subagent_result: []
  steer_subagent: []
registers:
  tools: [Agent, SubagentWorkflow, get_subagent_result, steer_subagent]
  commands: [agents]
list:
  # It has no list tool. It writes the roles into this tool's description when a session starts.
  definition: Agent
  refresh: new-session
  roles:
    at: /description
    pattern: '^- (?<name>[^:\n]+): (?<description>.*(?:\n(?!- ).*)*?) \(Tools: (?<tools>.*)\)$'
  diagnostics:
    - at: /notices
      pattern: '^\[pi-subagents\] (?<message>.*)$'
  unlimited: { equals: "*" }
  noTools: [none, "no built-ins, extension tools only"]
launch:
  tool: Agent
  arguments: { subagent_type: "{role}", prompt: "{task}", description: Check, run_in_background: false }
