builtinRoles:
  - { name: implementer, tools: [read, bash, edit, write, grep, find, ls] }
  - { name: reviewer, tools: [read, grep, find, ls, git_read] }
  - { name: scout, tools: [read, grep, find, ls] }
dialect: role-henryqw-27
parser: { syntax: yaml, lists: array, emptyTools: none, trimsName: true }
refuses:
  needsPrompt: true
  validatedKeys: [name, description, modelClass, tools, extensions, skills, mcps]
toolRules:
  childTools: [git_read]
scan: { order: locale, unreadable: reported }
invalidRole: removes-name
duplicateRoles: unavailable
config: { format: direct-config, path: "{agentDir}/config/pi-subagent/config.json" }
requestFormat: direct-request
