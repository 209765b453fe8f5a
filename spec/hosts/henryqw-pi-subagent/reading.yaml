locations:
  - { layer: user, path: "{agentDir}/config/pi-subagent" }
builtinRoles:
  - { name: implementer, tools: [read, bash, edit, write, grep, find, ls] }
  - { name: reviewer, tools: [read, grep, find, ls, git_read] }
  - { name: scout, tools: [read, grep, find, ls] }
dialect: role-henryqw-27-later
parser: { syntax: yaml, lists: array, emptyTools: none, trimsName: true }
refuses:
  forbiddenExtensions: [pi-subagent, pi-mcp-adapter]
  needsPrompt: true
  validatedKeys: [name, description, modelClass, tools, extensions, skills, mcps]
  retiredKeys:
    isolation: Remove it, and ask for mode "isolated" in the request.
toolRules:
  childTools: [git_read]
  withheldTools:
    [
      delegate_task,
      ask_question,
      subagent_status,
      subagent_resume,
      subagent_stage,
      subagent_abort,
      subagent_workspace,
    ]
  needsListedTools: true
scan: { order: locale, unreadable: reported }
invalidRole: removes-name
duplicateRoles: unavailable
releases:
  - range: <27.5.0
    evidence: read
    dialect: role-henryqw-27
  - range: <27.0.0
    evidence: read
    dialect: role-henryqw-26
    scan: { order: locale, unreadable: stops }
    invalidRole: stops
    duplicateRoles: stops
  # Read in 2.5.1 and 2.9.2. Nothing between them and 26 is known, so the more lenient reading stands for it.
  - range: <26.0.0
    evidence: read
    dialect: role-henryqw-2
    parser: { syntax: yaml, lists: string-or-array, emptyTools: none, trimsName: true }
    refuses: { needsPrompt: true, validatedKeys: [name, description] }
    toolRules: { withheldTools: [delegate_task] }
  - range: <3.0.0
    evidence: read
    builtinRoles: []
