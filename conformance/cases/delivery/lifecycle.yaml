version: 1
needs: [delivery/one-entry-per-completion/one-completion]
cases:
  - id: delivery/lifecycle-saved/new-turn-forgets-the-last-outcome
    requirement: delivery/lifecycle-saved
    given:
      artifacts:
        - { entry: {}, rows: [{ started: u1 }, { completed: u1 }, { started: u2 }, { tool: u2 }] }
        - { name: b, entry: {} }
    when: [{ parent: reload }, deliver]
    then:
      deliveryProblem: none
      savedEntry:
        activeTurnId: u2
        lifecycle: { startedAt: 1010, currentTurnId: u2, completionTurnId: null, processStatus: null }

  - id: delivery/lifecycle-saved/late-completion-of-an-earlier-turn
    requirement: delivery/lifecycle-saved
    given: { artifacts: [{ entry: {}, rows: [{ started: u1 }, { started: u2 }, { completed: u1 }] }] }
    when: [{ parent: reload }, deliver]
    then: { announced: [a/u1], savedEntry: { lifecycle: { currentTurnId: u2, completionOutcome: null } } }

  - id: delivery/lifecycle-saved/entry-stays-until-it-is-delivered
    requirement: delivery/lifecycle-saved
    only: adapter
    given:
      artifacts:
        - entry: {}
          rows:
            [
              { started: u1 },
              { completed: u1, set: { outcome: error } },
              { exited: u1, set: { status: error, exitCode: 3 } },
            ]
    when:
      - breakSession: appends-fail
      - deliver: {}
        then:
          savedEntry:
            lifecycle:
              {
                completionTurnId: u1,
                completionOutcome: error,
                completionSource: explicit,
                processStatus: error,
                processExitCode: 3,
              }
      - breakSession: none
      - deliver
    then: { announced: [a/u1], savedEntry: null }

  - id: delivery/lifecycle-saved/launch-killed-child-leaves-only-its-artifact
    requirement: delivery/lifecycle-saved
    when:
      - { spawnSubagent: {}, then: { savedEntry: { parentSessionId: "{session}", deliveryReceipts: [] } } }
      - endSubagentTurn: { killed: true }
      - deliver
      - readArtifact
    then: { announced: [a], savedEntry: null, artifact: { isError: false, status: error } }
