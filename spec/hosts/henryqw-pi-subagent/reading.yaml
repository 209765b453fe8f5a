locations:
  - { layer: user, path: "{agentDir}/config/pi-subagent" }
