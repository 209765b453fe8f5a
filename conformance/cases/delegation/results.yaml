version: 3
needs: [delegation/answer-arrives/plain]
cases:
  - id: delegation/answer-arrives/plain
    requirement: delegation/answer-arrives
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  # The last tool call fails, which is no failure of the child.
  - id: delegation/answer-arrives/after-several-turns
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - calls: { tool: read, arguments: { path: .git/HEAD } }
                - calls: { tool: read, arguments: { path: no-such-file } }
                - says: "{answer}"
    then: { answers: {} }

  - id: delegation/answer-arrives/after-an-empty-block
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader }]
      parent: { model: blocks, defaultModel: blocks }
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - blocks: ["", "{answer}"]
    then: { answers: {} }

  - id: delegation/answer-arrives/after-a-retry
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader }]
      parent: { recovers: true }
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - stumbles: overloaded
                - says: "{answer}"
    then: { answers: {} }

  # Pi compacts only a conversation that is long.
  - id: delegation/answer-arrives/after-compaction
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader }]
      parent: { recovers: true }
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - { says: "{lines:100}", calls: { tool: read, arguments: { path: .git/HEAD } } }
                - stumbles: overflow
                - says: "{answer}"
    then: { answers: {} }

  - id: delegation/answer-arrives/foreground
    requirement: delegation/answer-arrives
    only: live
    uses: [foreground]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: foreground, jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/answer-arrives/background
    requirement: delegation/answer-arrives
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/answer-arrives/end-of-a-chain
    requirement: delegation/answer-arrives
    only: live
    uses: [chain]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate: { mode: chain, jobs: [{ role: reader }, { role: finder }] }
    then: { answers: { of: [1] } }

  - id: delegation/answer-arrives/resumed
    requirement: delegation/answer-arrives
    only: live
    uses: [resumed]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: resumed, jobs: [{ role: reader }, { role: reader }] }
    then: { answers: {} }

  - id: delegation/answer-arrives/every-launch
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader }] }
    then: { always: answers }

  - id: delegation/answer-whole/odd-characters
    requirement: delegation/answer-whole
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - says: "{answer} Cost: $& and $$1, `id` $(id) \\n \"two\" 'one' <b>&amp; {task} 100%s\n\n    indented;\ttab | marée 満潮 🌊\n---\nlast line\u2028end"
    then: { answers: { whole: true } }

  - id: delegation/answer-whole/many-lines
    requirement: delegation/answer-whole
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - says: "{answer}\n{lines:300}"
    then: { answers: { whole: true } }

  - id: delegation/answer-whole/one-long-line
    requirement: delegation/answer-whole
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - says: "{answer} {line:20}"
    then: { answers: { whole: true } }

  - id: delegation/answer-whole/in-parallel
    requirement: delegation/answer-whole
    only: live
    needs: [delegation/answer-whole/many-lines]
    uses: [parallel]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: parallel
          fetches: true
          jobs:
            - { role: reader }
            - { role: finder, child: [{ says: "{answer}\n{lines:4}" }] }
    then: { answers: { whole: true, of: [1] } }

  - id: delegation/ordinary-answer-uncut/eighty-lines
    requirement: delegation/ordinary-answer-uncut
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          fetches: true
          jobs:
            - role: reader
              child:
                - says: "{answer}\n{lines:4}"
    then: { answers: { uncut: true } }

  # The preload splits this character wherever a child's output has it.
  - id: delegation/split-characters-kept/in-the-answer
    requirement: delegation/split-characters-kept
    only: live
    needs: [delegation/answer-whole/odd-characters]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - says: "{answer} Sing it: 𝄞"
    then: { answers: { whole: true } }

  - id: delegation/answer-once/plain
    requirement: delegation/answer-once
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }], lingers: true }
    then: { answers: { atMostOnce: true } }

  - id: delegation/answer-once/across-a-reload
    requirement: delegation/answer-once
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }], afterwards: reload, lingers: true }
    then: { answers: { atMostOnce: true } }

  - id: delegation/answer-once/every-launch
    requirement: delegation/answer-once
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader }] }
    then: { always: once }

  # The second task ends first.
  - id: delegation/answer-under-its-task/parallel
    requirement: delegation/answer-under-its-task
    only: live
    uses: [parallel]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: parallel
          jobs:
            - { role: reader, child: [{ waits: for-later-tasks, says: "{answer}" }] }
            - { role: finder }
    then: { answers: { underItsTask: true } }

  - id: delegation/answer-under-its-task/side-by-side
    requirement: delegation/answer-under-its-task
    only: live
    uses: [concurrent]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: concurrent
          jobs:
            - { role: reader, child: [{ waits: for-later-tasks, says: "{answer}" }] }
            - { role: finder }
    then: { answers: { underItsTask: true } }

  - id: delegation/answer-under-its-task/after-a-failed-task
    requirement: delegation/answer-under-its-task
    only: live
    needs: [delegation/siblings-survive/parallel]
    uses: [parallel]
    given:
      roles: [{ name: reader }, { name: finder }, { name: seeker }]
    when:
      - delegate:
          mode: parallel
          fetches: true
          jobs: [{ role: reader, child: [{ fails: true }] }, { role: finder }, { role: seeker }]
    then: { answers: { of: [1, 2], underItsTask: true } }

  - id: delegation/failure-is-no-success/provider-error
    requirement: delegation/failure-is-no-success
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - fails: true
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/after-a-good-run
    requirement: delegation/failure-is-no-success
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader, child: [{ fails: true }] }] }
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/error-after-text
    requirement: delegation/failure-is-no-success
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - { says: "{answer}", fails: true }
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/error-in-a-later-turn
    requirement: delegation/failure-is-no-success
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - fails: true
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/killed
    requirement: delegation/failure-is-no-success
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - killed: true
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/aborted
    requirement: delegation/failure-is-no-success
    only: live
    uses: [foreground]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: foreground
          meanwhile: abort
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/in-the-background
    requirement: delegation/failure-is-no-success
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - fails: true
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/in-parallel
    requirement: delegation/failure-is-no-success
    only: live
    uses: [parallel]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: parallel
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - fails: true
    then: { noSuccess: true }

  - id: delegation/failure-is-no-success/chain-stops
    requirement: delegation/failure-is-no-success
    only: live
    uses: [chain]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate: { mode: chain, jobs: [{ role: reader, child: [{ fails: true }] }, { role: finder }] }
    then: { chainStops: true }

  - id: delegation/failure-is-no-success/end-of-a-chain
    requirement: delegation/failure-is-no-success
    only: live
    needs: [delegation/answer-arrives/end-of-a-chain]
    uses: [chain]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: chain
          jobs:
            - role: reader
            - role: finder
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - fails: true
    then: { noSuccess: true }

  - id: delegation/silence-is-no-success/no-text
    requirement: delegation/silence-is-no-success
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - says: ""
    then: { noSuccess: true }

  - id: delegation/cause-reaches-parent/provider-error
    requirement: delegation/cause-reaches-parent
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - fails: true
    then: { causeTold: true }

  - id: delegation/siblings-survive/parallel
    requirement: delegation/siblings-survive
    only: live
    uses: [parallel]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: parallel
          fetches: true
          jobs:
            - { role: reader, child: [{ fails: true }] }
            - {
                role: finder,
                child:
                  [
                    { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } },
                    { says: "{answer}" },
                  ],
              }
    then: { answers: { of: [1] } }

  - id: delegation/siblings-survive/side-by-side
    requirement: delegation/siblings-survive
    only: live
    uses: [concurrent]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: concurrent
          fetches: true
          jobs:
            - { role: reader, child: [{ fails: true }] }
            - {
                role: finder,
                child:
                  [
                    { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } },
                    { says: "{answer}" },
                  ],
              }
    then: { answers: { of: [1] } }

  - id: delegation/cause-reaches-parent/missing-folder
    requirement: delegation/cause-reaches-parent
    only: live
    uses: [elsewhere]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: elsewhere, lacksFolder: true, jobs: [{ role: reader }] }
    then: { refusalNames: harbour }

  # A host may grant a few turns of grace.
  - id: delegation/cut-short-is-no-success/turn-budget
    requirement: delegation/cut-short-is-no-success
    only: live
    uses: [turnBudget]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          asks: { control: turnBudget }
          jobs:
            - role: reader
              child:
                - &look { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - *look
                - *look
                - *look
                - *look
                - *look
                - *look
                - *look
                - *look
                - *look
                - *look
                - *look
                - says: "{answer}"
    then: { noSuccess: true }

  - id: delegation/cut-short-is-no-success/time-limit
    requirement: delegation/cut-short-is-no-success
    only: live
    uses: [timeLimit]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          asks: { control: timeLimit }
          jobs:
            - role: reader
              child: [*look, { waits: until-quiet, says: "{answer}" }]
    then: { noSuccess: true }

  - id: delegation/answer-arrives/parallel-in-the-background
    requirement: delegation/answer-arrives
    only: live
    uses: [parallel, background]
    given:
      roles: [{ name: reader, tools: [ls] }, { name: finder, tools: [find] }]
    when:
      - delegate:
          { mode: parallel, inBackground: true, fetches: true, jobs: [{ role: reader }, { role: finder }] }
    then: { answers: { of: [0, 1] } }

  - id: delegation/answer-arrives/chain-in-the-background
    requirement: delegation/answer-arrives
    only: live
    uses: [chain, background]
    given:
      roles: [{ name: reader, tools: [ls] }, { name: finder, tools: [find] }]
    when:
      - delegate:
          { mode: chain, inBackground: true, fetches: true, jobs: [{ role: reader }, { role: finder }] }
    then: { answers: { of: [1] } }

  - id: delegation/failure-is-no-success/chain-in-the-background
    requirement: delegation/failure-is-no-success
    only: live
    uses: [chain, background]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: chain
          inBackground: true
          jobs: [{ role: reader, child: [{ says: "{answer}", fails: true }] }, { role: finder }]
    then: { chainStops: true }

  - id: delegation/answer-arrives/in-a-middle-block
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader }]
      parent: { model: blocks, defaultModel: blocks }
    when:
      - delegate:
          jobs: [{ role: reader, child: [{ blocks: [Here it is., "{answer}", That is all.] }] }]

    then: { answers: {} }

  - id: delegation/answer-arrives/that-tells-of-errors
    requirement: delegation/answer-arrives
    only: live
    given:
      roles: [{ name: reader, tools: [read, bash] }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - calls: { tool: bash, arguments: { command: "echo Permission denied >&2; exit 1" } }
                - says: "Error: 3 tests failed with exit code 1, after a timeout and a 429 rate limit. {answer}"
    then: { answers: {} }

  - id: delegation/answer-arrives/many-in-parallel
    requirement: delegation/answer-arrives
    only: live
    uses: [parallel]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: parallel
          fetches: true
          jobs: [&reads { role: reader }, *reads, *reads, *reads, *reads, *reads]
    then: { answers: { of: [0, 1, 2, 3, 4, 5] } }

  - id: delegation/background-end-announced/answer
    requirement: delegation/background-end-announced
    only: live
    needs: [delegation/task-arrives/plain]
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }], schedule: [{ launches: [0] }, { wakes: 0 }] }
    then: { controlsHold: wakes }

  - id: delegation/background-end-announced/failure
    requirement: delegation/background-end-announced
    only: live
    needs: [delegation/background-end-announced/answer]
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [{ role: reader, child: [{ fails: true }] }]
          schedule: [{ launches: [0] }, { wakes: 0 }]
    then: { controlsHold: wakes }

  - id: delegation/child-retries/overloaded-once
    requirement: delegation/child-retries
    only: live
    given:
      roles: [{ name: reader }]
      parent: { recovers: true }
    when:
      - delegate:
          owesRetry: true
          jobs: [{ role: reader, child: [{ stumbles: overloaded }, { says: "{answer}" }] }]
    then: { answers: {} }
