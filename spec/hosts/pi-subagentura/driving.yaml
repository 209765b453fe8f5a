version: 1
name: pi-subagentura
newest: 4.3.0
evidence: read
profiles: [artifacts, delivery]
# It has no role files.
locations: []
registers:
  tools:
    [
      subagent_with_context,
      subagent_isolated,
      subagent_interactive,
      get_subagent_status,
      get_subagent_result,
      cancel_subagent,
      read_subagent_artifact,
      list_subagent_artifacts,
      workflow,
    ]
files:
  state: "{cwd}/.pi/subagentura-state.json"
