version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/request-shape/unknown-field-beside-tasks
    requirement: direct-tasks/request-shape
    given:
      directRequest:
        value: &parallel
          mode: direct
          tasks:
            - { role: scout, name: Look, task: Job A, access: read }
            - { role: scout, name: Look, task: Job B, access: read }
        fault: { set: { /priority: high } }
    when: [sendRequest]
    then: { requestRefused: { at: priority } }

  - id: direct-tasks/refusals-give-reasons/not-an-object
    requirement: direct-tasks/refusals-give-reasons
    only: adapter
    given: { directRequest: { value: *parallel, fault: { instead: Job A } } }
    when: [sendRequest]
    then: { requestRefused: { wordedLike: [object] } }

  - id: direct-tasks/refusals-give-reasons/tasks-that-are-no-list
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /tasks: Job A } } } }
    when: [sendRequest]
    then: { requestRefused: { at: tasks, wordedLike: [array|list] } }

  - id: direct-tasks/refusals-give-reasons/task-that-is-no-object
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1: Job B } } } }
    when: [sendRequest]
    then: { requestRefused: { explains: ['tasks(\[1\]|/1)'], wordedLike: [object] } }

  - id: direct-tasks/refusals-give-reasons/access-that-was-given
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/access: inspect } } } }
    when: [sendRequest]
    then: { requestRefused: { mentions: [read, write, inspect], wordedLike: [chang|modif|edit|mutat] } }

  - id: direct-tasks/refusals-give-reasons/fields-of-a-task
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/tier: fast } } } }
    when: [sendRequest]
    then: { requestRefused: { at: "tasks[1].tier", explains: ['\bmodelClass\b'] } }

  - id: direct-tasks/refusals-give-reasons/fields-of-a-request
    requirement: direct-tasks/refusals-give-reasons
    given:
      directRequest:
        value: &single { mode: direct, role: scout, name: Look, task: Job A, access: read }
        fault: { set: { /steps: [] } }
    when: [sendRequest]
    then: { requestRefused: { at: steps, explains: ['\bchain\b'] } }

  - id: direct-tasks/refusals-give-reasons/missing-field
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { remove: [/role] } } }
    when: [sendRequest]
    then: { requestRefused: { at: role, wordedLike: [require|missing|needs|must have] } }

  - id: direct-tasks/refusals-give-reasons/model-classes
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { set: { /modelClass: huge } } } }
    when: [sendRequest]
    then: { requestRefused: { explains: ['\bfast\b', '\bbalanced\b', '\bfrontier\b', '\bfav\b'] } }

  - id: direct-tasks/refusals-give-reasons/form-of-a-reference
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { set: { /continueFrom: last } } } }
    when: [sendRequest]
    then: { requestRefused: { wordedLike: ['D\d+\.\d|D<|D\['] } }

  - id: direct-tasks/refusals-give-reasons/control-character
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { set: { /name: "One\tTwo" } } } }
    when: [sendRequest]
    then: { requestRefused: { wordedLike: ['control|printable|\btab|u001f'] } }

  - id: direct-tasks/refusals-give-reasons/length-of-a-name
    requirement: direct-tasks/refusals-give-reasons
    given:
      { directRequest: { value: *single, fault: { set: { /name: A name that goes on for much too long } } } }
    when: [sendRequest]
    then: { requestRefused: { explains: ['\b(29|30)\b'] } }

  - id: direct-tasks/refusals-give-reasons/nul
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/task: "a\0b" } } } }
    when: [sendRequest]
    then: { requestRefused: { wordedLike: ['\bnull?\b|control|0000'] } }

  - id: direct-tasks/refusals-give-reasons/blank-role
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { set: { /role: " " } } } }
    when: [sendRequest]
    then: { requestRefused: { at: role, wordedLike: &blank [empty|blank|white ?space] } }

  - id: direct-tasks/refusals-give-reasons/blank-model
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { set: { /model: " " } } } }
    when: [sendRequest]
    then: { requestRefused: { at: model, wordedLike: *blank } }

  - id: direct-tasks/refusals-give-reasons/field-that-selects-a-second-shape
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /access: read } } } }
    when: [sendRequest]
    then: { requestRefused: { at: access } }

  - id: direct-tasks/refusals-give-reasons/task-with-the-unknown-role
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *parallel, fault: { set: { /tasks/1/role: astronomer } } } }
    when: [sendRequest]
    then: { requestRefused: { explains: ['tasks(\[1\]|/1)'] } }

  # A host may run that mode or not; either way this request, which has no goal, is refused.
  - id: direct-tasks/refusals-give-reasons/isolated-mode
    requirement: direct-tasks/refusals-give-reasons
    given: { directRequest: { value: *single, fault: { set: { /mode: isolated } } } }
    when: [sendRequest]
    then: { requestRefused: { wordedLike: [isolated|goal] } }

  - id: direct-tasks/refusals-give-reasons/route-that-is-no-model
    requirement: direct-tasks/refusals-give-reasons
    when:
      - setRoutes: { routes: { frontier: telescope } }
      - delegateTask: { task: Job A, modelClass: frontier }
    then: { requestRefused: { explains: ['\b(frontier|telescope)\b'] } }

  - id: direct-tasks/refusals-give-reasons/reference-that-is-not-on-record
    requirement: direct-tasks/refusals-give-reasons
    when: [{ delegateTask: { task: Job A, continueFrom: D7.1 } }]
    then: { requestRefused: { wordedLike: ['record|unknown|found|\bno\b|exist'] } }

  - id: direct-tasks/refusals-give-reasons/launch-each-worker-that-cannot-be-continued
    requirement: direct-tasks/refusals-give-reasons
    when:
      - { delegateTask: { task: Job A }, then: { workersRunning: [Job A] } }
      - delegateTask: &again { task: Job B, continueFrom: D1.1 }
        then: { requestRefused: { wordedLike: [active|running|busy|finish|still|in progress] } }
      - { workerReplies: { worker: Job A, text: Apples }, then: { workflowResults: 1 } }
      - delegateTask: { chain: [*again, *again] }
        then:
          {
            requestRefused:
              { at: "chain[1].continueFrom", wordedLike: [once|twice|repeat|already|duplicate] },
          }
      - delegateTask: *again
      - { workerReplies: { worker: Job B, text: Pears }, then: { workflowResults: 2 } }
      - delegateTask: *again
    then: { requestRefused: { mentions: [D2.1] } }

  - id: direct-tasks/refusals-give-reasons/main-agents-call-in-progress
    requirement: direct-tasks/refusals-give-reasons
    only: adapter
    when: [{ mainCalls: { tool: write, unfinished: true } }, { delegateTask: { task: Job A, access: write } }]
    then: { requestRefused: { wordedLike: [main|parent|your|call] } }
