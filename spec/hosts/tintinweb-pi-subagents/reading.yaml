locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.agents/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
builtinRoles:
  - { name: general-purpose }
  - { name: Explore, tools: [read, bash, grep, find, ls] }
  - { name: Plan, tools: [read, bash, grep, find, ls] }
dialect: role-tintinweb
parser:
  syntax: yaml
  lists: stringified
  emptyTools: none
  trimsName: true
  hiddenBy: { key: enabled, value: false }
refuses: { nameMustNotHold: ":" }
toolRules:
  wildcardTools: [read, bash, edit, write, grep, find, ls]
  understandsNone: true
  selectorPrefixes: ["ext:"]
  denyKey: disallowed_tools
scan: { order: listing, unreadable: reported }
launchCall:
  required: [prompt, description, subagent_type]
  types:
    prompt: [string]
    description: [string]
    name: [string]
    subagent_type: [string]
    model: [string]
    thinking: [string]
    max_turns: [number]
    run_in_background: [boolean]
    resume: [string]
    isolated: [boolean]
    inherit_context: [boolean]
