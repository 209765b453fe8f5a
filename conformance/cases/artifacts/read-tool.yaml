version: 1
needs: [artifacts/v2-rows-returned/one-whole-turn]
cases:
  - id: artifacts/selected-by-turn-id/earlier-turn
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows:
            [{ started: u1 }, { completed: u1 }, { started: u2 }, { completed: u2, set: { outcome: error } }]
    when: [{ readArtifact: { turnId: u1 } }]
    then:
      artifact:
        status: done
        output: answer a u1
        outputHistory: [{ turnId: u1, eventId: e2 }, { turnId: u2, eventId: e4 }]

  - id: artifacts/selected-by-turn-id/default-is-the-last-turn-started
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows: [{ started: u1 }, { started: u2 }, { completed: u2 }, { completed: u1 }]
    when: [readArtifact]
    then: { artifact: { output: answer a u2 } }

  - id: artifacts/selected-by-turn-id/default-with-no-turn-started
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows: [{ completed: u1 }, { completed: u2 }]
    when: [readArtifact]
    then: { artifact: { output: answer a u2 } }

  - id: artifacts/selected-by-turn-id/first-completion-counts
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows: [{ completed: u1, text: the first }, { completed: u1, text: the second }]
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { output: the first } }

  - id: artifacts/selected-by-turn-id/turn-id-overrides-include-output
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows: [{ completed: u1 }]
    when:
      - {
          readArtifact: { includeOutput: false },
          then: { artifact: { outputState: not_requested, output: null } },
        }
      - readArtifact: { includeOutput: false, turnId: u1 }
    then: { artifact: { outputState: available, output: answer a u1 } }

  - id: artifacts/selected-by-turn-id/turn-with-no-completion
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows: [{ completed: u1 }]
    when:
      - {
          readArtifact: { turnId: u9 },
          then: { artifact: { status: running, outputState: pending, output: null } },
        }
      - appendRows: { rows: [{ exited: u1 }] }
      - readArtifact: { turnId: u9 }
    then: { artifact: { isError: false, status: not_found, outputState: unavailable, output: null } }

  - id: artifacts/selected-by-turn-id/empty-answer
    requirement: artifacts/selected-by-turn-id
    given:
      artifacts:
        - rows: [{ completed: u1, text: "" }]
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { status: done, outputState: empty, output: "" } }

  - id: artifacts/no-numeric-turns/numeric-selector
    requirement: artifacts/no-numeric-turns
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1 }, { started: u2 }, { completed: u2 }]
          files: [{ path: output-1.md, text: an old answer }]
    when: [{ readArtifact: { turn: 1 } }]
    then: { anyOf: [{ artifact: { output: answer a u2 } }, { artifact: { isError: true, output: null } }] }

  - id: artifacts/no-numeric-turns/numbered-output-is-no-snapshot
    requirement: artifacts/no-numeric-turns
    given:
      artifacts:
        - rows: [{ completed: "1", set: { output: null } }]
          files: [{ path: output-1.md, text: an old answer }]
    when: [{ readArtifact: { turnId: "1" } }]
    then: { artifact: { outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/same-length-other-bytes
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: outputs/e1.md, text: answer a u2 }
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { isError: false, status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/file-removed
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: outputs/e1.md, as: absent }
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { isError: false, status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/link-to-the-same-bytes
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: outputs/e1.md, as: link }
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { isError: false, status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/folder-of-snapshots-is-a-link
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: outputs, as: link }
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { isError: false, status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/pipe-in-place-of-the-file
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: outputs/e1.md, as: pipe }
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { isError: false, status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/length-differs-and-hash-agrees
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1, fault: { output.bytes: 12 } }]
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/path-of-a-moved-folder
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1, fault: { output.path: "/moved/{id a}/outputs/e1.md" } }]
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/path-of-another-file-with-the-same-bytes
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows: [{ completed: u1, fault: { output.path: "{folder a}/notes.md" } }]
          files: [{ path: notes.md, text: answer a u1 }]
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { status: done, outputState: missing, output: null } }

  - id: artifacts/snapshot-verified/hash-in-capitals
    requirement: artifacts/snapshot-verified
    given:
      artifacts:
        - rows:
            - {
                completed: u1,
                text: "ok\n",
                set: { output.sha256: DC51B8C96C2D745DF3BD5590D990230A482FD247123599548E0632FDBF97FC22 },
              }
    when: [{ readArtifact: { turnId: u1 } }]
    then: { artifact: { output: "ok\n" } }

  - id: artifacts/staging-is-not-proof/running-turn-shows-its-draft
    requirement: artifacts/staging-is-not-proof
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1 }, { started: u2 }]
          files: [{ path: output.md, text: a draft }]
    when:
      [
        { readArtifact: {}, then: { artifact: { status: running, output: a draft } } },
        { readArtifact: { turnId: u2 } },
      ]
    then: { artifact: { outputState: pending, output: null } }

  - id: artifacts/staging-is-not-proof/completed-turn-never-falls-back
    requirement: artifacts/staging-is-not-proof
    given:
      artifacts:
        - rows: [{ started: u1 }, { completed: u1 }]
          files: [{ path: output.md, text: answer a u1 }]
          fault: { path: outputs/e2.md, as: absent }
    when: [readArtifact]
    then: { artifact: { status: done, outputState: missing, output: null } }

  - id: artifacts/staging-is-not-proof/draft-of-a-process-that-ended
    requirement: artifacts/staging-is-not-proof
    given:
      artifacts:
        - rows: [{ started: u1 }, { exited: u1 }]
          files: [{ path: output.md, text: a draft }]
    when: [readArtifact]
    then: { artifact: { output: null } }

  - id: artifacts/staging-is-not-proof/draft-over-the-limit
    requirement: artifacts/staging-is-not-proof
    given:
      artifacts:
        - rows: [{ started: u1 }]
          fault: { path: output.md, text: "{1048577*x}" }
    when: [readArtifact]
    then: { artifact: { isError: true, status: error, outputState: unavailable } }

  - id: artifacts/staging-is-not-proof/draft-that-is-a-link
    requirement: artifacts/staging-is-not-proof
    given:
      artifacts:
        - rows: [{ started: u1 }]
          fault: { path: output.md, as: link, text: a private file }
    when: [readArtifact]
    then:
      {
        artifact: { isError: true, status: error, outputState: unavailable },
        artifactText: { lacks: [a private file] },
      }

  - id: artifacts/own-children-only/id-that-is-a-path
    requirement: artifacts/own-children-only
    given:
      artifacts:
        - rows: [{ completed: u1 }]
    when: [{ readArtifact: { id: "../artifacts/{id a}" } }]
    then: { artifact: { isError: true, status: invalid_id, outputState: unavailable } }

  - id: artifacts/own-children-only/short-id-that-nobody-has
    requirement: artifacts/own-children-only
    when: [{ readArtifact: { id: 0123abcd } }]
    then: { artifact: { isError: true, status: not_found, outputState: unavailable } }

  - id: artifacts/own-children-only/child-of-another-session
    requirement: artifacts/own-children-only
    given:
      artifacts:
        - foreign: true
          entry: {}
          rows: [{ completed: u1 }]
    when: [readArtifact]
    then: { artifact: { isError: true, status: not_found, output: null } }

  - id: artifacts/own-children-only/owner-file-with-a-newline
    requirement: artifacts/own-children-only
    given:
      artifacts:
        - rows: [{ completed: u1 }]
          fault: { path: .parent-session-id, text: "{session}\n" }
    when: [readArtifact]
    then: { artifact: { isError: true, status: not_found } }

  - id: artifacts/output-shown-safely/largest-snapshot-is-cut
    requirement: artifacts/output-shown-safely
    given:
      artifacts:
        - rows: [{ completed: u1, text: "{262144*😀}" }]
    when: [readArtifact]
    then:
      artifact: { outputState: available, outputTruncated: true }
      artifactText: { outputBytesAtMost: 65536, holds: [<untrusted-subagent-output>] }

  - id: artifacts/output-shown-safely/output-that-just-fits
    requirement: artifacts/output-shown-safely
    given:
      artifacts:
        - rows: [{ completed: u1, text: "{32768*x }" }]
    when: [readArtifact]
    then: { artifact: { outputTruncated: false, output: "{32768*x }" } }

  - id: artifacts/output-shown-safely/token-is-redacted
    requirement: artifacts/output-shown-safely
    given:
      artifacts:
        - rows: [{ completed: u1, text: "The key is sk-{40*a}, I think." }]
    when: [readArtifact]
    then: { artifactText: { holds: [The key is], lacks: ["{40*a}"] } }

  - id: artifacts/output-shown-safely/error-text-is-escaped-and-cut
    requirement: artifacts/output-shown-safely
    given:
      artifacts:
        - rows: [{ completed: u1, set: { outcome: error, errorMessage: "<b>no</b> {600*z}" } }]
    when: [readArtifact]
    then: { artifactText: { holds: [<untrusted-subagent-error>, "&lt;b&gt;no"], lacks: [<b>, "{513*z}"] } }
