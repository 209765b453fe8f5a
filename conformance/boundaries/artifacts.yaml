version: 1
needs: [artifacts/v2-rows-returned/one-whole-turn]
subjects:
  - name: started
    schema: turn-started-event
    valid: { version: 2, eventId: e1, turnId: u1, ts: 1010, type: turn_started, status: running }
    templates:
      - for: invalid
        keys: [version, eventId, turnId, ts, type]
        requirement: artifacts/invalid-rows-skipped
        scenario: &skipped
          given: { artifacts: [{ rows: [{ stray: $changed }, { started: u2 }] }] }
          when: [readArtifact]
          then: { artifact: { events: [{ eventId: e2, turnId: u2 }] } }
      - &mended
        for: invalid
        keys: [status]
        requirement: artifacts/rows-normalised
        scenario:
          given: { artifacts: [{ rows: [{ stray: $changed }] }] }
          when: [readArtifact]
          then: { artifact: { events: [$valid] } }
      # A text that is too long is cut, which the authored cases test.
      - &dropped
        for: invalid
        rules: [enum, type, closed]
        requirement: artifacts/rows-normalised
        scenario: &withoutTheKey
          given: { artifacts: [{ rows: [{ stray: $changed }] }] }
          when: [readArtifact]
          then: { artifact: { events: [{ eventId: e1, $key: null }] } }
      - &returned
        for: valid
        requirement: artifacts/v2-rows-returned
        scenario:
          given: { artifacts: [{ rows: [{ stray: $changed }] }] }
          when: [readArtifact]
          then: { artifact: { events: [$changed] } }

  # The keys that every row has are left to the subject above.
  - name: tool
    schema: tool-activity-event
    valid:
      { version: 2, eventId: e1, turnId: u1, ts: 1010, type: tool_activity, status: running, phase: start }
    except: &shared [version, eventId, turnId, ts, type]
    templates:
      - { for: invalid, keys: [phase], requirement: artifacts/invalid-rows-skipped, scenario: *skipped }
      - *mended
      - *dropped
      - *returned

  - name: completion
    schema: completion-event
    valid:
      version: 2
      eventId: e1
      turnId: u1
      ts: 1010
      type: completion
      status: cancelled
      outcome: cancelled
      source: parent
    except: *shared
    templates:
      - for: invalid
        keys: [outcome, source]
        requirement: artifacts/invalid-rows-skipped
        scenario: *skipped
      - *mended
      - *dropped
      - { for: invalid, keys: [exitCode], requirement: artifacts/rows-normalised, scenario: *withoutTheKey }
      - *returned

  - name: exit
    schema: process-exited-event
    valid: { version: 2, eventId: e1, turnId: u1, ts: 1010, type: process_exited, status: done, exitCode: 0 }
    except: *shared
    templates:
      - for: invalid
        keys: [status, exitCode]
        requirement: artifacts/invalid-rows-skipped
        scenario: *skipped
      - *dropped
      - *returned
