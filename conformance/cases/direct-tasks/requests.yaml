version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/requests-run/launch-single-example
    requirement: direct-tasks/requests-run
    needs: [catalog/host-loads/starts]
    given:
      directRequest:
        value:
          &single {
            mode: direct,
            role: scout,
            name: Map sign-in flow,
            task: Trace sign-in. Do not edit files.,
            access: read,
          }
    when: [sendRequest, { workerReplies: { worker: Trace sign-in, text: It starts in login.ts. } }]
    then: { workflowResult: { outcome: completed, statuses: [succeeded], holds: [It starts in login.ts.] } }

  - id: direct-tasks/requests-run/launch-parallel-example
    requirement: direct-tasks/requests-run
    given:
      directRequest:
        value: &parallel
          mode: direct
          tasks:
            - { role: scout, name: Inspect service, task: Inspect the service boundary., access: read }
            - { role: reviewer, name: Inspect tests, task: Inspect the test contract., access: read }
    when:
      - { sendRequest: {}, then: { workersRunning: [service boundary, test contract] } }
      - { workerReplies: { worker: test contract, text: Tests are thin. }, then: { workflowResults: 0 } }
      - workerReplies: { worker: service boundary, text: The service leaks. }
    then:
      workflowResult: { statuses: [succeeded, succeeded], holds: [The service leaks., Tests are thin.] }
      workersGot: [{ worker: test contract, tools: [read, grep, find, ls, git_read] }]
      workflowResults: 1

  - id: direct-tasks/requests-run/launch-chain-example
    requirement: direct-tasks/requests-run
    given:
      directRequest:
        value: &chain
          mode: direct
          chain:
            - { role: scout, name: Collect evidence, task: Collect exact evidence., access: read }
            - {
                role: implementer,
                name: Apply fix,
                task: "Fix the issue in this report and commit it:\n{previous}",
                access: write,
              }
    when:
      - sendRequest
      - workerReplies: { worker: Collect exact, completion: Line 7 is off by one. }
      - workerReplies: { worker: Fix the issue, completion: Fixed line 7. }
    then:
      workflowResult: { outcome: completed, statuses: [succeeded, succeeded], holds: [Fixed line 7.] }
      workersGot: [{ worker: Fix the issue, told: ["commit it:\nLine 7 is off by one."] }]
      peakWorkers: 1

  - id: direct-tasks/requests-run/launch-chain-changes-a-file
    requirement: direct-tasks/requests-run
    only: live
    given: { files: { "{cwd}/tide.txt": "High at noon.\n" } }
    when:
      - delegateTask:
          { chain: [{ task: Job A }, { role: implementer, task: "Job B: {previous}", access: write }] }
      - workerReplies: { worker: Job A, toolCall: { name: read, arguments: { path: tide.txt } } }
      - workerReplies: { worker: Job A, completion: Noon is wrong. }
      - workerReplies:
          {
            worker: "Job B: Noon is wrong.",
            toolCall: { name: write, arguments: { path: tide.txt, content: High at six. } },
          }
      - workerReplies: { worker: Job B, completion: Corrected. }
    then:
      workflowResult: { outcome: completed }
      workersGot: [{ worker: Job A, remembers: [High at noon.] }]
      checkoutHolds: { tide.txt: High at six. }

  - id: direct-tasks/requests-run/launch-with-the-roles-prompt-and-the-longest-name
    requirement: direct-tasks/requests-run
    given: { strictRoles: [{ name: reader, prompt: Speak only of lighthouses. }] }
    when:
      - delegateTask:
          { role: " reader ", name: "Twenty-nine characters, long.", task: /help with Job A, kind: text }
      - workerReplies: { worker: /help with Job A, text: Done. }
    then:
      workflowResult: { outcome: completed }
      workersGot: [{ worker: Job A, promptHolds: [Speak only of lighthouses.], tools: [read] }]

  - id: direct-tasks/access-required/single-example-before
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *single, fault: { remove: [/access] } } }
    when: [sendRequest]
    then: { requestRefused: { at: "access" } }

  - id: direct-tasks/access-required/parallel-example-before
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *parallel, fault: { remove: [/tasks/0/access, /tasks/1/access] } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[0].access" } }

  - id: direct-tasks/access-required/chain-example-before
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *chain, fault: { remove: [/chain/0/access, /chain/1/access] } } }
    when: [sendRequest]
    then: { requestRefused: { at: "chain[0].access" } }

  - id: direct-tasks/access-required/second-task-example
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *parallel, fault: { remove: [/tasks/1/access] } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[1].access" } }

  - id: direct-tasks/access-required/another-word
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *chain, fault: { set: { /chain/1/access: read-write } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "chain[1].access" } }

  - id: direct-tasks/access-required/upper-case
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *single, fault: { set: { /access: READ } } } }
    when: [sendRequest]
    then: { requestRefused: { at: access } }

  - id: direct-tasks/access-required/null
    requirement: direct-tasks/access-required
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/0/access: null } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[0].access" } }

  - id: direct-tasks/request-shape/no-mode
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *single, fault: { remove: [/mode] } } }
    when: [sendRequest]
    then: { requestRefused: { at: mode } }

  - id: direct-tasks/request-shape/no-shape
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { remove: [/tasks] } } }
    when: [sendRequest]
    then: { requestRefused: {} }

  - id: direct-tasks/request-shape/tasks-and-chain
    requirement: direct-tasks/request-shape
    given:
      {
        directRequest:
          {
            value: *parallel,
            fault: { set: { /chain: [&job { role: scout, name: More, task: Job, access: read }] } },
          },
      }
    when: [sendRequest]
    then: { requestRefused: {} }

  - id: direct-tasks/request-shape/task-field-beside-tasks
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { set: { /model: rolecall/other } } } }
    when: [sendRequest]
    then: { requestRefused: {} }

  - id: direct-tasks/request-shape/empty-tasks
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { set: { /tasks: [] } } } }
    when: [sendRequest]
    then: { requestRefused: { at: tasks } }

  - id: direct-tasks/request-shape/nine-steps
    requirement: direct-tasks/request-shape
    given:
      {
        directRequest:
          {
            value: *chain,
            fault: { set: { /chain: [*job, *job, *job, *job, *job, *job, *job, *job, *job] } },
          },
      }
    when: [sendRequest]
    then: { requestRefused: { at: chain } }

  - id: direct-tasks/request-shape/unknown-field-on-the-request
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *single, fault: { set: { /priority: high } } } }
    when: [sendRequest]
    then: { requestRefused: { at: priority } }

  - id: direct-tasks/request-shape/unknown-field-on-a-task
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/cwd: src } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[1].cwd" } }

  - id: direct-tasks/request-shape/no-role
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { remove: [/tasks/1/role] } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[1].role" } }

  - id: direct-tasks/request-shape/single-without-a-name
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *single, fault: { remove: [/name] } } }
    when: [sendRequest]
    then: { requestRefused: { at: name } }

  - id: direct-tasks/request-shape/name-of-thirty-characters
    requirement: direct-tasks/request-shape
    given:
      {
        directRequest: { value: *chain, fault: { set: { /chain/1/name: "Twenty-nine characters, long. " } } },
      }
    when: [sendRequest]
    then: { requestRefused: { at: "chain[1].name" } }

  - id: direct-tasks/request-shape/line-break-in-a-name
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/0/name: "One\nTwo" } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[0].name" } }

  - id: direct-tasks/request-shape/blank-task
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *chain, fault: { set: { /chain/1/task: " \n " } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "chain[1].task" } }

  - id: direct-tasks/request-shape/nul-in-a-task
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *single, fault: { set: { /task: "a\0b" } } } }
    when: [sendRequest]
    then: { requestRefused: { at: task } }

  - id: direct-tasks/request-shape/changeset-kind
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *single, fault: { set: { /kind: changeset } } } }
    when: [sendRequest]
    then: { requestRefused: { at: kind } }

  - id: direct-tasks/request-shape/unknown-model-class
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/modelClass: huge } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[1].modelClass" } }

  - id: direct-tasks/request-shape/workflow-in-place-of-a-worker
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *single, fault: { set: { /continueFrom: D7 } } } }
    when: [sendRequest]
    then: { requestRefused: { at: continueFrom } }

  - id: direct-tasks/request-shape/unknown-role
    requirement: direct-tasks/request-shape
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/role: reveiwer } } } }
    when: [sendRequest]
    then: { requestRefused: { mentions: [reveiwer] } }

  - id: direct-tasks/continue-same-role/reference-example-is-not-on-record
    requirement: direct-tasks/continue-same-role
    given: { directRequest: { value: *single, fault: { set: { /continueFrom: D7.1 } } } }
    when: [sendRequest]
    then: { requestRefused: { mentions: [D7.1] } }
