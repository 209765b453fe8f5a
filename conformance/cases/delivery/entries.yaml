version: 1
needs: [delivery/one-entry-per-completion/one-completion]
cases:
  - id: delivery/one-entry-per-completion/one-completion
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: {}
          rows: [{ started: u7 }, { completed: u7 }]
    when: [{ parent: reload }, deliver]
    then:
      completionEntries:
        - {
            completionId: "{delivery a u7}",
            source: interactive,
            sourceId: "{id a}",
            turnId: u7,
            status: done,
            policy: each,
          }

  - id: delivery/one-entry-per-completion/several-completions-and-a-reload
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1, set: { ts: 9000 } }, { completed: u2, set: { ts: 10 } }]
    when:
      [
        { parent: reload },
        deliver,
        { appendRows: { rows: [{ completed: u3 }] } },
        { parent: reload },
        deliver,
      ]
    then:
      { completionEntries: [{ turnId: u1 }, { turnId: u2 }, { turnId: u3 }], announced: [a/u1, a/u2, a/u3] }

  - id: delivery/one-entry-per-completion/completion-while-pi-is-down
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
    when: [{ parent: reload }, deliver, restart, { appendRows: { rows: [{ completed: u2 }] } }, deliver]
    then: { completionEntries: [{ turnId: u1 }, { turnId: u2 }], announced: [a/u1, a/u2] }

  - id: delivery/one-entry-per-completion/state-lost-after-the-entry
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - queued: [u1]
          rows: [{ completed: u1 }]
    when: [{ parent: reload }, deliver, rewindState, { parent: reload }, deliver]
    then: { completionEntries: 1, manifests: 1, savedEntry: { pendingDeliveries: [] } }

  - id: delivery/one-entry-per-completion/late-explicit-done
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: {}
          rows: [{ started: u1 }, { completed: u1, set: { source: agent_settled } }]
    when: [{ parent: reload }, deliver, { appendRows: { rows: [{ completed: u1 }] } }, deliver]
    then: { completionEntries: 1, announced: [a/u1] }

  - id: delivery/one-entry-per-completion/receipted-id-is-ignored
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: { deliveryReceipts: ["{delivery a u1}"] }
          rows: [{ completed: u1 }, { completed: u2 }]
    when: [{ parent: reload }, deliver]
    then: { completionEntries: [{ turnId: u2 }] }

  - id: delivery/one-entry-per-completion/oversized-and-partial-lines
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: {}
          rows: [{ started: u1 }, { tool: u1, padTo: 1048577 }, { completed: u1, holdBack: 40 }]
    when: [{ parent: reload }, { deliver: {}, then: { completionEntries: 1 } }, appendRows, deliver]
    then:
      completionEntries:
        [{ turnId: "record-overflow-{offset a 2}", status: error }, { turnId: u1, status: done }]

  - id: delivery/one-entry-per-completion/v1-done-is-not-delivered
    requirement: delivery/one-entry-per-completion
    given:
      artifacts:
        - entry: {}
          rows: [{ stray: { ts: 1900, type: done, status: done, exitCode: 0 } }, { completed: u1 }]
    when: [{ parent: reload }, deliver]
    then: { completionEntries: [{ turnId: u1 }] }

  - id: delivery/one-entry-per-completion/append-writes-and-then-throws
    requirement: delivery/one-entry-per-completion
    only: adapter
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }]
    when: [{ breakSession: append-throws-after }, deliver, deliver]
    then: { completionEntries: 1, announced: [a/u1], savedEntry: { pendingDeliveries: [] } }

  - id: delivery/one-entry-per-completion/shutdown-during-a-poll
    requirement: delivery/one-entry-per-completion
    only: adapter
    given:
      artifacts:
        - entry: {}
          rows: [{ completed: u1 }, { completed: u2 }]
    when:
      [
        { breakSession: shutdown-on-append },
        { deliver: {}, then: { announced: [] } },
        { parent: reload },
        deliver,
      ]
    then: { completionEntries: [{ turnId: u1 }, { turnId: u2 }], announced: [a/u1, a/u2] }

  - id: delivery/one-entry-per-completion/launch-reload-while-the-child-runs
    requirement: delivery/one-entry-per-completion
    when: [spawnSubagent, { parent: reload }, endSubagentTurn, deliver, restart, deliver]
    then: { completionEntries: [{ sourceId: "{id a}", status: done }], announced: [a] }

  - id: delivery/own-session-only/entry-of-another-session
    requirement: delivery/own-session-only
    given:
      artifacts:
        - { foreign: true, entry: {}, rows: [{ completed: u1 }] }
        - { name: b, entry: {}, rows: [{ completed: u1 }] }
    when: [{ parent: reload }, deliver]
    then: { completionEntries: [{ sourceId: "{id b}" }], savedEntry: { eventByteCursor: 0 } }

  - id: delivery/own-session-only/completion-during-another-session
    requirement: delivery/own-session-only
    given:
      artifacts:
        - entry: {}
          rows: [{ started: u1 }]
    when:
      - parent: other-session
      - appendRows: { rows: [{ completed: u1 }] }
      - { deliver: {}, then: { completionEntries: [] } }
      - parent: first-session
      - deliver
      - readArtifact
    then: { announced: [a/u1], artifact: { output: answer a u1 } }

  - id: delivery/own-session-only/launch-another-session-cannot-cancel
    requirement: delivery/own-session-only
    when:
      - spawnSubagent
      - parent: other-session
      - { cancelSubagent: {}, then: { subagentGone: false, deliveryProblem: any } }
      - endSubagentTurn: { text: It was kept. }
      - parent: first-session
      - readArtifact
    then: { artifact: { status: done, output: It was kept. } }

  - id: delivery/each-announced/one-does-not-wait-for-another
    requirement: delivery/each-announced
    given:
      artifacts:
        - { entry: {}, rows: [{ started: u1 }] }
        - { name: b, entry: { completionPolicy: null }, rows: [{ completed: u1 }] }
    when: [{ parent: reload }, deliver, deliver]
    then: { announced: [b/u1] }

  - id: delivery/each-announced/busy-parent-is-not-interrupted
    requirement: delivery/each-announced
    given:
      artifacts:
        - entry: {}
    when:
      - parent: reload
      - parent: busy
      - appendRows: { rows: [{ completed: u1 }, { completed: u2, set: { outcome: cancelled } }] }
      - { deliver: {}, then: { announced: [] } }
      - parent: idle
      - deliver
    then: { manifests: [{ records: 2 }], completionEntries: [{ status: done }, { status: cancelled }] }

  - id: delivery/removed-parameters-refused/notify-on-complete
    requirement: delivery/removed-parameters-refused
    when: [{ spawnSubagent: { arguments: { notifyOnComplete: inject } } }]
    then: { deliveryProblem: removed-parameter }

  - id: delivery/removed-parameters-refused/trigger-turn-beside-a-valid-policy
    requirement: delivery/removed-parameters-refused
    when: [{ spawnSubagent: { arguments: { completionPolicy: each, triggerTurnOnComplete: false } } }]
    then: { deliveryProblem: removed-parameter }

  - id: delivery/cancel-stops-child/launch-cancel-in-mid-turn
    requirement: delivery/cancel-stops-child
    when: [spawnSubagent, cancelSubagent, deliver]
    # A host may take its tool's answer for the announcement, and add no entry.
    then:
      {
        subagentGone: true,
        anyOf: [{ completionEntries: [{ status: cancelled }] }, { completionEntries: [] }],
      }

  - id: delivery/cancel-stops-child/launch-cancel-with-an-unwritable-log
    requirement: delivery/cancel-stops-child
    only: live
    when: [spawnSubagent, { changeFile: { file: { path: events.ndjson, as: folder } } }, cancelSubagent]
    then: { subagentGone: true }
