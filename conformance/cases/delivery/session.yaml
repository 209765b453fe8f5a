version: 1
needs: [delivery/one-entry-per-completion/one-completion]
cases:
  - id: delivery/own-session-only/entry-that-a-fork-inherited
    requirement: delivery/own-session-only
    only: adapter
    when:
      - addSessionRecords:
          - customType: subagentura-completion
            data:
              {
                schemaVersion: 1,
                completionId: c1,
                source: interactive,
                sourceId: "{id a}",
                turnId: u1,
                label: scout,
                status: done,
                policy: each,
                references: [{ label: output, value: /demo/e1.md }],
                completedAt: 1020,
                ownerSessionId: another-session,
              }
      - parent: reload
      - deliver
    then: { completionEntries: 1, announced: [] }

  - id: delivery/session-read-with-care/what-only-looks-like-an-entry
    requirement: delivery/session-read-with-care
    only: adapter
    when:
      - addSessionRecords:
          - customType: another-extension
            data:
              {
                schemaVersion: 1,
                completionId: c1,
                source: workflow,
                sourceId: w1,
                label: review,
                status: done,
                policy: each,
                references: [{ label: result, value: w1 }],
                completedAt: 1020,
                ownerSessionId: "{session}",
              }
          - { customType: subagentura-completion, data: { completionId: c2, ownerSessionId: "{session}" } }
          - { customType: subagentura-completion, data: null }
      - deliver
    then: { announced: [], deliveryProblem: none }

  - id: delivery/session-read-with-care/what-only-looks-like-a-manifest
    requirement: delivery/session-read-with-care
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when:
      - parent: busy
      - deliver
      - addSessionRecords:
          - { customType: another-extension, data: { schemaVersion: 1, completionIds: ["{delivery a u1}"] } }
          - { customType: subagent-manifest, data: { schemaVersion: 1, completionIds: 1 } }
          - { customType: subagent-manifest, data: null }
      - parent: idle
      - deliver
    then: { announced: [a/u1], deliveryProblem: none }

  - id: delivery/session-read-with-care/entry-repeated-after-its-manifest
    requirement: delivery/session-read-with-care
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when:
      - deliver
      - addSessionRecords:
          - customType: subagentura-completion
            data:
              {
                schemaVersion: 1,
                completionId: "{delivery a u1}",
                source: interactive,
                sourceId: "{id a}",
                turnId: u1,
                label: scout,
                status: done,
                policy: each,
                references: [{ label: output, value: /demo/e1.md }],
                completedAt: 1020,
                ownerSessionId: "{session}",
              }
      - deliver
    then: { announced: [a/u1] }

  # A reference holds at most 4,096 characters.
  - id: delivery/session-read-with-care/folder-too-long-for-a-reference
    requirement: delivery/session-read-with-care
    given:
      artifacts: [{ queued: [u1], rows: [{ completed: u1 }] }]
      stateFile: { set: { entry.artifactDir: "/{4096*x}/{id a}", intent.artifactDir: "/{4096*x}/{id a}" } }
    when: [{ parent: reload }, deliver]
    then:
      { anyOf: [{ completionEntries: 1 }, { completionEntries: [], savedEntry: { pendingDeliveries: 1 } }] }

  - id: delivery/one-entry-per-completion/closed-session-gets-no-more
    requirement: delivery/one-entry-per-completion
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }, { completed: u2 }] }] }
    when: [{ breakSession: shutdown-on-append }, deliver]
    then: { completionEntries: [{ turnId: u1 }] }

  - id: delivery/each-announced/not-again-while-it-is-on-its-way
    requirement: delivery/each-announced
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when: [{ breakSession: send-lands-late }, deliver]
    then: { announced: [a/u1] }

  - id: delivery/results-join-a-starting-turn/result-that-is-ready-when-a-turn-starts
    requirement: delivery/results-join-a-starting-turn
    only: adapter
    when: [deliver, { spawnSubagent: { source: in-process } }, endSubagentTurn, { parent: busy }, deliver]
    then: { announced: [a] }

  - id: delivery/lost-manifests-retried/eighth-retry-gets-through
    requirement: delivery/lost-manifests-retried
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when: [{ breakSession: send-throws-eight-times }, deliver]
    then: { announced: [a/u1] }

  - id: delivery/lost-manifests-retried/first-is-lost
    requirement: delivery/lost-manifests-retried
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when: [{ breakSession: send-lost-once }, deliver]
    then: { announced: [a/u1] }

  - id: delivery/lost-manifests-retried/all-are-lost-until-the-next-result
    requirement: delivery/lost-manifests-retried
    only: adapter
    given: { artifacts: [{ entry: {}, rows: [{ completed: u1 }] }] }
    when:
      - breakSession: sends-lost
      - deliver
      - { deliver: {}, then: { failedSends: 9, announced: [] } }
      - breakSession: none
      - appendRows: { rows: [{ completed: u2 }] }
      - deliver
    then: { announced: [a/u1, a/u2] }
