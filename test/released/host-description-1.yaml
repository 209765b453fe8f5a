version: 1
name: reference:role-packs
package: pi-rolecall-role-packs-host
newest: 0.1.0
evidence: measured
measuredOn: [0.1.0]
profiles: [catalog, role-packs]
registers:
  tools: [subagent, subagents_list]
  commands: [subagent]
locations:
  - { layer: user, path: "{agentDir}/agents" }
  - { layer: project, path: "{cwd}/.pi/agents" }
list:
  tool: subagents_list
  roles:
    at: /details/roles
    fields:
      {
        name: /name,
        description: /description,
        source: /source,
        path: /path,
        tools: /tools,
        pack: /pack,
        packVersion: /packVersion,
        prompt: /prompt,
      }
  diagnostics:
    - at: /details/diagnostics
      fields: { message: /message, code: /code, file: /file, role: /role, pack: /pack }
launch:
  tool: subagent
  arguments: { agent: "{role}", task: "{task}" }
  childEnv: { PI_SUBAGENT_ID: check, PI_SUBAGENT_AGENT: check }
