version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/requests-run/launch-result-names-each-worker
    requirement: direct-tasks/requests-run
    when:
      - delegateTask: { tasks: [{ name: Count birds, task: Job A }, { name: Count fish, task: Job B }] }
      - workerReplies: { worker: Job A, text: Seven. }
      - workerReplies: { worker: Job B, error: The pond froze. }
    then: { workflowResult: { holds: [Count birds, Count fish], statuses: [succeeded, rejected] } }

  - id: direct-tasks/completion-object/launch-writer-is-told-its-form
    requirement: direct-tasks/completion-object
    when:
      [
        { delegateTask: { task: Job A, access: write } },
        { workerReplies: { worker: Job A, completion: Done. } },
      ]
    then:
      anyOf:
        - workersGot: [{ worker: Job A, told: [outcome, succeeded, answer] }]
        - workersGot: [{ worker: Job A, promptHolds: [outcome, succeeded, answer] }]

  - id: direct-tasks/continue-newest-only/launch-sessions-are-kept-apart
    requirement: direct-tasks/continue-newest-only
    when:
      - delegateTask: { tasks: [{ task: Job A }, { task: Job B }] }
      - workerReplies: { worker: Job A, text: Apples. }
      - { workerReplies: { worker: Job B, text: Beans. }, then: { workflowResults: 1 } }
      - delegateTask: { task: Job C, continueFrom: D1.1 }
      - workerReplies: { worker: Job C, text: Done. }
    then: { workersGot: [{ worker: Job C, remembers: [Apples.], neverSaw: [Beans.] }] }

  - id: direct-tasks/continue-same-role/launch-session-that-a-waiting-step-will-resume
    requirement: direct-tasks/continue-same-role
    when:
      - delegateTask: { task: Job A }
      - { workerReplies: { worker: Job A, text: Apples. }, then: { workflowResults: 1 } }
      - delegateTask: { chain: [{ task: Job B }, { task: Job C, continueFrom: D1.1 }] }
        then: { workersRunning: [Job B] }
      - delegateTask: { task: Job D, continueFrom: D1.1 }
    then: { requestRefused: { mentions: [D1.1] } }

  - id: direct-tasks/writers-cancel-whole/launch-later-workflow-alone
    requirement: direct-tasks/writers-cancel-whole
    when:
      - delegateTask: { task: Job A }
      - { delegateTask: { task: Job B, access: write }, then: { workersRunning: [Job A, Job B] } }
      - useMenu: { action: cancel, reference: D2 }
    then: { menuOffers: true, workersRunning: [Job A] }

  - id: direct-tasks/request-shape/unknown-role-of-a-later-step
    requirement: direct-tasks/request-shape
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: astronomer, task: Job B }] } }]
    then: { requestRefused: { mentions: [astronomer] } }

  - id: direct-tasks/request-shape/blank-name-of-a-later-task
    requirement: direct-tasks/request-shape
    given:
      directRequest:
        value:
          mode: direct
          tasks: [&task { role: scout, name: Look, task: Job A, access: read }, *task]
        fault: { set: { /tasks: [*task, { role: scout, name: "  ", task: Job B, access: read }] } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[1].name" } }
