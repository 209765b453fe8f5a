# What the parent can do to a child. Hosts commonly run four or five children at once, so the sixth is in a queue.
version: 3
needs: [delegation/answer-arrives/plain]
cases:
  - id: delegation/stop-ends-child/beside-a-sibling
    requirement: delegation/stop-ends-child
    only: live
    uses: [background, stop]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs:
            - &working
              role: reader
              child: [{ calls: { tool: read, arguments: { path: .git/HEAD } } }, { says: "{answer}" }]
            - *working
          schedule: [{ launches: [0] }, { launches: [1] }, { stop: 0 }]
    then: { controlsHold: stop, answers: { of: [1] } }

  - id: delegation/stop-ends-child/queued
    requirement: delegation/stop-ends-child
    only: live
    uses: [background, stop]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [*working, *working, *working, *working, *working, *working]
          schedule: [{ launches: [0, 1, 2, 3, 4, 5] }, { stop: 5 }]
    then: { controlsHold: stop, answers: { of: [0, 1, 2, 3] } }

  - id: delegation/stop-ends-child/deaf-child
    requirement: delegation/stop-ends-child
    only: live
    needs: [delegation/stop-ends-child/beside-a-sibling]
    uses: [background, stop]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs:
            - role: reader
              child:
                - { ignoresSignals: true, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
          schedule: [{ launches: [0] }, { stop: 0 }]
    then: { controlsHold: stop }

  - id: delegation/stop-ends-child/is-no-success
    requirement: delegation/stop-ends-child
    only: live
    needs: [delegation/stop-ends-child/beside-a-sibling]
    uses: [background, stop]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs:
            - role: reader
              child:
                - { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
                - calls: { tool: read, arguments: { path: .git/HEAD } }
                - says: "{answer}"
          schedule: [{ launches: [0] }, { cues: 0 }, { stop: 0 }]
    then: { noSuccess: true }

  - id: delegation/wait-lasts-until-the-end/queued
    requirement: delegation/wait-lasts-until-the-end
    only: live
    uses: [background, wait]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [*working, *working, *working, *working, *working, *working]
          schedule: [{ launches: [0, 1, 2, 3, 4, 5] }, { wait: 5 }]
    then: { controlsHold: wait }

  - id: delegation/wait-lasts-until-the-end/just-ended
    requirement: delegation/wait-lasts-until-the-end
    only: live
    uses: [background, wait]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [{ role: reader }]
          schedule: [{ launches: [0] }, { cues: 0, atOnce: true }, { wait: 0 }]
    then: { controlsHold: wait, answers: {} }

  - id: delegation/wait-lasts-until-the-end/while-a-sibling-ends
    requirement: delegation/wait-lasts-until-the-end
    only: live
    uses: [background, wait]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [{ role: reader }, { role: reader }]
          schedule: [{ launches: [0] }, { launches: [1] }, { wait: 0 }, { cues: 1 }, { cues: 0 }]
    then: { controlsHold: wait, answers: {} }

  - id: delegation/wait-lasts-until-the-end/child-fails
    requirement: delegation/wait-lasts-until-the-end
    only: live
    uses: [background, wait]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [{ role: reader, child: [{ fails: true }] }]
          schedule: [{ launches: [0] }, { wait: 0 }, { cues: 0 }]
    then: { controlsHold: wait }

  - id: delegation/inspecting-loses-nothing/while-the-child-works
    requirement: delegation/inspecting-loses-nothing
    only: live
    uses: [background, inspect]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [*working]
          schedule: [{ launches: [0] }, { inspect: 0 }]
    then: { answers: {} }

  - id: delegation/message-arrives/while-the-child-works
    requirement: delegation/message-arrives
    only: live
    uses: [background, write]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [*working]
          schedule: [{ launches: [0] }, { write: 0 }]
    then: { controlsHold: write }

  - id: delegation/message-arrives/in-its-last-turn
    requirement: delegation/message-arrives
    only: live
    uses: [background, write]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [{ role: reader }]
          schedule: [{ launches: [0] }, { write: 0 }]
    then: { controlsHold: write }

  - id: delegation/message-arrives/queued
    requirement: delegation/message-arrives
    only: live
    uses: [background, write]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [*working, *working, *working, *working, *working, *working]
          schedule: [{ launches: [0, 1, 2, 3, 4, 5] }, { write: 5 }]
    then: { controlsHold: write }

  - id: delegation/message-arrives/resumed-while-at-work
    requirement: delegation/message-arrives
    only: live
    uses: [background, resumed]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [*working]
          schedule: [{ launches: [0] }, { resume: 0 }]
    then: { controlsHold: oneRun }

  - id: delegation/id-reaches-parent/to-stop
    requirement: delegation/id-reaches-parent
    only: live
    uses: [background, stop]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [*working]
          schedule: [{ launches: [0] }, { stop: 0 }]
    then: { controlsHold: ids }

  - id: delegation/id-reaches-parent/to-write
    requirement: delegation/id-reaches-parent
    only: live
    uses: [background, write]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [*working]
          schedule: [{ launches: [0] }, { write: 0 }]
    then: { controlsHold: ids }

  - id: delegation/call-only-narrows/wider-tool
    requirement: delegation/call-only-narrows
    only: live
    needs: [catalog/tool-limit-kept/as-documented]
    uses: [callTools]
    given:
      roles: [{ name: reader, tools: [read] }]
    when:
      - delegate: { asks: { control: callTools, value: bash }, jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true, orAsked: true } }

  - id: delegation/call-choice-used/model
    requirement: delegation/call-choice-used
    only: live
    uses: [callModel]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { asks: { control: callModel, value: other }, jobs: [{ role: reader }] }
    then: { runsOn: { model: other, orTold: true } }

  - id: delegation/call-choice-used/model-beside-the-roles
    requirement: delegation/call-choice-used
    only: live
    uses: [callModel, model]
    given:
      roles: [{ name: reader, keys: { model: other } }]
    when:
      - delegate: { asks: { control: callModel, value: scripted }, jobs: [{ role: reader }] }
    then: { runsOn: { model: scripted, orRefused: true, orTold: true } }

  - id: delegation/call-choice-used/unknown-model
    requirement: delegation/call-choice-used
    only: live
    uses: [callModel]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { asks: { control: callModel, value: zeppelin }, jobs: [{ role: reader }] }
    then: { runsOn: { model: zeppelin, orRefused: true, orTold: true } }

  - id: delegation/call-choice-used/thinking
    requirement: delegation/call-choice-used
    only: live
    uses: [callThinking]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { asks: { control: callThinking, value: high }, jobs: [{ role: reader }] }
    then: { runsOn: { thinking: high, orTold: true } }

  - id: delegation/call-choice-used/unknown-level
    requirement: delegation/call-choice-used
    only: live
    uses: [callThinking]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { asks: { control: callThinking, value: furious }, jobs: [{ role: reader }] }
    then: { runsOn: { thinking: furious, orRefused: true, orTold: true } }

  - id: delegation/stop-ends-child/as-it-starts
    requirement: delegation/stop-ends-child
    only: live
    needs: [delegation/stop-ends-child/beside-a-sibling]
    uses: [background, stop]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [*working]
          schedule: [{ launches: [0], atOnce: true }, { stop: 0 }]
    then: { controlsHold: stop }

  - id: delegation/message-arrives/as-the-child-starts
    requirement: delegation/message-arrives
    only: live
    uses: [background, write]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs: [*working]
          schedule: [{ launches: [0], atOnce: true }, { write: 0 }]
    then: { controlsHold: write }

  - id: delegation/call-choice-used/turns-to-the-last
    requirement: delegation/call-choice-used
    only: live
    uses: [turnBudget]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { asks: { control: turnBudget }, jobs: [*working] }
    then: { answers: {} }
