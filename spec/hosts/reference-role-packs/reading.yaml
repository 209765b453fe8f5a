dialect: role-frontmatter
parser:
  syntax: prose-yaml
  lists: plain-names
  emptyTools: none
  trimsName: true
  hiddenBy: { key: disable-model-invocation, value: true }
refuses:
  needsFrontmatter: true
  foreignLimits: true
  validatedKeys:
    [
      name,
      description,
      model,
      thinking,
      tools,
      deny-tools,
      skills,
      system-prompt,
      session-mode,
      spawning,
      auto-exit,
      interactive,
      persistent,
      cwd,
      disable-model-invocation,
    ]
  retiredKeys:
    cli: Remove it, and choose a Pi model with the model key.
toolRules: { takesPatterns: true, understandsAll: true, understandsNone: true, denyKey: deny-tools }
scan: { order: locale, unreadable: reported }
invalidRole: removes-name
duplicateRoles: unavailable
