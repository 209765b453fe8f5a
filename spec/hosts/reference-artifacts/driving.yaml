version: 1
name: reference:artifacts
package: pi-rolecall-artifacts-host
newest: 0.1.0
evidence: measured
measuredOn: [0.1.0]
profiles: [artifacts, delivery]
registers:
  tools:
    [
      subagent_interactive,
      send_interactive_subagent_message,
      cancel_interactive_subagent,
      read_subagent_artifact,
    ]
  commands: [subagents]
locations: []
files:
  state: "{cwd}/.pi/rolecall-artifacts-state.json"
artifacts:
  root: "{agentDir}/rolecall/artifacts"
  receiptLedger: "{agentDir}/rolecall/consumed-{sessionHash}.ndjson"
  pollCommand: /subagents
  readTool: read_subagent_artifact
  spawnTool: subagent_interactive
  idAt: /details/id
  folderAt: /details/artifactDir
  messageTool: send_interactive_subagent_message
  cancelTool: cancel_interactive_subagent
  causes:
    unreadable: "state file .*: unreadable"
    oversized: "state file .*: oversized"
    malformed: "state file .*: malformed"
    unsupported: "state file .*: unsupported"
    state-full: "state file .*: state-full"
    lock-timeout: timed out acquiring
    queue-overflow: queue exceeded
    receipt-not-saved: Could not persist the result consumption receipt
    removed-parameter: was removed
    invalid-request: Invalid request
    group-sealed: is already sealed
    group-full: group .* is full
    too-many-groups: Too many completion groups
    other: The event log cannot be read
