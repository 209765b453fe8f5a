# A child waits for its model while the user acts. If it then asks its model again, it has run on.
version: 3
needs: [delegation/answer-arrives/plain]
cases:
  - id: delegation/child-stops-with-parent/abort
    requirement: delegation/child-stops-with-parent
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
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
    then: { accountedFor: stopped-or-answers }

  - id: delegation/child-stops-with-parent/abort-in-parallel
    requirement: delegation/child-stops-with-parent
    only: live
    needs: [delegation/child-stops-with-parent/abort]
    uses: [parallel]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: parallel
          meanwhile: abort
          jobs:
            - role: reader
              child: &waits
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
            - { role: finder, child: *waits }
    then: { accountedFor: stopped-or-answers }

  - id: delegation/child-stops-with-parent/abort-in-a-chain
    requirement: delegation/child-stops-with-parent
    only: live
    needs: [delegation/child-stops-with-parent/abort]
    uses: [chain]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: chain
          meanwhile: abort
          jobs: [{ role: reader, child: *waits }, { role: finder }]
    then: { accountedFor: stopped-or-answers }

  # Hosts commonly run four or five children at once.
  - id: delegation/child-stops-with-parent/abort-with-tasks-queued
    requirement: delegation/child-stops-with-parent
    only: live
    needs: [delegation/child-stops-with-parent/abort]
    uses: [concurrent]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: concurrent
          meanwhile: abort
          jobs: [&waiting { role: reader, child: *waits }, *waiting, *waiting, *waiting, *waiting, *waiting]
    then: { accountedFor: stopped-or-answers }

  - id: delegation/child-stops-with-parent/quit
    requirement: delegation/child-stops-with-parent
    only: live
    uses: [foreground]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: foreground
          meanwhile: quit
          jobs:
            - role: reader
              child:
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
    then: { accountedFor: stopped }

  - id: delegation/background-child-accounted-for/reload
    requirement: delegation/background-child-accounted-for
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          meanwhile: reload
          jobs:
            - role: reader
              child:
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
    then: { accountedFor: stopped-or-answers, answers: { atMostOnce: true } }

  - id: delegation/background-child-accounted-for/new-session
    requirement: delegation/background-child-accounted-for
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          meanwhile: new-session
          jobs:
            - role: reader
              child:
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
    then: { accountedFor: stopped-or-answers, answers: { atMostOnce: true } }

  - id: delegation/answer-not-held-up/helper-shares-its-output
    requirement: delegation/answer-not-held-up
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - { leavesHelper: true, says: "{answer}" }
    then: { answers: {} }

  - id: delegation/follow-up-loses-nothing/while-the-child-works
    requirement: delegation/follow-up-loses-nothing
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          meanwhile: follow-up
          fetches: true
          jobs:
            - role: reader
              child:
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
    then: { answers: {} }

  # A timer that still uses the old session's context ends Pi.
  - id: delegation/pi-survives/new-session-after-a-result
    requirement: delegation/pi-survives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }], afterwards: new-session, lingers: true }
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/pi-survives/reload-after-a-result
    requirement: delegation/pi-survives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }], afterwards: reload, lingers: true }
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/pi-survives/new-session-while-a-child-runs
    requirement: delegation/pi-survives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          meanwhile: new-session
          jobs:
            - role: reader
              child:
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/pi-survives/reload-while-a-child-runs
    requirement: delegation/pi-survives
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          meanwhile: reload
          jobs:
            - role: reader
              child:
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/pi-survives/abort
    requirement: delegation/pi-survives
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
                - { waits: for-the-event, calls: { tool: read, arguments: { path: .git/HEAD } } }
                - says: "{answer}"
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  # A host that runs only so many children at once must get back the place of each aborted one.
  - id: delegation/pi-survives/many-aborts
    requirement: delegation/pi-survives
    only: live
    needs: [delegation/pi-survives/abort]
    uses: [foreground]
    given:
      roles: [{ name: reader }]
    when:
      - &abort
        delegate:
          mode: foreground
          meanwhile: abort
          jobs:
            [
              {
                role: reader,
                child: [{ waits: for-the-event, calls: { tool: ls, arguments: {} } }, { says: "{answer}" }],
              },
            ]
      - *abort
      - *abort
      - *abort
      - *abort
      - delegate: { jobs: [{ role: reader }] }
    then: { answers: {} }

  - id: delegation/pi-survives/every-experiment
    requirement: delegation/pi-survives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }], lingers: true }
    then: { always: survives }

  - id: delegation/child-stops-with-parent/abort-of-a-deaf-child
    requirement: delegation/child-stops-with-parent
    only: live
    needs: [delegation/child-stops-with-parent/abort]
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
                - {
                    ignoresSignals: true,
                    waits: for-the-event,
                    calls: { tool: read, arguments: { path: .git/HEAD } },
                  }
                - says: "{answer}"
    then: { accountedFor: stopped-or-answers }

  - id: delegation/answer-not-held-up/child-never-exits
    requirement: delegation/answer-not-held-up
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, child: [{ neverExits: true, says: "{answer}" }] }] }
    then: { answers: {} }

  - id: delegation/answer-not-held-up/child-never-exits-in-the-background
    requirement: delegation/answer-not-held-up
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [{ role: reader, child: [{ neverExits: true, says: "{answer}" }] }]
    then: { answers: {} }

  - id: delegation/child-stops-with-parent/abort-as-the-child-starts
    requirement: delegation/child-stops-with-parent
    only: live
    needs: [delegation/child-stops-with-parent/abort]
    uses: [foreground]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: foreground, meanwhile: abort, early: true, jobs: [*waiting] }
    then: { accountedFor: stopped-or-answers }

  - id: delegation/background-child-accounted-for/quit
    requirement: delegation/background-child-accounted-for
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: background, meanwhile: quit, jobs: [*waiting] }
    then: { accountedFor: stopped-or-answers }

  - id: delegation/answer-not-held-up/child-prints-noise
    requirement: delegation/answer-not-held-up
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, child: [{ printsNoise: true, says: "{answer}" }] }] }
    then: { answers: {} }

  - id: delegation/resuming-lasts/reload
    requirement: delegation/resuming-lasts
    only: live
    uses: [resumed]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: resumed, between: reload, jobs: [{ role: reader }, { role: reader }] }
    then: { arrives: { history: true } }

  - id: delegation/resuming-lasts/clone
    requirement: delegation/resuming-lasts
    only: live
    uses: [resumed]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: resumed, between: clone, jobs: [{ role: reader }, { role: reader }] }
    then: { arrives: { history: true } }
