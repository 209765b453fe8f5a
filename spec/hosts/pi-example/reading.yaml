locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
dialect: role-pi-example
parser: { syntax: yaml, lists: string-or-array, emptyTools: unlimited }
refuses: { silentWhenIncomplete: true }
scan: { order: listing, projectMarkers: [.pi/agents], unreadable: silent }
invalidRole: stops
toolRules: { passedToPi: true, takesPatterns: true }
