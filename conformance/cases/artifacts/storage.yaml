version: 1
needs: [artifacts/v2-rows-returned/one-whole-turn]
cases:
  - id: artifacts/v2-rows-returned/space-before-a-row
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - files:
            - path: events.ndjson
              text: |2
                  {"version":2,"eventId":"e1","turnId":"u1","ts":1,"type":"turn_started"}
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }] } }

  - id: artifacts/whole-lines-only/rows-after-a-very-long-line
    requirement: artifacts/whole-lines-only
    given:
      {
        artifacts: [{ rows: [{ started: u1, padTo: 1000 }, { tool: u1, padTo: 300000 }, { completed: u1 }] }],
      }
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e2 }, { eventId: e3 }] } }

  - id: artifacts/whole-lines-only/offsets-after-a-very-long-line
    requirement: artifacts/whole-lines-only
    only: adapter
    given: { artifacts: [{ rows: [{ tool: u1, padTo: 300000 }, { stray: 漢 }, { stray: 字 }] }] }
    when:
      - readEvents
    then:
      anyOf:
        - eventBatch: { events: 1, skipped: [], cursorAfterRow: 1 }
        - eventBatch:
            events: 1
            skipped: [{ code: artifact_malformed, row: 2 }, { code: artifact_malformed, row: 3 }]
            cursorAfterRow: 3

  - id: artifacts/invalid-rows-skipped/offsets-in-an-ascii-log
    requirement: artifacts/invalid-rows-skipped
    only: adapter
    given: { artifacts: [{ rows: [{ started: u1 }, { stray: noise }] }] }
    when: [readEvents]
    then: { eventBatch: { events: 1, skipped: [{ code: artifact_malformed, row: 2 }] } }

  - id: artifacts/turns-published/log-has-nothing-but-rows
    requirement: artifacts/turns-published
    only: adapter
    given: { artifacts: [{}] }
    when:
      - writeArtifact: [{ start: u1 }, { stage: Found it. }, { complete: u1 }]
      - readEvents
    then: { eventBatch: { events: 2, skipped: [] } }

  - id: artifacts/late-calls-harmless/start-repeated
    requirement: artifacts/late-calls-harmless
    only: adapter
    given: { artifacts: [{}] }
    when:
      - writeArtifact: [{ start: u1 }, { stage: Found it. }, { start: u1 }, { complete: u1 }]
    then: { loggedRows: [{ type: turn_started }, { text: Found it. }] }

  - id: artifacts/late-calls-harmless/start-of-a-completed-turn
    requirement: artifacts/late-calls-harmless
    only: adapter
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1 }, { started: u2 }]
          files: [{ path: output.md, text: a draft }]
    when: [{ writeArtifact: [{ start: u1 }] }]
    then: { loggedRows: [], filesUntouched: true }

  - id: artifacts/late-calls-harmless/completion-after-the-next-start
    requirement: artifacts/late-calls-harmless
    only: adapter
    given:
      artifacts:
        - rows: [{ started: u1 }, { started: u2 }]
          files: [{ path: output.md, text: a draft of turn two }]
    when: [{ writeArtifact: [{ complete: u1 }] }, { readArtifact: { turnId: u1 } }]
    then: { artifact: { status: done }, artifactText: { lacks: [a draft of turn two] } }

  - id: artifacts/late-calls-harmless/exit-repeated
    requirement: artifacts/late-calls-harmless
    only: adapter
    given: { artifacts: [{ rows: [{ started: u1 }] }] }
    when: [{ writeArtifact: [{ exit: 1 }, { exit: 1 }] }]
    then: { loggedRows: [{ type: completion }, { type: process_exited }] }

  - id: artifacts/completion-locked/held-by-another-writer
    requirement: artifacts/completion-locked
    only: adapter
    given: { artifacts: [{ files: [{ path: .completion-bb82030dbc2bcaba32a90bf2.lock, as: folder }] }] }
    when: [{ writeArtifact: [{ complete: u1 }] }]
    then: { loggedRows: [], filesUntouched: true }

  - id: artifacts/completion-locked/left-a-minute-ago
    requirement: artifacts/completion-locked
    only: adapter
    given:
      {
        artifacts:
          [{ files: [{ path: .completion-bb82030dbc2bcaba32a90bf2.lock, as: folder, ageSeconds: 60 }] }],
      }
    when: [{ writeArtifact: [{ complete: u1 }] }]
    then: { loggedRows: [{ type: completion }], noLitter: true }

  - id: artifacts/completion-durable/snapshot-before-its-row
    requirement: artifacts/completion-durable
    only: adapter
    given: { artifacts: [{}] }
    when:
      - watchDisk
      - writeArtifact: [{ start: u1 }, { stage: Found it. }, { complete: u1 }]
    then: { disk: { survivesPowerCut: [outputs, events.ndjson] } }

  - id: artifacts/completion-durable/first-row-of-a-log
    requirement: artifacts/completion-durable
    only: adapter
    given: { artifacts: [{}] }
    when:
      - watchDisk
      - writeArtifact: [{ complete: u1 }]
    then: { disk: { survivesPowerCut: [events.ndjson] } }

  - id: artifacts/completion-durable/folder-that-fails-to-sync
    requirement: artifacts/completion-durable
    only: adapter
    given: { artifacts: [{ rows: [{ started: u1 }] }] }
    when:
      - watchDisk: { failing: { call: sync-folder, code: EIO } }
      - writeArtifact: [{ complete: u1 }]
    then: { explained: { problem: [EIO|sync] } }

  - id: artifacts/any-file-system/short-reads
    requirement: artifacts/any-file-system
    only: adapter
    given: { artifacts: [{ rows: [{ started: u1 }, { completed: u1 }] }] }
    when:
      - watchDisk: { readsAtMost: 7 }
      - readArtifact
    then: { artifact: { events: 2, output: answer a u1 } }

  - id: artifacts/any-file-system/no-hard-links
    requirement: artifacts/any-file-system
    only: adapter
    given: { artifacts: [{}] }
    when:
      - watchDisk: { failing: { call: link, code: EPERM } }
      - writeArtifact: [{ start: u1 }, { stage: EPERM }, { complete: u1 }]
      - watchDisk: { failing: { call: link, code: ENOTSUP } }
      - writeArtifact: [{ start: u2 }, { stage: ENOTSUP }, { complete: u2 }]
      - watchDisk: { failing: { call: link, code: ENOSYS } }
      - writeArtifact: [{ start: u3 }, { stage: ENOSYS }, { complete: u3 }]
    then:
      {
        deliveryProblem: none,
        loggedRows: [{}, { text: EPERM }, {}, { text: ENOTSUP }, {}, { text: ENOSYS }],
      }

  - id: artifacts/any-file-system/held-lock-with-no-hard-links
    requirement: artifacts/any-file-system
    only: adapter
    given: { artifacts: [{ files: [{ path: .completion-bb82030dbc2bcaba32a90bf2.lock, as: folder }] }] }
    when:
      - watchDisk: { failing: { call: link, code: EPERM } }
      - writeArtifact: [{ complete: u1 }]
    then: { loggedRows: [], filesUntouched: true }

  - id: artifacts/any-file-system/folders-cannot-be-synced
    requirement: artifacts/any-file-system
    only: adapter
    given: { artifacts: [{}] }
    when:
      - watchDisk: { failing: { call: sync-folder, code: EINVAL } }
      - writeArtifact: [{ start: u1 }, { stage: EINVAL }, { complete: u1 }]
      - watchDisk: { failing: { call: sync-folder, code: ENOTSUP } }
      - writeArtifact: [{ start: u2 }, { stage: ENOTSUP }, { complete: u2 }]
    then: { deliveryProblem: none, loggedRows: [{}, { text: EINVAL }, {}, { text: ENOTSUP }] }

  - id: artifacts/nothing-left-behind/turn-and-a-reading
    requirement: artifacts/nothing-left-behind
    only: adapter
    given: { artifacts: [{}] }
    when:
      - watchDisk
      - writeArtifact: [{ start: u1 }, { stage: Found it. }, { complete: u1 }]
      - readArtifact
    then: { artifact: { output: Found it. }, disk: { allClosed: true }, noLitter: true }

  - id: artifacts/nothing-left-behind/full-disk
    requirement: artifacts/nothing-left-behind
    only: adapter
    given: { artifacts: [{ rows: [{ started: u1 }] }] }
    when:
      - watchDisk: { failing: { call: write, code: ENOSPC } }
      - writeArtifact: [{ complete: u1 }]
    then: { deliveryProblem: any, disk: { allClosed: true }, noLitter: true }

  - id: artifacts/any-file-system/log-that-fails-to-close
    requirement: artifacts/any-file-system
    only: adapter
    given: { artifacts: [{ rows: [{ started: u1 }] }] }
    when:
      - watchDisk: { failing: { call: close, code: EIO, path: events.ndjson } }
      - readEvents
    then:
      anyOf:
        - eventBatch: { events: 1, cursorAfterRow: 1 }
        - eventBatch: { events: 0, cursorAfterRow: 0 }
