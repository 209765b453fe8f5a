# A few schedules of the kind that --generate makes. On a host without a control, its moves are left out.
version: 3
needs: [delegation/answer-arrives/plain]
cases:
  - id: delegation/any-order/failures-before-the-queue
    requirement: delegation/any-order
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate:
          fetches: true
          jobs:
            - &fails { role: reader, child: [{ says: "{answer}", fails: true }] }
            - &dies { role: reader, child: [{ killed: true, fails: true }] }
            - *fails
            - *dies
            - &answers { role: reader }
            - *fails
          schedule: [{ launches: [0, 1, 2, 3, 4, 5] }, { cues: 1 }, { cues: 0, atOnce: true }, { cues: 3 }]
    then: { inAnyOrder: true }

  - id: delegation/any-order/stop-after-an-answer
    requirement: delegation/any-order
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate:
          fetches: true
          jobs:
            - *answers
            - &works { role: reader, child: [{ calls: { tool: ls, arguments: {} } }, { says: "{answer}" }] }
            - *answers
            - *works
          schedule:
            [
              { launches: [0, 1, 2] },
              { cues: 0 },
              { idles: true },
              { stop: 1 },
              { launches: [3] },
              { cues: 2 },
            ]
    then: { inAnyOrder: true }

  - id: delegation/any-order/endings-while-the-parent-is-busy
    requirement: delegation/any-order
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate:
          fetches: true
          jobs: [*answers, *answers, *fails]
          schedule:
            [
              { launches: [0, 1, 2] },
              { cues: 2, atOnce: true },
              { cues: 1, atOnce: true },
              { inspect: 0 },
              { cues: 0 },
            ]
    then: { inAnyOrder: true }

  - id: delegation/any-order/launch-after-an-abort
    requirement: delegation/any-order
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate:
          fetches: true
          jobs: [*works, *works, *answers]
          schedule: [{ launches: [0, 1] }, { cues: 0 }, { user: abort }, { launches: [2] }]
    then: { inAnyOrder: true }

  - id: delegation/any-order/stop-ahead-of-a-queue
    requirement: delegation/any-order
    only: live
    uses: [background, stop]
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate:
          mode: background
          fetches: true
          jobs: [*works, *answers, *answers, *answers, *answers, *answers]
          schedule: [{ launches: [0, 1, 2, 3, 4, 5] }, { stop: 0 }]
    then: { inAnyOrder: true }
