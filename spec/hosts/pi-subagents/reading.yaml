locations:
  - { layer: user, path: "{agentDir}/agents", primary: true }
  - { layer: user, path: "{home}/.agents" }
  - { layer: project, path: "{cwd}/.agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
