locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
dialect: role-pi-herdr-agents-3
parser:
  syntax: first-line
  lists: commas
  emptyTools: unlimited
  otherFlagsAreFalse: true
  anyCaseKeys: [disable-model-invocation]
  hiddenBy: { key: disable-model-invocation, value: true }
refuses:
  silentWhenIncomplete: true
  needsFrontmatter: true
  retiredKeys:
    cli: Remove cli and cli-model, and choose a Pi model with the model key.
exactKeys: [tools, deny-tools, spawning, self-spawn, persistent]
toolRules:
  takesPatterns: true
  childTools: [caller_ping, subagent_done]
  denyKey: deny-tools
  deniesHostToolsOnly: true
scan: { order: locale, unreadable: stops }
invalidRole: removes-name
packs: { strictIdentity: true, replacesBuiltins: false, duplicates: unavailable }
releases:
  # Which 3.x release added self-spawn is not known, so all of them are taken to have it.
  - range: <3.0.0
    evidence: read
    dialect: role-pi-herdr-agents-2
    exactKeys: [tools, deny-tools, spawning, persistent]
    builtinRoles:
      - { name: adversarial-reviewer, tools: [read, bash, subagent] }
      - { name: planner }
      - { name: poteto, tools: [read, bash, edit, write, subagent] }
      - { name: reviewer, tools: [read, bash] }
      - { name: scout, tools: [read, bash] }
      - { name: visual-tester, tools: [bash, read, write] }
      - { name: worker, tools: [read, bash, write, edit] }
  - range: <1.6.0
    evidence: read
    dialect: role-pi-herdr-agents-1
    exactKeys: [tools, deny-tools, spawning]
  - range: <1.5.1
    evidence: read
    exactKeys: []
  - range: <1.4.0
    evidence: measured
