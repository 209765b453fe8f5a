version: 1
needs: [delivery/one-entry-per-completion/one-completion]
cases:
  - id: delivery/state-v2-read/group-id-of-an-each-entry-is-dropped
    requirement: delivery/state-v2-read
    only: adapter
    given: { artifacts: [{ entry: { completionGroupId: forgotten } }] }
    when: [loadState]
    then: { loadedEntry: { completionPolicy: each, completionGroupId: null } }

  - id: delivery/intents-replayed/long-message-is-cut
    requirement: delivery/intents-replayed
    only: adapter
    given:
      artifacts: [{ queued: [u1], rows: [{ completed: u1 }] }]
      stateFile: { set: { intent.message: "{501*m}" } }
    when: [loadState]
    then: { loadedEntry: { pendingDeliveries: [{ message: "{500*m}" }] } }

  - id: delivery/damaged-state-refused/entry-is-no-object
    requirement: delivery/damaged-state-refused
    given:
      artifacts: [{ entry: {}, rows: [{ completed: u1 }] }]
      stateFile: { fault: { states.0123456789abcdef: gone } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/one-entry-too-many
    requirement: delivery/damaged-state-refused
    given:
      artifacts: [{ entry: {}, rows: [{ completed: u1 }] }]
      stateFile: { fillTo: 513 }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/unsupported-intents-refused/queue-is-no-list
    requirement: delivery/unsupported-intents-refused
    given:
      artifacts: [{ entry: {}, rows: [{ completed: u1 }] }]
      stateFile: { fault: { entry.pendingDeliveries: { first: queued } } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/unsupported-intents-refused/intent-is-no-object
    requirement: delivery/unsupported-intents-refused
    given:
      artifacts: [{ entry: {}, rows: [{ completed: u1 }] }]
      stateFile: { fault: { entry.pendingDeliveries: [queued] } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/overflow-replayable/queued-intent-keeps-its-completion
    requirement: delivery/overflow-replayable
    only: adapter
    given:
      artifacts:
        - entry: {}
          rows:
            - { completed: u1, set: { outcome: error, errorMessage: "{501*m}" } }
            - { completed: u1 }
            - { completed: u2, set: { message: Half done } }
    when: [{ breakSession: appends-fail }, deliver]
    then:
      savedEntry:
        pendingDeliveries:
          - {
              deliveryId: "{delivery a u1}",
              eventId: e1,
              status: error,
              message: "{500*m}",
              completedAt: 1010,
            }
          - { turnId: u2, state: queued, message: Half done, output: { bytes: 11 } }

  - id: delivery/one-entry-per-completion/unreadable-log-holds-up-no-other
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - { entry: {}, files: [{ path: events.ndjson, as: folder }] }
        - { name: b, entry: {}, rows: [{ completed: u1 }] }
    when: [{ parent: reload }, deliver]
    then: { announced: [b/u1] }

  - id: delivery/manifests-bounded/record-says-how-to-fetch-its-turn
    requirement: delivery/manifests-bounded
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when: [{ parent: reload }, deliver]
    then: { manifests: [{ holds: 'read_subagent_artifact(id: "{id a}", turnId: "u1")' }] }

  - id: delivery/each-announced/not-again-after-a-reload
    requirement: delivery/each-announced
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when:
      [
        { parent: reload },
        deliver,
        { parent: reload },
        { appendRows: { rows: [{ completed: u2 }] } },
        deliver,
      ]
    then: { announced: [a/u1, a/u2] }
