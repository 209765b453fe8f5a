version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  # No name holds a digit, so that only a count can match.
  - id: direct-tasks/results-explain-themselves/launch-outcome-count-and-session
    requirement: direct-tasks/results-explain-themselves
    when:
      - delegateTask:
          tasks: [{ name: Birds, task: Job A }, { name: Fish, task: Job B }, { name: Frogs, task: Job C }]
      - workerReplies: { worker: Job A, text: Many. }
      - workerReplies: { worker: Job B, text: " " }
      - workerReplies: { worker: Job C, text: Few. }
    then:
      workflowResult:
        explains: ['Birds.*\n[^]*Fish', '(?<![\w./-])2(?![\w.-])|\btwo\b', '\.jsonl']
        wordedLike: [fail, "empty|blank|nothing|no (final )?(answer|text|output)"]

  - id: direct-tasks/results-explain-themselves/launch-answers-that-are-no-completion
    requirement: direct-tasks/results-explain-themselves
    when:
      - delegateTask: { tasks: [{ task: Job A, access: write }, { task: Job B }] }
      - workerReplies: { worker: Job A, text: All done. }
        then:
          workflowResult:
            explains: ['\.jsonl']
            wordedLike: ['\bJSON\b', previous|earlier|prior|preceding|not (start|run)|skip]
            lacks: [undefined]
      - delegateTask: { task: Job C, access: write }
      - workerReplies: { worker: Job C, text: '{"answer":"Done."}' }
    then: { workflowResult: { number: 2, wordedLike: [outcome] } }

  - id: direct-tasks/results-explain-themselves/launch-stopped-and-cancelled
    requirement: direct-tasks/results-explain-themselves
    referenceOnly: A host need not send a result for a workflow that the user cancelled, and the originating release sends none.
    when:
      - { delegateTask: { task: Job A }, then: { workersRunning: [Job A] } }
      - {
          useMenu: { action: stop, reference: D1.1 },
          then: { workflowResult: { wordedLike: [stop|cancel|abort] } },
        }
      - { delegateTask: { task: Job B, access: write }, then: { workersRunning: [Job B] } }
      - useMenu: { action: cancel, reference: D2 }
    then: { workflowResult: { number: 2, wordedLike: [stop|cancel|abort] } }

  - id: direct-tasks/results-explain-themselves/launch-provider-error
    requirement: direct-tasks/results-explain-themselves
    when:
      - delegateTask: { task: Job A }
      - workerReplies: { worker: Job A, error: Out of tides }
    then: { workflowResult: { holds: [Out of tides] } }

  - id: direct-tasks/references-are-given/launch-workflow-worker-and-continuation
    requirement: direct-tasks/references-are-given
    when:
      - { delegateTask: { task: Job A }, then: { requestStarted: { explains: ['\bD1(?!\.?\d)'] } } }
      - workerReplies: { worker: Job A, text: Apples }
        then: { workflowResult: { explains: ['\bD1\.1\b'] } }
      - delegateTask: { name: Count again, task: Job B, continueFrom: D1.1 }
        then: { requestStarted: { explains: ['\bD2(?!\.?\d)'] } }
      - workerReplies: { worker: Job B, text: Pears }
    then: { workflowResult: { number: 2, explains: ['\bD2\.1\b', '\bD1\.1\b'], holds: [Count again] } }

  - id: direct-tasks/start-is-explained/launch-writer
    requirement: direct-tasks/start-is-explained
    when:
      - delegateTask: { task: Job A, access: write }
        then:
          {
            requestStarted: { wordedLike: [result|message|follow-?up|notif, reserv|checkout|lock|read-only] },
          }
      - workerReplies: { worker: Job A, completion: Done. }
    then: { workflowResults: 1 }

  - id: direct-tasks/cuts-are-marked/everything-written-before-a-stop
    requirement: direct-tasks/cuts-are-marked
    only: adapter
    when:
      - delegateTask: { task: Job A }
      - workerStirs: { worker: Job A, text: Apples }
      - workerStirs: { worker: Job A, text: Pears }
      - useMenu: { action: stop, reference: D1.1 }
    then: { workflowResult: { statuses: [rejected], explains: ['Apples\s+Pears'] } }

  - id: direct-tasks/cuts-are-marked/launch-partial-output
    requirement: direct-tasks/cuts-are-marked
    when:
      - delegateTask: { task: Job A }
      - workerReplies: { worker: Job A, text: Half of it, error: Out of tides }
        then: { workflowResult: { holds: [Half of it], lacks: […, truncated, omitted] } }
      - delegateTask: { task: Job B }
      - workerReplies: { worker: Job B, text: "ApplesPlums{a*990}Pears\n", error: Out of tides }
    then:
      workflowResult:
        number: 2
        holds: [Plums, Pears]
        lacks: [sPlums]
        wordedLike: [&cut '…|\.\.\.|truncat|omit|\bcut\b']

  # Wherever the cut falls, one of the two errors has a character across it.
  - id: direct-tasks/cuts-are-marked/launch-report
    requirement: direct-tasks/cuts-are-marked
    referenceOnly: It fills the report with a provider's error, which a host need not quote.
    when:
      - delegateTask: { task: Job A }
      - workerReplies: { worker: Job A, error: "{🔎*15000}" }
        then: { workflowResult: { wordedLike: [*cut], lacks: ["\ufffd"] } }
      - delegateTask: { task: Job B }
      - workerReplies: { worker: Job B, error: "a{🔎*15000}" }
    then: { workflowResult: { number: 2, lacks: ["\ufffd"] } }

  # The answer fails in 27.0.0, and later succeeds cut short.
  - id: direct-tasks/results-explain-themselves/launch-answer-over-the-limit
    requirement: direct-tasks/results-explain-themselves
    when:
      - delegateTask: { task: Job A }
      - workerReplies: { worker: Job A, text: "{a*40961}" }
    then: { workflowResult: { wordedLike: ['limit|exceed|too (long|large|big)|truncat|\bcut\b'] } }

  - id: direct-tasks/fields-are-trimmed/launch-name-task-and-model
    requirement: direct-tasks/fields-are-trimmed
    when:
      - delegateTask: { name: "\u2003Look\u2003", task: "\u2003Job A\u2003", model: " rolecall/other " }
      - workerReplies: { worker: Job A, text: Done. }
    then:
      workflowResult: { holds: [Look], lacks: ["\u2003"] }
      workersGot: [{ worker: Job A, notTold: ["\u2003"], model: other }]
