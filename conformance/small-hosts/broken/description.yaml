# What discovery finds on these hosts. Giving it saves each test those launches.
locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
refresh: none
write: { toolsForm: comma, keys: { denies: "deniedTools: {value}" } }
launch: { result: tool }
