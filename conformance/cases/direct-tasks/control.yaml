version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/continue-resumes/launch-keeps-its-context
    requirement: direct-tasks/continue-resumes
    when:
      - &first { delegateTask: { task: Job A } }
      - &firstEnds { workerReplies: { worker: Job A, text: Apples }, then: { workflowResults: 1 } }
      - delegateTask: { task: Job B, continueFrom: D1.1 }
      - workerReplies: { worker: Job B, text: Pears }
    then:
      workflowResult: { number: 2, outcome: completed, holds: [Pears], lacks: [Apples] }
      workersGot: [{ worker: Job B, remembers: [Job A, Apples] }]

  - id: direct-tasks/continue-resumes/launch-fresh-without-it
    requirement: direct-tasks/continue-resumes
    when:
      [
        *first,
        *firstEnds,
        { delegateTask: { task: Job B } },
        { workerReplies: { worker: Job B, text: Pears } },
      ]
    then: { workflowResults: 2, workersGot: [{ worker: Job B, neverSaw: [Apples] }] }

  - id: direct-tasks/continue-resumes/launch-by-position-as-a-writer-on-another-model
    requirement: direct-tasks/continue-resumes
    when:
      - delegateTask: { tasks: [{ task: Job A }, { task: Job B }] }
      - workerReplies: { worker: Job B, text: Pears }
      - *firstEnds
      - delegateTask: { task: Job C, continueFrom: D1.2, access: write, model: rolecall/other }
      - workerReplies: { worker: Job C, completion: Plums }
    then:
      workflowResult: { number: 2, outcome: completed }
      workersGot: [{ worker: Job C, remembers: [Pears], neverSaw: [Apples], model: other }]

  - id: direct-tasks/continue-resumes/launch-after-a-provider-error
    requirement: direct-tasks/continue-resumes
    when:
      - *first
      - { workerReplies: { worker: Job A, error: Out of tides }, then: { workflowResults: 1 } }
      - delegateTask: { task: Job B, continueFrom: D1.1 }
      - workerReplies: { worker: Job B, text: Pears }
    then:
      {
        workflowResult: { number: 2, outcome: completed },
        workersGot: [{ worker: Job B, remembers: [Job A] }],
      }

  - id: direct-tasks/continue-same-role/launch-another-role
    requirement: direct-tasks/continue-same-role
    when: [*first, *firstEnds, { delegateTask: { role: reviewer, task: Job B, continueFrom: D1.1 } }]
    then: { requestRefused: { mentions: [D1.1, scout] } }

  - id: direct-tasks/continue-same-role/launch-worker-that-still-runs
    requirement: direct-tasks/continue-same-role
    when:
      - { delegateTask: { task: Job A }, then: { workersRunning: [Job A] } }
      - { delegateTask: { task: Job B, continueFrom: D1.1 }, then: { requestRefused: { mentions: [D1.1] } } }
      - *firstEnds
    then: { workersStarted: 1 }

  - id: direct-tasks/continue-same-role/launch-step-that-was-skipped
    requirement: direct-tasks/continue-same-role
    when:
      - delegateTask: { chain: [{ task: Job A }, { task: Job B }] }
      - { workerReplies: { worker: Job A, error: Out of tides }, then: { workflowResults: 1 } }
      - delegateTask: { task: Job C, continueFrom: D1.2 }
    then: { requestRefused: { mentions: [D1.2] } }

  - id: direct-tasks/continue-newest-only/launch-older-reference
    requirement: direct-tasks/continue-newest-only
    when:
      - *first
      - *firstEnds
      - delegateTask: { task: Job B, continueFrom: D1.1 }
      - { workerReplies: { worker: Job B, text: Pears }, then: { workflowResults: 2 } }
      - { delegateTask: { task: Job C, continueFrom: D1.1 }, then: { requestRefused: { mentions: [D1.1] } } }
      - delegateTask: { task: Job D, continueFrom: D2.1 }
      - workerReplies: { worker: Job D, text: Plums }
    then: { workflowResults: 3, workersGot: [{ worker: Job D, remembers: [Apples, Pears] }] }

  - id: direct-tasks/continue-newest-only/launch-twice-in-one-request
    requirement: direct-tasks/continue-newest-only
    when:
      - *first
      - *firstEnds
      - delegateTask: { chain: [{ task: Job B, continueFrom: D1.1 }, { task: Job C, continueFrom: D1.1 }] }
    then: { requestRefused: {} }

  - id: direct-tasks/stop-one-worker/launch-the-other-goes-on
    requirement: direct-tasks/stop-one-worker
    when:
      - {
          delegateTask: { tasks: [{ task: Job A }, { task: Job B }] },
          then: { workersRunning: [Job A, Job B] },
        }
      - { useMenu: { action: stop, reference: D1.2 }, then: { menuOffers: true } }
      - { then: { workersRunning: [Job A], workflowResults: 0 } }
      - workerReplies: { worker: Job A, text: Apples }
    then:
      {
        workflowResult: { outcome: failed, statuses: [succeeded, rejected], holds: [Apples] },
        workflowResults: 1,
      }

  - id: direct-tasks/stop-one-worker/launch-its-place-goes-to-the-next
    requirement: direct-tasks/stop-one-worker
    given: { strictConfig: { value: { maxSubagents: 1 } } }
    when:
      - { delegateTask: { tasks: [{ task: Job A }, { task: Job B }] }, then: { workersRunning: [Job A] } }
      - { useMenu: { action: stop, reference: D1.2 }, then: { menuOffers: false } }
      - { useMenu: { action: stop, reference: D1.1 }, then: { workersRunning: [Job B] } }
      - { useMenu: { action: stop, reference: D1.1 }, then: { menuOffers: false } }
      - workerReplies: { worker: Job B, text: Pears }
    then: { workflowResult: { statuses: [rejected, succeeded] }, peakWorkers: 1 }

  - id: direct-tasks/stop-one-worker/launch-in-a-chain
    requirement: direct-tasks/stop-one-worker
    when:
      - { delegateTask: { chain: [{ task: Job A }, { task: Job B }] }, then: { workersRunning: [Job A] } }
      - useMenu: { action: stop, reference: D1.1 }
    then: { workflowResult: { statuses: [rejected, skipped] }, workersStarted: 1 }

  - id: direct-tasks/writers-cancel-whole/launch-no-stop-even-of-a-read-task
    requirement: direct-tasks/writers-cancel-whole
    when:
      - delegateTask: { tasks: [{ task: Job A }, { task: Job B, access: write }] }
        then: { workersRunning: [Job A] }
      - { useMenu: { action: stop, reference: D1.1 }, then: { menuOffers: false, workersRunning: [Job A] } }
      - workerReplies: { worker: Job A, error: Out of tides }
    then: { workflowResults: 1 }

  - id: direct-tasks/writers-cancel-whole/launch-cancel-releases-and-spares-other-workflows
    requirement: direct-tasks/writers-cancel-whole
    when:
      - delegateTask: { tasks: [{ task: Job A, access: write }, { task: Job B }] }
      - { delegateTask: { task: Job C }, then: { workersRunning: [Job A, Job C] } }
      - { useMenu: { action: cancel, reference: D1 }, then: { menuOffers: true } }
      - { then: { workersRunning: [Job C] } }
      - { mainCalls: { tool: write }, then: { mainIsBlocked: false } }
    then: { workersStarted: 2 }

  - id: direct-tasks/writers-cancel-whole/launch-readers-can-be-cancelled-too
    requirement: direct-tasks/writers-cancel-whole
    given: { strictConfig: { value: { maxSubagents: 2 } } }
    when:
      - delegateTask: { tasks: [{ task: Job A }, { task: Job B }, { task: Job C }] }
        then: { workersRunning: [Job A, Job B] }
      - { useMenu: { action: cancel, reference: D1 }, then: { menuOffers: true } }
    then: { workersRunning: [], workersStarted: 2 }

  - id: direct-tasks/writers-cancel-whole/launch-nothing-to-cancel-after-the-result
    requirement: direct-tasks/writers-cancel-whole
    when:
      - *first
      - *firstEnds
      - { delegateTask: { task: Job B, access: write }, then: { workersRunning: [Job B] } }
      - useMenu: { action: cancel, reference: D1 }
    then: { workersRunning: [Job B], workflowResults: 1 }

  - id: direct-tasks/inspect-as-read/launch-scout-with-an-extension-beside-a-writer
    requirement: direct-tasks/inspect-as-read
    referenceOnly: The originating release inspects only isolated requests, which are outside the contract, and sends no result.
    only: live
    given:
      files:
        "{home}/sextant.js": |
          export default (pi) =>
            pi.registerTool({
              name: "sextant",
              label: "Sextant",
              description: "Takes a bearing",
              parameters: { type: "object", properties: {} },
              execute: async () => ({ content: [{ type: "text", text: "North" }] }),
            });
      strictRoles: [{ name: scout, keys: { tools: [read, sextant], extensions: ["~/sextant.js"] } }]
    when:
      - { delegateTask: { role: implementer, task: Job A, access: write }, then: { workersRunning: [Job A] } }
      - { useMenu: { action: inspect }, then: { menuOffers: true } }
      - {
          workerReplies: { worker: D1, text: It is still at work. },
          then: { workflowResult: { outcome: completed } },
        }
      - workerReplies: { worker: Job A, completion: Done. }
    then: { workflowResults: 2, workersGot: [{ worker: D1, tools: [read, sextant] }] }

  - id: direct-tasks/survives-the-parent/launch-reload-after-a-result
    requirement: direct-tasks/survives-the-parent
    when:
      - *first
      - *firstEnds
      - reloadParent
      - delegateTask: { task: Job B, continueFrom: D1.1 }
      - workerReplies: { worker: Job B, text: Pears }
    then:
      workflowResult: { number: 2, holds: [Pears] }
      workersGot: [{ worker: Job B, remembers: [Apples] }]
      workflowResults: 2

  - id: direct-tasks/survives-the-parent/launch-writer-after-a-killed-parent
    requirement: direct-tasks/survives-the-parent
    when:
      - { delegateTask: { task: Job A, access: write }, then: { workersRunning: [Job A] } }
      - restart
      - delegateTask: { task: Job B, access: write }
      - workerReplies: { worker: Job B, completion: Pears }
    then: { workflowResult: { outcome: completed } }
