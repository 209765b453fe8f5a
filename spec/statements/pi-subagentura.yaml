version: 1
document: pi-subagentura v1 removal
file: pi-subagentura-v1-removal.md
statements:
  - lines: "8-11"
    says: Only v2 artifacts and coordinated delivery are consumed.
    requirements: [artifacts/v1-rows-ignored, delivery/one-coordinator]
  - lines: "11-12"
    says: Old files stay, though they may be of no use.
    requirements: [artifacts/old-files-kept, delivery/other-versions-refused]
  - lines: "16"
    says: Events carry a version, and are validated.
    requirements: [artifacts/v2-rows-returned, artifacts/invalid-rows-skipped]
  - lines: "16-17"
    says: Bytes give the order, and timestamps do not.
    requirements: [artifacts/byte-order]
  - lines: "18"
    says: A turn starts with a row that has its id from Pi.
    requirements: [artifacts/turns-published]
  - lines: "18-19"
    says: A completion gives the outcome, and may point to a snapshot that never changes.
    requirements: [artifacts/one-completion-per-turn, artifacts/snapshot-taken, artifacts/snapshot-verified]
  - lines: "20-21"
    says: "`output.md` is only the running turn's draft."
    requirements: [artifacts/staging-is-not-proof]
  - lines: "22-23"
    says: Output is read by `turnId`, and not by number.
    requirements: [artifacts/selected-by-turn-id, artifacts/no-numeric-turns]
  - lines: "24-25"
    says: Children publish their events, and their session files yield none.
    requirements: [artifacts/only-events-end-turns, artifacts/turns-published]
  - lines: "29-31"
    says: Rows of v1 are not returned, and their logs are left alone.
    requirements: [artifacts/v1-rows-ignored, artifacts/old-files-kept]
  - lines: "32"
    says: No identity is made up for a row.
    requirements: [artifacts/v1-rows-ignored, artifacts/invalid-rows-skipped]
  - lines: "33"
    says: Numbered outputs are neither read nor listed.
    requirements: [artifacts/no-numeric-turns]
  - lines: "34"
    says: Only schema-v2 state is accepted, and other files are not migrated or rewritten.
    requirements: [delivery/state-v2-read, delivery/other-versions-refused, delivery/removed-fields-refused]
  - lines: "35"
    says: Legacy fields are not restored, and no timeout ends a turn.
    requirements: [delivery/removed-fields-refused, artifacts/only-events-end-turns]
  - lines: "36"
    says: The old notification parameters and intents are gone.
    requirements: [delivery/removed-parameters-refused, delivery/unsupported-intents-refused]
  - lines: "36"
    says: All three kinds of work complete through one coordinator.
    requirements: [delivery/one-coordinator]
  - lines: "38-39"
    says: What one source file is still for.
    leftOut: The layout of upstream's code. Its sanitising is required by `artifacts/output-shown-safely`.
  - lines: "43-44"
    says: No folder, log, output or state file is removed.
    requirements: [artifacts/old-files-kept, delivery/other-versions-refused]
  - lines: "45-46"
    says: Old rows and outputs are never taken into v2 turns.
    requirements: [artifacts/v1-rows-ignored, artifacts/no-numeric-turns]
  - lines: "46-48"
    says: A mutation that meets a removed field or a bad intent fails, with the bytes kept.
    requirements:
      [delivery/removed-fields-refused, delivery/unsupported-intents-refused, delivery/fails-with-state-of-3]
  - lines: "49-51"
    says: Old data needs an old release, as there is no importer.
    leftOut: Advice to the user. A host that offers an importer breaks no rule.
  - lines: "52-54"
    says: A `schemaVersion` of 1 in another record does not mean protocol v1.
    requirements: [delivery/ledger-version-is-not-v1]
  - lines: "58-59"
    says: The two removed paths were separate.
    leftOut: The history of upstream's code.
  - lines: "59-60"
    says: Completions become entries.
    requirements: [delivery/one-entry-per-completion]
  - lines: "60"
    says: They wait at `each` or `group` barriers.
    requirements: [delivery/each-announced, delivery/group-barrier]
  - lines: "60-61"
    says: Manifests are hidden and bounded.
    requirements: [delivery/manifests-bounded]
  - lines: "61"
    says: Reading a result by hand leaves a receipt.
    requirements: [delivery/manual-receipts]
  - lines: "61-63"
    says: A queued intent is replayed only with a valid policy.
    requirements: [delivery/intents-replayed, delivery/unsupported-intents-refused]
  - lines: "63-65"
    says: Old routing keys on such an intent are dropped, and do nothing.
    requirements: [delivery/routing-metadata-dropped]
  - lines: "65-67"
    says: An intent with no policy, or with `dispatchAttempted`, is refused with the bytes kept.
    requirements: [delivery/unsupported-intents-refused]
  - lines: "67-68"
    says: A full queue fails openly, and loses nothing.
    requirements: [delivery/overflow-replayable, delivery/faults-named]
  - lines: "70-71"
    says: Where the proposal was discussed.
    leftOut: A link.
