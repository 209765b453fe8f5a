locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.agents/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
