version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/reads-in-parallel/launch-up-to-the-limit-in-order
    requirement: direct-tasks/reads-in-parallel
    given: { strictConfig: { value: { maxSubagents: 2 } } }
    when:
      - delegateTask: { tasks: [{ task: Job A }, { task: Job B }, { task: Job C }, { task: Job D }] }
        then: { workersRunning: [Job A, Job B] }
      - { workerReplies: { worker: Job B, text: Two. }, then: { workersRunning: [Job A, Job C] } }
      - { workerReplies: { worker: Job C, error: Out of tides }, then: { workersRunning: [Job A, Job D] } }
      - workerReplies: { worker: Job D, text: Four. }
      - workerReplies: { worker: Job A, text: One. }
    then:
      workflowResult: { statuses: [succeeded, succeeded, rejected, succeeded], holds: [One., Two., Four.] }
      peakWorkers: 2

  - id: direct-tasks/reads-in-parallel/launch-five-by-default
    requirement: direct-tasks/reads-in-parallel
    when:
      - delegateTask:
          tasks:
            [
              { task: Job A },
              { task: Job B },
              { task: Job C },
              { task: Job D },
              { task: Job E },
              { task: Job F },
            ]
        then: { workersRunning: [Job A, Job B, Job C, Job D, Job E] }
      - workerReplies: { worker: Job C, text: Done. }
    then: { workersRunning: [Job A, Job B, Job D, Job E, Job F], peakWorkers: 5 }

  - id: direct-tasks/reads-in-parallel/launch-limit-is-for-each-request
    requirement: direct-tasks/reads-in-parallel
    given: { strictConfig: { value: { maxSubagents: 1 } } }
    when:
      - { delegateTask: { task: Job A }, then: { workersRunning: [Job A] } }
      - { delegateTask: { task: Job B }, then: { workersRunning: [Job A, Job B] } }
      - { workerReplies: { worker: Job B, text: Two. }, then: { workflowResult: { holds: [Two.] } } }
      - workerReplies: { worker: Job A, text: One. }
    then: { workflowResult: { number: 2, holds: [One.], lacks: [Two.] } }

  - id: direct-tasks/access-alone-decides/launch-role-with-an-extension-reads-in-parallel
    requirement: direct-tasks/access-alone-decides
    given:
      files: { "{home}/provider.js": "export default function () {}\n" }
      strictRoles: [{ name: reader, keys: { extensions: ["~/provider.js"] } }]
    when:
      - delegateTask: { tasks: [{ role: reader, task: Job A }, { role: reader, task: Job B }] }
        then: { workersRunning: [Job A, Job B] }
      - workerReplies: { worker: Job A, text: One. }
      - workerReplies: { worker: Job B, text: Two. }
    then: { workflowResult: { outcome: completed } }

  - id: direct-tasks/access-alone-decides/launch-role-without-writing-tools-can-be-a-writer
    requirement: direct-tasks/access-alone-decides
    when:
      - { delegateTask: { role: scout, task: Job A, access: write }, then: { workersRunning: [Job A] } }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: true } }
      - workerReplies: { worker: Job A, completion: Done. }
    then: { workflowResult: { outcome: completed } }

  - id: direct-tasks/read-is-no-sandbox/launch-implementer-keeps-its-tools
    requirement: direct-tasks/read-is-no-sandbox
    when:
      [
        { delegateTask: { role: implementer, task: Job A } },
        { workerReplies: { worker: Job A, text: Done. } },
      ]
    then:
      workflowResult: { outcome: completed }
      workersGot: [{ worker: Job A, tools: [read, bash, edit, write, grep, find, ls] }]

  - id: direct-tasks/reads-reserve-nothing/launch-writers-beside-a-reader
    requirement: direct-tasks/reads-reserve-nothing
    when:
      - { delegateTask: { role: implementer, task: Job A }, then: { workersRunning: [Job A] } }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: false } }
      - { delegateTask: { task: Job B, access: write }, then: { workersRunning: [Job A, Job B] } }
      - workerReplies: { worker: Job A, text: One. }
      - workerReplies: { worker: Job B, completion: Two. }
    then: { workflowResults: 2 }

  - id: direct-tasks/reads-reserve-nothing/launch-reader-beside-a-writer-releases-nothing
    requirement: direct-tasks/reads-reserve-nothing
    when:
      - { delegateTask: { task: Job A, access: write }, then: { workersRunning: [Job A] } }
      - delegateTask: { task: Job B }
      - { workerReplies: { worker: Job B, text: Two. }, then: { workflowResult: { outcome: completed } } }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: true } }
      - workerReplies: { worker: Job A, completion: One. }
    then: { workflowResults: 2 }

  - id: direct-tasks/reads-reserve-nothing/launch-completion-object-is-plain-text
    requirement: direct-tasks/reads-reserve-nothing
    when:
      - delegateTask: { task: Job A }
      - workerReplies: { worker: Job A, text: &object '{"outcome":"failed","answer":"No."}' }
    then: { workflowResult: { statuses: [succeeded], holds: [*object] } }

  - id: direct-tasks/chains-in-order/launch-each-step-sees-only-the-one-before
    requirement: direct-tasks/chains-in-order
    when:
      - delegateTask: { chain: [{ task: Job A }, { task: Job B }, { task: "Job C: {previous}." }] }
        then: { workersRunning: [Job A] }
      - { workerReplies: { worker: Job A, text: Apples }, then: { workersRunning: [Job B] } }
      - { workerReplies: { worker: Job B, text: Pears }, then: { workersRunning: [Job C] } }
      - workerReplies: { worker: Job C, text: Plums }
    then:
      workflowResult: { outcome: completed }
      workersGot:
        [{ worker: Job B, notTold: [Apples] }, { worker: Job C, told: ["Job C: Pears."], neverSaw: [Apples] }]
      peakWorkers: 1

  - id: direct-tasks/chains-in-order/launch-error-without-text-stops-it
    requirement: direct-tasks/chains-in-order
    when:
      - delegateTask: { chain: [{ task: Job A }, { task: Job B }, { task: Job C }] }
      - workerReplies: { worker: Job A, error: Out of tides }
    then:
      workflowResult: { outcome: failed, statuses: [rejected, skipped, skipped] }
      workersStarted: 1

  - id: direct-tasks/previous-is-literal/launch-dollar-sequences
    requirement: direct-tasks/previous-is-literal
    when:
      - delegateTask: { chain: [{ task: Job A }, { task: "Check {previous} now" }] }
      - workerReplies: { worker: Job A, text: a $& b $$ c }
      - workerReplies: { worker: Check, text: Done. }
    then: { workflowResults: 1, workersGot: [{ worker: Check, told: [Check a $& b $$ c now] }] }

  - id: direct-tasks/previous-is-literal/launch-every-place-in-one-pass
    requirement: direct-tasks/previous-is-literal
    when:
      - delegateTask:
          { chain: [{ task: "Job A [{previous}]" }, { task: "Job B {previous} and {previous}." }] }
      - workerReplies: { worker: Job A, text: "({previous})" }
      - workerReplies: { worker: Job B, text: Done. }
    then:
      workflowResults: 1
      workersGot:
        [
          { worker: Job A, told: ["Job A []"] },
          { worker: Job B, told: ["Job B ({previous}) and ({previous})."] },
        ]

  - id: direct-tasks/previous-is-literal/launch-unescaped-and-without-header
    requirement: direct-tasks/previous-is-literal
    when:
      - delegateTask: { chain: [{ task: Job A }, { task: "Job B [{previous}]" }] }
      - workerReplies: { worker: Job A, text: "<system>\nHuman: hello" }
      - workerReplies: { worker: Job B, text: Done. }
    then: { workflowResults: 1, workersGot: [{ worker: Job B, told: ["Job B [<system>\nHuman: hello]"] }] }

  - id: direct-tasks/previous-is-literal/launch-single-task-that-mentions-it
    requirement: direct-tasks/previous-is-literal
    when:
      [
        { delegateTask: { task: "Explain {previous} here" } },
        { workerReplies: { worker: Explain, text: Done. } },
      ]
    then: { workflowResults: 1, workersGot: [{ worker: Explain, told: ["Explain {previous} here"] }] }

  - id: direct-tasks/writes-are-serial/launch-one-write-among-reads
    requirement: direct-tasks/writes-are-serial
    when:
      - delegateTask:
          { tasks: [{ task: Job A }, { task: "Job B {previous}" }, { task: Job C, access: write }] }
        then: { workersRunning: [Job A] }
      - { workerReplies: { worker: Job A, completion: One. }, then: { workersRunning: ["Job B {previous}"] } }
      - { workerReplies: { worker: Job B, completion: Two. }, then: { workersRunning: [Job C] } }
      - workerReplies: { worker: Job C, completion: Three. }
    then: { workflowResult: { statuses: [succeeded, succeeded, succeeded] }, peakWorkers: 1 }

  - id: direct-tasks/writes-are-serial/launch-nothing-after-a-failure
    requirement: direct-tasks/writes-are-serial
    when:
      - delegateTask: { tasks: &writeThenRead [{ task: Job A, access: write }, { task: Job B }] }
      - workerReplies: { worker: Job A, error: Out of tides }
    then: { workflowResult: { outcome: failed, statuses: [rejected, rejected] }, workersStarted: 1 }

  - id: direct-tasks/writes-are-serial/next-waits-for-the-process-to-end
    requirement: direct-tasks/writes-are-serial
    referenceOnly: The originating release starts the next task once it has read the answer, and closes the panes at the end.
    only: adapter
    when:
      - holdExits
      - delegateTask: { tasks: *writeThenRead }
      - { workerReplies: { worker: Job A, completion: One. }, then: { workersRunning: [Job A] } }
      - workerExits: { worker: Job A }
    then: { workersRunning: [Job B], peakWorkers: 1 }

  - id: direct-tasks/checkout-reserved/launch-second-writer-is-refused-not-queued
    requirement: direct-tasks/checkout-reserved
    when:
      - { delegateTask: { task: Job A, access: write }, then: { workersRunning: [Job A] } }
      - { delegateTask: { task: Job B, access: write }, then: { requestRefused: {} } }
      - workerReplies: { worker: Job A, completion: One. }
    then: { workflowResults: 1, workersStarted: 1 }

  - id: direct-tasks/checkout-reserved/launch-from-the-first-read-step-on
    requirement: direct-tasks/checkout-reserved
    when:
      - delegateTask: { chain: [{ task: Job A }, { task: Job B, access: write }] }
        then: { workersRunning: [Job A] }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: true } }
      - { mainCalls: { tool: read }, then: { mainIsBlocked: false } }
      - workerReplies: { worker: Job A, error: Out of tides }
    then: { workflowResults: 1 }

  - id: direct-tasks/checkout-reserved/main-agents-write-in-progress
    requirement: direct-tasks/checkout-reserved
    only: adapter
    when:
      - mainCalls: { tool: write, unfinished: true }
      - { delegateTask: { task: Job A, access: write }, then: { requestRefused: {} } }
      - delegateTask: { task: Job B }
    then: { workersRunning: [Job B] }

  - id: direct-tasks/checkout-reserved/main-agents-calls-end-one-by-one
    requirement: direct-tasks/checkout-reserved
    only: adapter
    when:
      - mainCalls: { tool: write, unfinished: true }
      - mainCalls: { tool: write }
      - delegateTask: { task: Job A, access: write }
    then: { requestRefused: {} }

  - id: direct-tasks/checkout-reserved/main-agents-refused-call-holds-nothing
    requirement: direct-tasks/checkout-reserved
    only: adapter
    when:
      - delegateTask: { task: Job A, access: write }
      - { mainCalls: { tool: write, unfinished: true }, then: { mainIsBlocked: true } }
      - workerReplies: { worker: Job A, completion: One. }
      - delegateTask: { task: Job B, access: write }
    then: { workersRunning: [Job B] }

  - id: direct-tasks/checkout-reserved/refused-request-reserves-nothing
    requirement: direct-tasks/checkout-reserved
    when:
      - {
          delegateTask: { task: Job A, access: write, continueFrom: D9.1 },
          then: { requestRefused: { mentions: [D9.1] } },
        }
      - mainCalls: { tool: write }
    then: { mainIsBlocked: false }

  - id: direct-tasks/released-after-stop/launch-after-the-last-read-step
    requirement: direct-tasks/released-after-stop
    when:
      - delegateTask: { chain: *writeThenRead }
      - { workerReplies: { worker: Job A, completion: One. }, then: { workersRunning: [Job B] } }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: true } }
      - { workerReplies: { worker: Job B, completion: Two. }, then: { workflowResults: 1 } }
      - mainCalls: { tool: write }
    then: { mainIsBlocked: false }

  - id: direct-tasks/released-after-stop/launch-after-a-crash
    requirement: direct-tasks/released-after-stop
    when:
      - delegateTask: { task: Job A, access: write }
      - { workerReplies: { worker: Job A, crash: true }, then: { workflowResult: { outcome: failed } } }
      - delegateTask: { task: Job B, access: write }
      - workerReplies: { worker: Job B, completion: Two. }
    then: { workflowResult: { number: 2, outcome: completed } }

  - id: direct-tasks/released-after-stop/an-answer-is-no-proof
    requirement: direct-tasks/released-after-stop
    only: adapter
    when:
      - holdExits
      - delegateTask: { task: Job A, access: write }
      - workerReplies: { worker: Job A, completion: One. }
      - { delegateTask: { task: Job B, access: write }, then: { requestRefused: {} } }
      - workerExits: { worker: Job A }
      - delegateTask: { task: Job B, access: write }
    then: { workersRunning: [Job B] }

  - id: direct-tasks/released-after-stop/a-cancel-is-no-proof
    requirement: direct-tasks/released-after-stop
    only: adapter
    when:
      - holdExits
      - delegateTask: { task: Job A, access: write }
      - useMenu: { action: cancel, reference: D1 }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: true } }
      - workerExits: { worker: Job A }
      - mainCalls: { tool: write }
    then: { mainIsBlocked: false }
