# Faulty variants of the reference. Each must fail the case that it names.
- caughtBy: delivery/state-v2-read/invalid-cursor-reads-from-the-start
  fault: An invalid cursor skips to the end of the log
  in: adapter
  edits:
    - file: delivery/state.ts
      find: "entry.eventByteCursor ??= 0;"
      replace: "entry.eventByteCursor ??= 1e9;"

- caughtBy: delivery/other-versions-refused/version-one
  fault: Version 1 is migrated
  in: adapter
  edits:
    - file: delivery/state.ts
      find: "schemaVersion !== stateVersion"
      replace: "schemaVersion > stateVersion"

- caughtBy: delivery/removed-fields-refused/inside-the-lifecycle
  fault: Nested removed fields are dropped like unknown keys
  in: adapter
  edits:
    - file: delivery/state.ts
      find: "reportRemoved(entry.lifecycle,"
      replace: "reportRemoved({},"

- caughtBy: delivery/damaged-state-refused/cut-json
  fault: A file that does not parse is taken for an empty one
  in: adapter
  edits:
    - file: delivery/state-store.ts
      find: "const file = parseObject(text);"
      replace: "const file = parseObject(text) ?? emptyState();"

- caughtBy: delivery/state-locked/living-owner-of-an-old-lock
  fault: An old lock is reclaimed whoever holds it
  in: adapter
  edits:
    - file: artifacts/lock.ts
      find: "!isAlive(pid))"
      replace: "Date.now() - stats.mtimeMs > lockTimes.staleMs)"

- caughtBy: delivery/ledger-version-is-not-v1/receipts-of-version-one-count
  fault: Receipts of version 1 are passed over as old
  in: adapter
  edits:
    - file: delivery/receipts.ts
      find: "if (!validateConsumptionReceipt(receipt)) return;"
      replace: "if (!validateConsumptionReceipt(receipt) || receipt.schemaVersion < 2) return;"

- caughtBy: delivery/intents-replayed/each
  fault: The queue is forgotten on load
  in: adapter
  edits:
    - file: delivery/state.ts
      find: "entry.pendingDeliveries = pendingDeliveries as DeliveryIntent[];"
      replace: ""

- caughtBy: delivery/routing-metadata-dropped/quiet-mode-still-wakes-the-parent
  fault: An intent with a mode is refused
  in: adapter
  edits:
    - file: delivery/state.ts
      find: "removedStateKeys.intent.find("
      replace: '["mode", ...removedStateKeys.intent].find('

- caughtBy: delivery/unsupported-intents-refused/no-policy
  fault: An intent without a policy becomes each
  in: adapter
  edits:
    - file: delivery/state.ts
      find: "const removed ="
      replace: 'intent.completionPolicy ??= "each"; const removed ='

- caughtBy: delivery/overflow-replayable/more-completions-than-the-queue-holds
  fault: A full queue drops its oldest intent
  in: adapter
  edits:
    - file: delivery/queue.ts
      find: "[...entry.pendingDeliveries, intent];"
      replace: "[...entry.pendingDeliveries, intent].slice(-32);"

- caughtBy: delivery/one-entry-per-completion/state-lost-after-the-entry
  fault: The session is not asked what it already holds
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: "if (this.delivered.has(completion.completionId)) return;"
      replace: ""

- caughtBy: delivery/own-session-only/entry-of-another-session
  fault: Every session polls every entry
  in: adapter
  edits:
    - file: delivery/poller.ts
      find: "parentSessionId === sessionId"
      replace: "true"

- caughtBy: delivery/each-announced/busy-parent-is-not-interrupted
  fault: A manifest is sent into a running turn
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: "!this.session.isIdle()"
      replace: "false"

- caughtBy: delivery/group-barrier/waits-for-the-last-member
  fault: The first member opens the barrier
  in: adapter
  edits:
    - file: delivery/groups.ts
      find: ".every(Boolean)"
      replace: ".some(Boolean)"

- caughtBy: delivery/errors-pass-barriers/error-goes-first-and-the-rest-wait
  fault: An error waits like any result
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: 'status === "error" ||'
      replace: ""

- caughtBy: delivery/group-rules/sealed-when-the-turn-ends
  fault: Groups are never sealed
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: "this.groups.sealAll();"
      replace: ""

- caughtBy: delivery/one-coordinator/three-sources-behind-one-barrier
  fault: Only interactive completions wait for their group
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: "const isGrouped = groupId !== undefined"
      replace: 'const isGrouped = completion.source === "interactive" && groupId !== undefined'

- caughtBy: delivery/manifests-bounded/references-go-before-records
  fault: References are kept whatever the size
  in: adapter
  edits:
    - file: delivery/manifest.ts
      find: "contentOf(records, fits(records, true))"
      replace: "contentOf(records, true)"

- caughtBy: delivery/manifests-retried/first-send-throws
  fault: A failed send counts as sent
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: "this.session.send(manifest);"
      replace: "for (const id of this.inFlight) this.unannounced.delete(id); this.session.send(manifest);"

- caughtBy: delivery/manual-receipts/draft-of-turn-two-leaves-turn-one
  fault: A draft consumes the last completion
  in: adapter
  edits:
    - file: artifacts/read-artifact.ts
      find: "undefined : completion?.turnId"
      replace: "undefined : turns.lastCompleted"

- caughtBy: delivery/receipt-before-result/unwritable-ledger
  fault: A ledger failure is swallowed
  in: adapter
  edits:
    - file: delivery/coordinator.ts
      find: "this.receipts.save(receipt);"
      replace: "try { this.receipts.save(receipt); } catch {}"

- caughtBy: delivery/removed-parameters-refused/notify-on-complete
  fault: The old parameter is mapped to each
  in: adapter
  edits:
    - file: delivery/spawn-request.ts
      find: "const removed ="
      replace: "delete input.notifyOnComplete; const removed ="

- caughtBy: delivery/cancel-stops-child/launch-cancel-with-an-unwritable-log
  fault: The process is stopped only after its row is written
  in: reference:artifacts
  edits:
    - file: hosts/artifacts/child.ts
      find: "    } finally {\n      this.isCancelled"
      replace: "      this.isCancelled"
    - file: hosts/artifacts/child.ts
      find: "await this.stop();\n    }"
      replace: "await this.stop();\n    } finally {}"
