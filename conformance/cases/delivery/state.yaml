version: 1
needs: [delivery/one-entry-per-completion/one-completion]
cases:
  - id: delivery/state-v2-read/unknown-keys
    requirement: delivery/state-v2-read
    given:
      artifacts:
        - entry: { favouriteColour: green }
          rows: [{ completed: u1 }]
      stateFile: { set: { comment: written by a later release } }
    when: [{ parent: reload }, deliver]
    then: { completionEntries: 1, savedEntry: { id: "{id a}", favouriteColour: null } }

  - id: delivery/state-v2-read/invalid-cursor-reads-from-the-start
    requirement: delivery/state-v2-read
    given:
      artifacts:
        - entry: { eventByteCursor: -5 }
          rows: [{ completed: u1 }]
    when: [{ parent: reload }, deliver]
    then: { completionEntries: 1 }

  - id: delivery/state-v2-read/cursor-is-honoured
    requirement: delivery/state-v2-read
    given:
      artifacts:
        - entry: { eventByteCursor: 400 }
          rows: [{ completed: u1, set: { output: null }, padTo: 399 }, { completed: u2 }]
    when: [{ parent: reload }, deliver]
    then: { completionEntries: [{ turnId: u2 }] }

  - id: delivery/state-v2-read/group-without-a-valid-id-is-each
    requirement: delivery/state-v2-read
    given:
      artifacts:
        - entry: { completionPolicy: group, completionGroupId: "-not valid" }
          rows: [{ completed: u1 }]
    when: [{ parent: reload }, deliver]
    then: { completionEntries: [{ policy: each, groupId: null }], announced: [a] }

  - id: delivery/state-v2-read/receipts-are-unique
    requirement: delivery/state-v2-read
    only: adapter
    given:
      artifacts:
        - entry: { deliveryReceipts: [one, two, two, 3] }
    when: [loadState]
    then: { loadedEntry: { deliveryReceipts: [one, two] }, stateUntouched: true }

  - id: delivery/state-v2-read/file-at-the-size-limit
    requirement: delivery/state-v2-read
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
      stateFile: { padTo: 8388608 }
    when: [{ parent: reload }, deliver]
    then: { completionEntries: 1 }

  - id: delivery/other-versions-refused/version-one
    requirement: delivery/other-versions-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { schemaVersion: 1 } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/other-versions-refused/no-version
    requirement: delivery/other-versions-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { schemaVersion: null } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/other-versions-refused/later-version
    requirement: delivery/other-versions-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { schemaVersion: 3 } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/other-versions-refused/loading-yields-nothing
    requirement: delivery/other-versions-refused
    only: adapter
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
      stateFile: { fault: { schemaVersion: 1 } }
    when: [loadState]
    then: { loadedEntry: null, stateUntouched: true }

  - id: delivery/removed-fields-refused/notify-on-complete
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.notifyOnComplete: inject } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/removed-fields-refused/presence-is-enough
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.triggerTurnOnComplete: false } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  # Release 3 wrote this on its entries under schema 2, so the version alone does not tell.
  - id: delivery/removed-fields-refused/session-cursor-of-release-three
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.sessionByteCursor: 0 } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/removed-fields-refused/auto-done-mark
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.autoDoneForTurnAt: 1900 } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/removed-fields-refused/stop-reason
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.lastStopReason: stop } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/removed-fields-refused/at-the-top-level
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { legacyCutoverOffset: 0 } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/removed-fields-refused/inside-the-lifecycle
    requirement: delivery/removed-fields-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.lifecycle.legacyTerminal: done } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/cut-json
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { damage: { text: '{"schemaVersion":2,"states":{' } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: malformed, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/json-list
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { damage: { text: "[]" } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: malformed, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/torn-character
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { damage: { hex: 7b2261223a22e6bc227d } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unreadable, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/link
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { damage: { as: link } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unreadable, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/pipe
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { damage: { as: pipe } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unreadable, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/one-byte-over-the-limit
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { damage: { text: "{8388609* }" } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: oversized, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/states-is-a-list
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { states: [] } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/id-differs-from-its-key
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile:
        { fault: { entry.id: 0123abcd, entry.artifactDir: /demo/0123abcd, entry.pendingDeliveries: [] } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/relative-folder
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.artifactDir: "artifacts/{id a}", entry.pendingDeliveries: [] } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/folder-of-another-id
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { entry.artifactDir: "{folder b}", entry.pendingDeliveries: [] } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/damaged-state-refused/bad-entry-beside-a-good-one
    requirement: delivery/damaged-state-refused
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
      stateFile: { fault: { states.0123abcd: { id: 0123abcd } } }
    when: [{ parent: reload }, deliver, { spawnSubagent: { child: c } }]
    then: { deliveryProblem: unsupported, stateUntouched: true, completionEntries: [] }

  - id: delivery/state-bounded/no-room-for-another-entry
    requirement: delivery/state-bounded
    given:
      stateFile: { fillTo: 512 }
    when: [spawnSubagent]
    then: { deliveryProblem: any, stateUntouched: true }

  - id: delivery/state-locked/dead-owner
    requirement: delivery/state-locked
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
      stateFile: { lock: dead-owner }
    when: [{ parent: reload }, deliver]
    then: { completionEntries: 1, savedEntry: { deliveryReceipts: 1 } }

  - id: delivery/state-locked/recoverer-died-too
    requirement: delivery/state-locked
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
      stateFile: { lock: dead-recovery }
    when: [{ parent: reload }, deliver]
    then: { completionEntries: 1, savedEntry: { deliveryReceipts: 1 } }

  - id: delivery/state-locked/garbled-and-old
    requirement: delivery/state-locked
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
      stateFile: { lock: garbled-old }
    when: [{ parent: reload }, deliver]
    then: { completionEntries: 1, savedEntry: { deliveryReceipts: 1 } }

  - id: delivery/state-locked/living-owner-of-an-old-lock
    requirement: delivery/state-locked
    given:
      stateFile: { lock: live-owner }
    when: [spawnSubagent]
    then: { deliveryProblem: lock-timeout, stateUntouched: true }

  - id: delivery/state-locked/garbled-and-new
    requirement: delivery/state-locked
    given:
      stateFile: { lock: garbled-new }
    when: [spawnSubagent]
    then: { deliveryProblem: lock-timeout, stateUntouched: true }
