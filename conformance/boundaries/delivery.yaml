version: 1
needs: [delivery/one-entry-per-completion/one-completion]
subjects:
  - name: spawn
    schema: spawn-request
    valid: { task: Job A, completionPolicy: group, completionGroupId: review }
    # The step supplies the task, and a host may take more parameters than the profile knows.
    except: [task, surplus]
    templates:
      - for: invalid
        keys: [completionPolicy, completionGroupId]
        requirement: delivery/group-rules
        scenario:
          when: [{ spawnSubagent: { arguments: $changed } }]
          then: { deliveryProblem: invalid-request }
      - for: valid
        keys: [completionGroupId]
        rules: [limit]
        requirement: delivery/group-rules
        scenario:
          when: [{ spawnSubagent: { arguments: $changed } }, endSubagentTurn, deliver]
          then: { completionEntries: [{ policy: group, groupId: $value }] }

  - name: intent
    schema: delivery-intent
    valid:
      deliveryId: d1
      subagentId: a1
      turnId: u1
      eventId: e1
      status: done
      artifactDir: /a1
      state: queued
      completionPolicy: each
    templates:
      - for: invalid
        keys: [deliveryId, subagentId, turnId, eventId, status, artifactDir, state, completionPolicy]
        requirement: delivery/unsupported-intents-refused
        scenario:
          given:
            artifacts: [{ queued: [u1], rows: [{ completed: u1 }] }]
            stateFile: { fault: { intent.$path: $value } }
          when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
          then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - name: entry
    schema: paneless-entry
    valid: { id: a1, artifactDir: /a1, sessionFile: /a1/child.jsonl, lifecycle: {} }
    templates:
      - for: invalid
        keys: [id, artifactDir, sessionFile]
        requirement: delivery/damaged-state-refused
        scenario:
          given:
            artifacts: [{ entry: {}, rows: [{ completed: u1 }] }]
            stateFile: { fault: { entry.$path: $value } }
          when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
          then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }
      - for: valid
        keys: [lifecycle]
        rules: [enum, limit]
        requirement: delivery/state-v2-read
        scenario:
          only: adapter
          given: { artifacts: [{ entry: { $path: $value } }] }
          when: [loadState]
          then: { loadedEntry: { lifecycle: { $key: $value } }, stateUntouched: true }
