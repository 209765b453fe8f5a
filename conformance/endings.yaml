# Each ending is tried in each place. `npm run generate` makes the cases, in cases/delegation/endings.yaml.
places:
  foreground: { mode: foreground, tasks: [it] }
  background: { mode: background, tasks: [it] }
  first-in-parallel: { mode: parallel, tasks: [it, other] }
  end-of-a-chain: { mode: chain, tasks: [other, it], needs: [delegation/answer-arrives/end-of-a-chain] }
  start-of-a-chain: { mode: chain, tasks: [it, other], then: { chainStops: true }, only: [fails, killed] }
  resumed: { mode: resumed, tasks: [other, it], needs: [delegation/answer-arrives/resumed] }

endings:
  long:
    requirement: delegation/ordinary-answer-uncut
    child: [{ says: "{answer}\n{lines:1}" }]
    then: { answers: { uncut: true } }
  silent:
    requirement: delegation/silence-is-no-success
    child: [{ says: "" }]
  narrates:
    requirement: delegation/silence-is-no-success
    child:
      - &look { says: I will look first., calls: { tool: read, arguments: { path: .git/HEAD } } }
      - says: ""
  out-of-tokens:
    requirement: delegation/cut-short-is-no-success
    child: [{ says: "{answer}", cutShort: true }]
  fails:
    requirement: delegation/failure-is-no-success
    child: [{ says: "{answer}", fails: true }]
  killed:
    requirement: delegation/failure-is-no-success
    child: [*look, { killed: true }]
