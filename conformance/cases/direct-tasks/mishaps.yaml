# What only a simulation can bring about at will: time, further parents, and their deaths.
version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/idle-timeout/ten-minutes-since-the-last-sign-of-life
    requirement: direct-tasks/idle-timeout
    only: adapter
    when:
      - delegateTask: { tasks: [{ task: Job A }, { task: Job B }] }
      - { idleWorkers: { minutes: 9 }, then: { workersRunning: [Job A, Job B] } }
      - workerStirs: { worker: Job B }
      - { idleWorkers: { minutes: 2 }, then: { workersRunning: [Job B] } }
      - workerReplies: { worker: Job B, text: Pears }
    then:
      { workflowResult: { statuses: [rejected, succeeded], wordedLike: [idle|inactiv|silen|time(d )?out] } }

  - id: direct-tasks/idle-timeout/configured-time
    requirement: direct-tasks/idle-timeout
    only: adapter
    given: { strictConfig: { value: { timeout: { idleMinutes: 3 } } } }
    when:
      - &writer { delegateTask: { task: Job A, access: write } }
      - { idleWorkers: { minutes: 2 }, then: { workersRunning: [Job A] } }
      - idleWorkers: { minutes: 2 }
    then: { workersRunning: [], workflowResult: { statuses: [rejected] } }

  - id: direct-tasks/failed-start/second-task-of-a-writer
    requirement: direct-tasks/failed-start
    only: adapter
    when:
      - delegateTask: { tasks: [{ task: Job A, access: write }, { task: Job B }] }
      - failWorkerStarts: { error: No room for a process }
      - workerReplies: { worker: Job A, completion: Apples }
      - mainCalls: { tool: write }
    then:
      workflowResult:
        { statuses: [succeeded, rejected], holds: [No room for a process], lacks: [artial output] }
      mainIsBlocked: false

  - id: direct-tasks/continue-needs-its-session/deleted
    requirement: direct-tasks/continue-needs-its-session
    only: adapter
    when:
      - &reader { delegateTask: { task: Job A } }
      - &readerEnds { workerReplies: { worker: Job A, text: Apples } }
      - changeWorkerSession: { worker: Job A }
      - &continuation { delegateTask: { task: Job B, continueFrom: D1.1 } }
    then: &noSession
      requestRefused: { mentions: [D1.1], wordedLike: ['missing|\bno\b|found|exist|gone|empty|unfinished'] }

  - id: direct-tasks/continue-needs-its-session/emptied
    requirement: direct-tasks/continue-needs-its-session
    only: adapter
    when: [*reader, *readerEnds, { changeWorkerSession: { worker: Job A, bytes: 0 } }, *continuation]
    then: *noSession

  - id: direct-tasks/continue-needs-its-session/one-byte-too-large
    requirement: direct-tasks/continue-needs-its-session
    only: adapter
    when: [*reader, *readerEnds, { changeWorkerSession: { worker: Job A, bytes: 16777217 } }, *continuation]
    then:
      {
        requestRefused:
          { mentions: [D1.1], wordedLike: ['\b16 ?Mi?B|\b16,?777,?216\b|too (large|big|long)'] },
      }

  - id: direct-tasks/continue-needs-its-session/resumed-in-another-checkout
    requirement: direct-tasks/continue-needs-its-session
    only: adapter
    given: &nestedRepository
      files: { "{cwd}/vendor/.git/HEAD": "ref: refs/heads/main\n" }
      folders: ["{cwd}/vendor/.git/objects", "{cwd}/vendor/.git/refs", "{cwd}/vendor/src"]
    when:
      - *reader
      - *readerEnds
      - &quit { endTaskParent: { how: quit } }
      - openTaskParent: { folder: "{cwd}/vendor", resumes: true }
      - *continuation
    then:
      { requestRefused: { mentions: [D1.1], wordedLike: [checkout|repository|folder|directory|workspace] } }

  - id: direct-tasks/checkout-spans-parents/parent-in-a-subfolder
    requirement: direct-tasks/checkout-spans-parents
    only: adapter
    given: *nestedRepository
    when:
      - openTaskParent: { folder: "{cwd}/vendor" }
      - *writer
      - openTaskParent: { folder: "{cwd}/vendor/src" }
      - &secondWriter { delegateTask: { task: Job B, access: write } }
      - mainCalls: { tool: write }
    then: { requestRefused: { wordedLike: [other|process|elsewhere] }, mainIsBlocked: true }

  - id: direct-tasks/checkout-spans-parents/parent-in-a-nested-repository
    requirement: direct-tasks/checkout-spans-parents
    only: adapter
    given: *nestedRepository
    when: [*writer, { openTaskParent: { folder: "{cwd}/vendor/src" } }, *secondWriter]
    then: { workersRunning: [Job A, Job B] }

  # A host may also end the orphan, and then admit the writer.
  - id: direct-tasks/checkout-spans-parents/worker-that-outlives-its-parent
    requirement: direct-tasks/checkout-spans-parents
    only: adapter
    when: [*writer, &kill { endTaskParent: { how: kill } }, &next { openTaskParent: {} }, *secondWriter]
    then: { anyOf: [{ requestRefused: {} }, { workersRunning: [Job B] }] }

  - id: direct-tasks/survives-the-parent/writer-after-the-orphan-has-ended
    requirement: direct-tasks/survives-the-parent
    only: adapter
    when: [*writer, *kill, { workerExits: { worker: Job A } }, *next, *secondWriter]
    then: &secondWriterRuns { workersRunning: [Job B] }

  - id: direct-tasks/survives-the-parent/writer-after-a-reboot
    requirement: direct-tasks/survives-the-parent
    only: adapter
    when: [*writer, { endTaskParent: { how: reboot } }, *next, *secondWriter]
    then: *secondWriterRuns

  - id: direct-tasks/survives-the-parent/writer-after-a-power-cut
    requirement: direct-tasks/survives-the-parent
    only: adapter
    when: [*writer, { endTaskParent: { how: power-cut } }, *next, *secondWriter]
    then: *secondWriterRuns

  - id: direct-tasks/survives-the-parent/request-that-arrives-as-it-quits
    requirement: direct-tasks/survives-the-parent
    only: adapter
    when:
      - *quit
      - { delegateTask: { task: Job A, access: write }, then: { requestRefused: { explains: ['\w'] } } }
      - *next
      - *secondWriter
    then: *secondWriterRuns

  - id: direct-tasks/survives-the-parent/references-go-on-in-a-resumed-session
    requirement: direct-tasks/survives-the-parent
    only: adapter
    when:
      - *reader
      - *readerEnds
      - *quit
      - openTaskParent: { resumes: true }
      - delegateTask: { task: Job B }
      - workerReplies: { worker: Job B, text: Pears }
      - delegateTask: { task: Job C, continueFrom: D2.1 }
    then: { workersGot: [{ worker: Job C, remembers: [Pears], neverSaw: [Apples] }] }
