# Faulty variants of the reference. Each must fail the case that it names.
- caughtBy: artifacts/v2-rows-returned/unicode-line-separators
  fault: The log is decoded as Latin-1
  in: adapter
  edits:
    - file: artifacts/lines.ts
      find: 'bytes.toString("utf8", start, end)'
      replace: 'bytes.toString("latin1", start, end)'

- caughtBy: artifacts/invalid-rows-skipped/event-id-that-leaves-the-folder
  fault: A bad event id is replaced by an invented one
  in: adapter
  edits:
    - file: artifacts/event.ts
      find: "if (!writtenForm) return undefined;"
      replace: 'if (!writtenForm) return undefined; if (!/^\w+$/.test(String(row.eventId))) row.eventId = "invalid-event-1";'

- caughtBy: artifacts/v1-rows-ignored/whole-v1-log
  fault: A v1 done row becomes a completion with a legacy identity
  in: adapter
  edits:
    - file: artifacts/event-reader.ts
      find: "const event = row && toEvent(row);"
      replace: 'if (row?.type === "done") Object.assign(row, { version: 2, type: "completion", outcome: "done", source: "explicit", eventId: "legacy-1", turnId: "legacy-" + startOffset }); const event = row && toEvent(row);'

- caughtBy: artifacts/rows-normalised/texts-count-utf-16-units
  fault: Texts are measured in characters
  in: adapter
  edits:
    - file: artifacts/event.ts
      find: "!hasLongText && "
      replace: ""

- caughtBy: artifacts/byte-order/clock-runs-backwards
  fault: Events are sorted by their timestamps
  in: adapter
  edits:
    - file: artifacts/event-reader.ts
      find: "return { records, issues, mayHaveMore };"
      replace: "return { records: records.sort((a, b) => a.event.ts - b.event.ts), issues, mayHaveMore };"

- caughtBy: artifacts/whole-lines-only/poll-inside-a-character
  fault: The cursor moves past an unfinished line
  in: adapter
  edits:
    - file: artifacts/lines.ts
      find: "this.cursor = from + finished;"
      replace: "this.cursor = from + chunk.length;"

- caughtBy: artifacts/reading-bounded/line-at-the-limit
  fault: The newline counts towards the limit
  in: adapter
  edits:
    - file: artifacts/lines.ts
      find: "end - start - 1 >"
      replace: "end - start >"

- caughtBy: artifacts/unreadable-log-named/folder-in-place-of-the-log
  fault: Every failure is taken for a missing log
  in: adapter
  edits:
    - file: artifacts/lines.ts
      find: 'if (codeOf(error) === "ENOENT") return false;'
      replace: "return false;"

- caughtBy: artifacts/old-files-kept/mixed-log-after-a-read-and-a-poll
  fault: A read tidies away a numbered output
  in: adapter
  edits:
    - file: artifacts/read-artifact.ts
      find: "const turns = new Turns();"
      replace: 'const turns = new Turns(); require("node:fs").rmSync(folder + "/output-2.md", { force: true });'

- caughtBy: artifacts/selected-by-turn-id/first-completion-counts
  fault: The last completion of a turn wins
  in: adapter
  edits:
    - file: artifacts/turns.ts
      find: "if (!this.completions.has(event.turnId)) "
      replace: ""

- caughtBy: artifacts/no-numeric-turns/numeric-selector
  fault: A numeric turn still selects
  in: adapter
  edits:
    - file: artifacts/select-output.ts
      find: "query.turnId ?? turns.lastStarted"
      replace: "query.turnId ?? [...turns.completions.keys()][query.turn - 1] ?? turns.lastStarted"

- caughtBy: artifacts/snapshot-verified/same-length-other-bytes
  fault: Only the length is checked
  in: adapter
  edits:
    - file: artifacts/snapshot.ts
      find: "sha256(content) === output.sha256.toLowerCase()"
      replace: "true"

- caughtBy: artifacts/staging-is-not-proof/completed-turn-never-falls-back
  fault: Staging stands in for a lost snapshot
  in: adapter
  edits:
    - file: artifacts/snapshot.ts
      find: 'if (!content) return "missing";'
      replace: 'if (!content) return readStaging(join(path, "../..")) ?? "missing";'

- caughtBy: artifacts/own-children-only/child-of-another-session
  fault: Any session reads any artifact
  in: adapter
  edits:
    - file: delivery/subagents.ts
      find: "owner === this.sessionId ?"
      replace: "owner ?"

- caughtBy: artifacts/output-shown-safely/largest-snapshot-is-cut
  fault: Output is cut by characters, not bytes
  in: adapter
  edits:
    - file: artifacts/untrusted-text.ts
      find: "new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read"
      replace: "maxBytes"

- caughtBy: artifacts/only-events-end-turns/silent-since-1970-with-output-staged
  fault: A long silence counts as done
  in: adapter
  edits:
    - file: delivery/intake.ts
      find: "followLifecycle(entry, event);"
      replace: 'followLifecycle(entry, event); if (Date.now() - event.ts > 600000) queue({ turnId: event.turnId, eventId: "auto", status: "done" });'

- caughtBy: artifacts/turns-published/launch-follow-up-is-a-new-turn
  fault: The child invents its turn ids
  in: reference:artifacts
  edits:
    - file: hosts/artifacts/publisher.ts
      find: "if (turnId === undefined ||"
      replace: 'turnId = "turn-" + turnId; if (turnId === undefined ||'
    - file: hosts/artifacts/publisher.ts
      find: "const turnId ="
      replace: "let turnId ="

- caughtBy: artifacts/one-completion-per-turn/second-writer-comes-late
  fault: A writer does not look for an earlier completion
  in: adapter
  edits:
    - file: artifacts/writer.ts
      find: "if (earlier) return earlier;"
      replace: ""

- caughtBy: artifacts/snapshot-taken/second-turn-rewrites-staging
  fault: The completion points at staging
  in: adapter
  edits:
    - file: artifacts/snapshot.ts
      find: "return { output: { path, bytes"
      replace: "return { output: { path: join(folder, artifactFiles.staging), bytes"

- caughtBy: artifacts/exit-completes-turn/exit-zero-in-mid-turn
  fault: Exit code 0 counts as a finished turn
  in: adapter
  edits:
    - file: artifacts/writer.ts
      find: 'outcome: isCancelled ? "cancelled" : "error"'
      replace: 'outcome: exitCode === 0 ? "done" : "error"'

- caughtBy: artifacts/completion-durable/snapshot-before-its-row
  fault: A snapshot is renamed into place without a sync
  in: adapter
  edits:
    - file: artifacts/files.ts
      find: "if (isDurable) fs.fsyncSync(fd);"
      replace: ""
