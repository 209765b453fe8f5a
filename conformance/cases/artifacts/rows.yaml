version: 1
needs: [artifacts/v2-rows-returned/one-whole-turn]
cases:
  - id: artifacts/v2-rows-returned/one-whole-turn
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - rows:
            - { started: u7 }
            - { tool: u7, set: { summary: bash } }
            - {
                completed: u7,
                text: "ok\n",
                set:
                  {
                    exitCode: 0,
                    output.sha256: dc51b8c96c2d745df3bd5590d990230a482fd247123599548e0632fdbf97fc22,
                  },
              }
            - { exited: u7, set: { terminationReason: normal_exit } }
    when: [readArtifact]
    then:
      artifact:
        status: done
        output: "ok\n"
        eventCount: 4
        lastEvent: { type: process_exited, ts: 1040, status: done, turnId: u7 }
        events:
          - { version: 2, eventId: e1, turnId: u7, ts: 1010, type: turn_started, status: running }
          - { eventId: e2, type: tool_activity, phase: start, tool: bash, summary: bash }
          - {
              eventId: e3,
              type: completion,
              outcome: done,
              source: explicit,
              exitCode: 0,
              output: { bytes: 3 },
            }
          - { eventId: e4, type: process_exited, exitCode: 0, terminationReason: normal_exit }

  - id: artifacts/v2-rows-returned/every-source-of-a-completion
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - rows:
            - { completed: u1, set: { source: agent_settled, outcome: error, agentStopReason: aborted } }
            - { completed: u2, set: { source: agent_end } }
            - { completed: u3, set: { source: process_exit, outcome: error } }
            - completed: u4
              set:
                {
                  source: parent,
                  outcome: cancelled,
                  cancellationOrigin: session_shutdown,
                  cancellationLifecycleReason: reload,
                }
    when: [readArtifact]
    then:
      artifact:
        events:
          - { source: agent_settled, agentStopReason: aborted }
          - { source: agent_end }
          - { source: process_exit, status: error }
          - { status: cancelled, cancellationOrigin: session_shutdown, cancellationLifecycleReason: reload }

  - id: artifacts/v2-rows-returned/longest-ids-and-time-zero
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - rows: [{ started: "{256*t}", set: { eventId: "A.b_c:d-{120*e}", ts: 0 } }]
    when: [readArtifact]
    then: { artifact: { events: [{ turnId: "{256*t}", eventId: "A.b_c:d-{120*e}", ts: 0 }] } }

  - id: artifacts/v2-rows-returned/repeated-rows-are-not-merged
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - rows: [{ tool: u1, set: { eventId: same, ts: 5 }, times: 2 }]
    when: [readArtifact]
    then: { artifact: { events: 2 } }

  - id: artifacts/v2-rows-returned/unicode-line-separators
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - rows: [{ started: u1, set: { message: "é\u2028漢\u2029😀" } }, { tool: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ message: "é\u2028漢\u2029😀" }, { eventId: e2 }] } }

  - id: artifacts/v2-rows-returned/windows-line-ends
    requirement: artifacts/v2-rows-returned
    given:
      artifacts:
        - files:
            - path: events.ndjson
              text: "{\"version\":2,\"eventId\":\"e1\",\"turnId\":\"u1\",\"ts\":1,\"type\":\"turn_started\"}\r\n"
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }] } }

  - id: artifacts/invalid-rows-skipped/later-version
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { version: 3 } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/version-as-text
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { version: "2" } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/no-event-id
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { eventId: null } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/event-id-that-leaves-the-folder
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u0, fault: { eventId: ../../secret } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/event-id-too-long
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { eventId: "{129*e}" } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/empty-turn-id
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { turnId: "" } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/turn-id-too-long
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { turnId: "{257*t}" } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/negative-time
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { ts: -1 } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/infinite-time
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows:
            [
              { started: u1 },
              { stray: '{"version":2,"eventId":"x","turnId":"u1","ts":1e999,"type":"turn_started"}' },
              { completed: u1 },
            ]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/unknown-type
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { type: heartbeat } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/tool-activity-without-phase
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, fault: { phase: null } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/completion-with-unknown-outcome
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u0, fault: { outcome: timeout } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/completion-without-source
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u0, fault: { source: null } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/exit-with-fractional-code
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { exited: u1, fault: { exitCode: 1.5 } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/exit-that-is-still-running
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { exited: u1, fault: { status: running } }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/cut-json
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { stray: '{"version":2,"eventId":"x","tur' }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/json-null
    requirement: artifacts/invalid-rows-skipped
    given:
      artifacts:
        - rows: [{ started: u1 }, { stray: "null" }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/invalid-rows-skipped/bad-lines-are-located
    requirement: artifacts/invalid-rows-skipped
    only: adapter
    given:
      artifacts:
        - rows: [{ started: u1, set: { message: 漢字 } }, { stray: "" }, { stray: [1, 2] }, { tool: u1 }]
    when: [readEvents]
    then:
      eventBatch:
        events: 2
        skipped: [{ code: artifact_malformed, row: 2 }, { code: artifact_malformed, row: 3 }]
        cursorAfterRow: 4

  - id: artifacts/v1-rows-ignored/whole-v1-log
    requirement: artifacts/v1-rows-ignored
    given:
      artifacts:
        - rows:
            - stray: { ts: 1000, type: started, status: running }
            - stray: { ts: 1900, type: done, status: done, exitCode: 0 }
            - stray: { ts: 1500, type: tool_activity, status: running, tool: read, summary: a.ts }
            - stray: { ts: 3000, type: done, status: error, exitCode: 1 }
    when: [readArtifact]
    then:
      artifact: { status: running, outputState: pending, eventCount: 0, events: [], outputHistory: [] }
      artifactText: { lacks: [legacy-] }

  - id: artifacts/v1-rows-ignored/v1-endings-inside-a-v2-turn
    requirement: artifacts/v1-rows-ignored
    given:
      artifacts:
        - rows:
            - started: u1
            - stray: { ts: 2000, type: error, status: error, exitCode: 1 }
            - stray: { ts: 2001, type: cancelled, status: cancelled }
    when: [readArtifact]
    then: { artifact: { status: running, events: [{ eventId: e1 }] } }

  - id: artifacts/v1-rows-ignored/v2-shape-without-a-version
    requirement: artifacts/v1-rows-ignored
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1, fault: { version: null } }]
    when: [readArtifact]
    then: { artifact: { status: running, output: null, events: 1 } }

  - id: artifacts/v1-rows-ignored/legacy-turn-id-selects-nothing
    requirement: artifacts/v1-rows-ignored
    given:
      artifacts:
        - rows: [{ stray: { ts: 1900, type: done, status: done, exitCode: 0 } }]
          files: [{ path: output-1.md, text: an old answer }]
    when: [{ readArtifact: { turnId: legacy-0 } }]
    then: { artifact: { output: null, outputHistory: [] } }

  - id: artifacts/rows-normalised/missing-status
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ started: u1, set: { status: null } }]
    when: [readArtifact]
    then: { artifact: { events: [{ status: running }] } }

  - id: artifacts/rows-normalised/status-follows-outcome
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ completed: u1, set: { outcome: error, status: done } }]
    when: [readArtifact]
    then: { artifact: { events: [{ status: error }] } }

  - id: artifacts/rows-normalised/unknown-keys-dropped
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ completed: u1, set: { colour: red, output.mode: 420 } }]
    when: [readArtifact]
    then: { artifact: { events: [{ colour: null, output: { mode: null, bytes: 11 } }] } }

  - id: artifacts/rows-normalised/texts-cut
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ tool: u1, set: { summary: "{2001*s}", tool: "{129*t}" } }]
    when: [readArtifact]
    then: { artifact: { events: [{ summary: "{2000*s}", tool: "{128*t}" }] } }

  - id: artifacts/rows-normalised/texts-count-utf-16-units
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ started: u1, set: { message: "{1001*😀}" } }]
    when: [readArtifact]
    then: { artifact: { events: [{ message: "{1000*😀}" }] } }

  - id: artifacts/rows-normalised/optional-values-of-the-wrong-type
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ completed: u1, set: { summary: 7, exitCode: "0" } }]
    when: [readArtifact]
    then: { artifact: { events: [{ summary: null, exitCode: null }] } }

  - id: artifacts/rows-normalised/snapshot-with-a-short-hash
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ completed: u1, set: { output.sha256: abc123 } }]
    when: [readArtifact]
    then: { artifact: { events: [{ outcome: done, output: null }] } }

  - id: artifacts/rows-normalised/too-large-error-within-the-limit
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows:
            [
              {
                completed: u1,
                set:
                  {
                    output: null,
                    outputError: { code: output_too_large, bytes: 1048576, maxBytes: 1048576 },
                  },
              },
            ]
    when: [readArtifact]
    then: { artifact: { events: [{ outputError: null }] } }

  - id: artifacts/rows-normalised/origin-of-a-turn-that-was-not-cancelled
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows:
            [
              {
                completed: u1,
                set: { source: parent, cancellationOrigin: session_start, cancellationLifecycleReason: new },
              },
            ]
    when: [readArtifact]
    then: { artifact: { events: [{ cancellationOrigin: null, cancellationLifecycleReason: null }] } }

  - id: artifacts/rows-normalised/lifecycle-reason-of-another-origin
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows:
            [
              {
                completed: u1,
                set:
                  {
                    outcome: cancelled,
                    source: parent,
                    cancellationOrigin: cancel_all,
                    cancellationLifecycleReason: quit,
                  },
              },
            ]
    when: [readArtifact]
    then: { artifact: { events: [{ cancellationOrigin: cancel_all, cancellationLifecycleReason: null }] } }

  - id: artifacts/rows-normalised/stop-reason-of-an-explicit-error
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ completed: u1, set: { outcome: error, agentStopReason: error } }]
    when: [readArtifact]
    then: { artifact: { events: [{ agentStopReason: null }] } }

  - id: artifacts/rows-normalised/exit-details-that-are-unknown
    requirement: artifacts/rows-normalised
    given:
      artifacts:
        - rows: [{ exited: u1, set: { signal: SIGNOPE, terminationReason: bored, lastTool: two words } }]
    when: [readArtifact]
    then: { artifact: { events: [{ exitCode: 0, signal: null, terminationReason: null, lastTool: null }] } }

  - id: artifacts/byte-order/clock-runs-backwards
    requirement: artifacts/byte-order
    given:
      artifacts:
        - rows:
            - { started: u1, set: { ts: 9000 } }
            - { completed: u1, set: { ts: 9001 } }
            - { started: u2, set: { ts: 20 } }
            - { completed: u2, set: { ts: 10 } }
    when: [readArtifact]
    then:
      artifact:
        output: answer a u2
        lastEvent: { ts: 10 }
        events: [{ eventId: e1 }, { eventId: e2 }, { eventId: e3 }, { eventId: e4 }]

  - id: artifacts/byte-order/since-filters-only-the-events
    requirement: artifacts/byte-order
    given:
      artifacts:
        - rows:
            [
              { started: u1 },
              { completed: u1 },
              { tool: u1, set: { ts: 1030 } },
              { tool: u1, set: { ts: 1029 } },
            ]
    when: [{ readArtifact: { since: 1030 } }]
    then: { artifact: { status: done, output: answer a u1, events: [{ eventId: e3 }] } }
