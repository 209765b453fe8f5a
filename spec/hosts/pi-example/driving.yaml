# examples/extensions/subagent in Pi's own package. Its versions are Pi's.
version: 2
name: pi-example
package: "@earendil-works/pi-coding-agent/examples/extensions/subagent"
repository: earendil-works/pi
newest: 1.11.0
evidence: measured
measuredOn: [1.0.3, 1.10.0, 1.11.0]
profiles: [catalog]
signature:
  subagent: [agent, task, tasks, chain, agentScope]
registers:
  tools: [subagent]
list:
  # It has no list action, but its usage error names the roles.
  tool: subagent
  arguments: { agentScope: both }
  errorIsAnswer: true
  roles:
    at: /text
    after: "Available agents:"
    pattern: '(?:^|,) (?<name>.+?) \((?<source>user|project)\)'
launch:
  tool: subagent
  arguments: { agent: "{role}", task: "{task}" }
  projectArguments: { agentScope: both }
