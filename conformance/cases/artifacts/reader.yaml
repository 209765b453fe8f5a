version: 1
needs: [artifacts/v2-rows-returned/one-whole-turn]
cases:
  - id: artifacts/whole-lines-only/row-that-lacks-only-its-newline
    requirement: artifacts/whole-lines-only
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1, holdBack: 1 }]
    when: [{ readArtifact: {}, then: { artifact: { status: running, events: 1 } } }, appendRows, readArtifact]
    then: { artifact: { status: done, events: 2 } }

  - id: artifacts/whole-lines-only/poll-inside-a-character
    requirement: artifacts/whole-lines-only
    only: adapter
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, set: { summary: 漢 }, holdBack: 4 }]
    when:
      - { readEvents: {}, then: { eventBatch: { events: 1, skipped: [], cursorAfterRow: 1 } } }
      - appendRows
      - readEvents
    then: { eventBatch: { events: [{ summary: 漢 }], skipped: [], cursorAfterRow: 2 } }

  - id: artifacts/whole-lines-only/poll-inside-a-very-long-line
    requirement: artifacts/whole-lines-only
    only: adapter
    given:
      artifacts:
        - rows: [{ tool: u1, set: { summary: "{700000*s}" }, holdBack: 100000 }]
    when:
      - { readEvents: {}, then: { eventBatch: { events: [], skipped: [], cursorAfterRow: 0 } } }
      - appendRows: {}
      - { readEvents: {}, then: { eventBatch: { events: [{ eventId: e1 }], skipped: [] } } }
      - appendRows: { rows: [{ completed: u1 }] }
      - { readEvents: {}, then: { eventBatch: { events: [{ eventId: e2 }] } } }
      - readEvents
    then: { eventBatch: { events: [], cursorAfterRow: 2 } }

  - id: artifacts/whole-lines-only/cursor-past-the-end
    requirement: artifacts/whole-lines-only
    only: adapter
    given:
      artifacts:
        - rows: [{ started: u1 }]
    when: [{ readEvents: { cursor: 99999 } }]
    then: { eventBatch: { events: [], skipped: [], cursorAfterRow: 1 } }

  - id: artifacts/reading-bounded/line-at-the-limit
    requirement: artifacts/reading-bounded
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1, padTo: 1048576 }]
    when: [readArtifact]
    then: { artifact: { status: done, events: 2 } }

  - id: artifacts/reading-bounded/line-one-byte-over
    requirement: artifacts/reading-bounded
    given:
      artifacts:
        - rows: [{ started: u1 }, { tool: u1, padTo: 1048577 }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { status: done, events: [{ eventId: e1 }, { eventId: e3 }] } }

  - id: artifacts/reading-bounded/oversized-line-waits-for-its-newline
    requirement: artifacts/reading-bounded
    only: adapter
    given:
      artifacts:
        - rows: [{ tool: u1, padTo: 3000000, holdBack: 1 }]
    when:
      [{ readEvents: {}, then: { eventBatch: { events: [], cursorAfterRow: 0 } } }, appendRows, readEvents]
    then: { eventBatch: { events: [], skipped: [{ code: record_too_large, row: 1 }], cursorAfterRow: 1 } }

  - id: artifacts/reading-bounded/large-log-comes-in-batches
    requirement: artifacts/reading-bounded
    only: adapter
    given:
      artifacts:
        - rows: [{ tool: u1, padTo: 2000, times: 200 }]
    when: [{ readEvents: {}, then: { eventBatch: { isPartial: true } } }, readEvents]
    then: { eventBatch: { skipped: [], cursorAfterRow: 200 } }

  - id: artifacts/reading-bounded/flood-of-bad-lines
    requirement: artifacts/reading-bounded
    only: adapter
    given:
      artifacts:
        - rows: [{ stray: noise, times: 100 }, { started: u1 }]
    when: [readEvents]
    then: { eventBatch: { events: 1, skipped: 64, cursorAfterRow: 101 } }

  - id: artifacts/unreadable-log-named/folder-in-place-of-the-log
    requirement: artifacts/unreadable-log-named
    only: adapter
    given:
      artifacts:
        - rows: [{ started: u1 }]
    when: [readEvents, { changeFile: { file: { path: events.ndjson, as: folder } } }, readEvents]
    then: { eventBatch: { events: [], skipped: [{ code: artifact_unreadable }], cursorAfterRow: 1 } }

  - id: artifacts/unreadable-log-named/no-log-yet
    requirement: artifacts/unreadable-log-named
    only: adapter
    given:
      artifacts:
        - {}
    when: [readEvents]
    then: { eventBatch: { events: [], skipped: [], cursorAfterRow: 0 } }

  - id: artifacts/special-files-refused/pipe-in-place-of-the-log
    requirement: artifacts/special-files-refused
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: events.ndjson, as: pipe }
    when: [readArtifact]
    then: { artifact: { isError: true, output: null } }

  - id: artifacts/special-files-refused/link-in-place-of-the-log
    requirement: artifacts/special-files-refused
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: events.ndjson, as: link }
    when: [readArtifact]
    then: { artifact: { isError: true, output: null, events: [] } }

  - id: artifacts/old-files-kept/mixed-log-after-a-read-and-a-poll
    requirement: artifacts/old-files-kept
    given:
      artifacts:
        - entry: {}
          rows: [{ stray: { ts: 1900, type: done, status: done } }, { stray: not JSON }, { completed: u1 }]
          files: [{ path: output-2.md, text: an old answer }, { path: output.md, text: an old draft }]
    when: [{ parent: reload }, deliver, readArtifact]
    then: { artifact: { events: 1 }, filesUntouched: true }

  - id: artifacts/only-events-end-turns/session-file-shows-a-finished-answer
    requirement: artifacts/only-events-end-turns
    given:
      artifacts:
        - entry: {}
          rows: [{ started: u1 }]
          files:
            - path: session.jsonl
              text: |
                {"type":"message","id":"m1","message":{"role":"assistant","content":[{"type":"toolCall","id":"c1","name":"read","arguments":{}}],"stopReason":"toolUse"}}
                {"type":"message","id":"m2","message":{"role":"assistant","content":[{"type":"text","text":"All done."}],"stopReason":"stop"}}
    when: [{ parent: reload }, deliver, readArtifact]
    then: { artifact: { status: running, events: 1 }, completionEntries: [], filesUntouched: true }

  - id: artifacts/only-events-end-turns/silent-since-1970-with-output-staged
    requirement: artifacts/only-events-end-turns
    given:
      artifacts:
        - entry: { activeTurnId: u1, lifecycle: { startedAt: 1 } }
          rows: [{ started: u1, set: { ts: 1 } }]
          files: [{ path: output.md, text: It looks finished. }]
    when: [{ parent: reload }, deliver, readArtifact]
    then: { artifact: { status: running }, completionEntries: [], filesUntouched: true }
