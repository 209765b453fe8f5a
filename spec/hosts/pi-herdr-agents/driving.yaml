version: 2
name: pi-herdr-agents
repository: giuseppecrj/pi-herdr-agents
newest: 3.10.0
# Only 1.3.0 was run. The top-level facts describe 3.x, from its source.
evidence: read
measuredOn: [1.3.0]
profiles: [catalog, role-packs]
signature:
  subagent: [name, task, agent, worktree]
  subagents_list: []
  subagent_interrupt: []
  subagent_resume: []
registers:
  tools:
    [
      subagent,
      subagent_interrupt,
      subagents_list,
      subagent_resume,
      subagent_send,
      subagent_stop,
      subagent_cancel,
      worktree_list,
      worktree_remove,
      subagents_write_task_models,
    ]
  commands: [subagent, worktree, subagents-init]
  skills: [pi-herdr-agents]
files:
  config: "{agentDir}/herdr-agents/config.json"
list:
  tool: subagents_list
  roles:
    at: /details/agents
    fields:
      {
        name: /name,
        description: /description,
        source: /source,
        path: /path,
        tools: /tools,
        pack: /provider,
        packVersion: /providerVersion,
        prompt: /body,
      }
  diagnostics:
    - at: /details/diagnostics
      fields: { message: /message, code: /code, file: /path, role: /agentName, pack: /provider }
  sources: { package: pack, global: user }
launch:
  tool: subagent
  arguments: { name: "Check {n}", agent: "{role}", task: "{task}" }
  result: message
  refusedAt: /details/error
  controlTools: [caller_ping, subagent_done]
  finishTool: subagent_done
  childEnv: { PI_SUBAGENT_ID: check, PI_SUBAGENT_NAME: Check, PI_SUBAGENT_AGENT: check }
  childAgentDir: .pi/agent
  standIn: herdr
releases:
  - range: <3.0.0
    evidence: read
    registers:
      tools:
        [
          subagent,
          subagent_interrupt,
          subagents_list,
          subagent_resume,
          subagent_send,
          subagent_stop,
          worktree_list,
          worktree_remove,
          subagents_write_task_models,
        ]
      commands: [subagent, worktree, plan, iterate, btw, btw-close, subagents-init]
      skills: [orchestrate]
  - range: <2.0.0
    evidence: read
    files:
      config: "{package}/config.json"
  - range: <1.4.0
    evidence: measured
    registers:
      tools: [subagent, subagent_interrupt, subagents_list, subagent_resume, herdr_workflow]
      commands: [subagent, worktree, plan, iterate, btw, btw-close]
      skills: [orchestrate]
