version: 2
name: pi-subagentura
repository: lmn451/pi-subagentura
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
      prune_subagent_jobs,
      get_interactive_subagent_status,
      cancel_interactive_subagent,
      send_interactive_subagent_message,
      read_subagent_artifact,
      list_subagent_artifacts,
      cleanup_subagent_artifacts,
      workflow,
      save_workflow,
      list_workflows,
      delete_workflow,
      get_workflow_status,
      get_workflow_result,
      cancel_workflow,
      list_available_models,
      get_current_pane_activity,
      list_orchestrator_agents,
      update_orchestrator_agent_description,
    ]
files:
  state: "{cwd}/.pi/subagentura-state.json"
# Telemetry is on by default, and writes to the state file.
env: { PI_SUBAGENTURA_TELEMETRY: "0" }
# Read, never run.
artifacts:
  root: "{agentDir}/sessions/subagentura/artifacts"
  receiptLedger: "{sessionDir}/.pi/subagentura-completion-consumed-{sessionHash}.ndjson"
  # It drops the entry of a pane that it knows to be dead, and keeps one whose multiplexer does not answer.
  entryKeys: { paneId: "w1:p1", mux: herdr, muxSession: /dev/null/herdr.sock }
  pollIntervalMs: 5000
  pollMs: 5500
  multiplexer: tmux
  childWritesOutput: true
  readTool: read_subagent_artifact
  spawnTool: subagent_interactive
  idAt: /details/id
  folderAt: /details/artifactDir
  messageTool: send_interactive_subagent_message
  cancelTool: cancel_interactive_subagent
  cancelArguments: { jobId: "{id}" }
  causes:
    unreadable: "state file .*: unreadable"
    oversized: "state file .*: oversized"
    malformed: "state file .*: malformed"
    unsupported: "state file .*: unsupported"
    state-full: state file exceeds \d+
    lock-timeout: timed out acquiring interactive state lock
    queue-overflow: Coordinated delivery queue exceeded
    receipt-not-saved: Could not persist the result consumption receipt
    removed-parameter: notifyOnComplete|triggerTurnOnComplete
    invalid-request: completionGroupId|Invalid completion groupId
    group-sealed: is already sealed
    group-full: group .* is full
    too-many-groups: Too many completion groups
releases:
  # 4.0.0 removed protocol v1. Readings are observable from 4.1.0, which added `structuredContent`.
  - range: <4.0.0
    evidence: read
    profiles: []
