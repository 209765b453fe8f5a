# Faulty variants of the reference. Each must fail the case that it names.
- caughtBy: direct-tasks/requests-run/launch-parallel-example
  fault: It reports tasks in the order in which they ended
  in: adapter
  edits:
    - file: direct-tasks/workflow.ts
      find: "jobs.flatMap((job) => this.results.get(job) ?? [])"
      replace: "[...this.results.values()]"

- caughtBy: direct-tasks/access-required/single-example-before
  fault: As in 26.x, a task needs no access
  in: adapter
  edits:
    - file: direct-tasks/request.ts
      find: "requestProblems(value)"
      replace: 'requestProblems(value).filter(({ path }) => path.at(-1) !== "access")'

- caughtBy: direct-tasks/request-shape/unknown-field-on-a-task
  fault: It ignores fields that it does not know
  in: adapter
  edits:
    - file: direct-tasks/request.ts
      find: "requestProblems(value)"
      replace: "requestProblems(value).filter((each) => !each.expectedKeys)"

- caughtBy: direct-tasks/reads-in-parallel/launch-up-to-the-limit-in-order
  fault: It starts every task at once
  in: adapter
  edits:
    - file: direct-tasks/workflow.ts
      find: "Math.min(maxSubagents, jobs.length)"
      replace: "jobs.length"

- caughtBy: direct-tasks/access-alone-decides/launch-role-with-an-extension-reads-in-parallel
  fault: As in 26.x, a Role's resources make it a writer
  in: adapter
  edits:
    - file: direct-tasks/delegator.ts
      find: 'writes ||= task.access === "write";'
      replace: 'writes ||= role.extensions.length + role.mcps.length > 0 || role.tools.some((tool) => ![...toolsBesideWriter, "git_read"].includes(tool));'

- caughtBy: direct-tasks/reads-reserve-nothing/launch-writers-beside-a-reader
  fault: Every request reserves the checkout
  in: adapter
  edits:
    - file: direct-tasks/delegator.ts
      find: "writes ? this.reserve(callId) : undefined"
      replace: "this.reserve(callId)"

- caughtBy: direct-tasks/read-is-no-sandbox/launch-implementer-keeps-its-tools
  fault: It takes the writing tools from a read task
  in: adapter
  edits:
    - file: direct-tasks/delegator.ts
      find: "this.parent.prepare(role,"
      replace: 'this.parent.prepare(task.access === "read" ? { ...role, tools: role.tools.filter((tool) => toolsBesideWriter.includes(tool)) } : role,'

- caughtBy: direct-tasks/chains-in-order/launch-error-without-text-stops-it
  fault: A chain goes on after a failure
  in: adapter
  edits:
    - file: direct-tasks/workflow.ts
      find: 'hasFailure && shape === "chain"'
      replace: "false"

- caughtBy: direct-tasks/previous-is-literal/launch-dollar-sequences
  fault: It expands dollar sequences
  in: adapter
  edits:
    - file: direct-tasks/workflow.ts
      find: "() => previous)"
      replace: "previous)"

- caughtBy: direct-tasks/writes-are-serial/launch-one-write-among-reads
  fault: The tasks of a writer run side by side
  in: adapter
  edits:
    - file: direct-tasks/workflow.ts
      find: 'writes || shape === "chain"'
      replace: 'shape === "chain"'

- caughtBy: direct-tasks/checkout-reserved/launch-second-writer-is-refused-not-queued
  fault: It admits a second writer
  in: adapter
  edits:
    - file: direct-tasks/checkout.ts
      find: "if (conflict) {"
      replace: "if (false) {"

- caughtBy: direct-tasks/released-after-stop/an-answer-is-no-proof
  fault: It takes an answer for the end of the worker
  in: adapter
  edits:
    - file: direct-tasks/worker.ts
      find: "await worker?.stop();"
      replace: "worker?.stop();"

- caughtBy: direct-tasks/completion-object/launch-blocked
  fault: Any outcome is a success
  in: adapter
  edits:
    - file: direct-tasks/answer.ts
      find: 'return outcome === "succeeded"'
      replace: "return true"

- caughtBy: direct-tasks/output-header/launch-before-the-answer
  fault: As in 26.x, there is no header
  in: adapter
  edits:
    - file: direct-tasks/report.ts
      find: "[outputHeader, "
      replace: "["

- caughtBy: direct-tasks/framing-escaped/launch-other-tags
  fault: It escapes only tags in lower case
  in: adapter
  edits:
    - file: direct-tasks/escape.ts
      find: '"gi"'
      replace: '"g"'

- caughtBy: direct-tasks/partial-output/launch-marked-and-failed
  fault: Text before an error is a success
  in: adapter
  edits:
    - file: direct-tasks/answer.ts
      find: "if (error !== undefined)"
      replace: 'if (error !== undefined && answer === "")'

- caughtBy: direct-tasks/size-caps/launch-share-is-counted-in-bytes
  fault: It counts characters
  in: adapter
  edits:
    - file: direct-tasks/answer.ts
      find: "Buffer.byteLength(answer)"
      replace: "answer.length"

- caughtBy: direct-tasks/failures-have-causes/launch-blank-answer
  fault: An empty answer is a success
  in: adapter
  edits:
    - file: direct-tasks/answer.ts
      find: 'answer.trim() === ""'
      replace: "false"

- caughtBy: direct-tasks/continue-resumes/launch-keeps-its-context
  fault: A continuation starts a new session
  in: adapter
  edits:
    - file: direct-tasks/continuation.ts
      find: "return sessionFile;"
      replace: 'return sessionFile.concat(".new");'

- caughtBy: direct-tasks/continue-same-role/launch-another-role
  fault: Any Role may continue a worker
  in: adapter
  edits:
    - file: direct-tasks/continuation.ts
      find: "record.role !== role"
      replace: "false"

- caughtBy: direct-tasks/continue-newest-only/launch-older-reference
  fault: An older reference still works
  in: adapter
  edits:
    - file: direct-tasks/continuation.ts
      find: "newest !== reference"
      replace: "false"

- caughtBy: direct-tasks/stop-one-worker/launch-the-other-goes-on
  fault: Stopping one worker stops all
  in: adapter
  edits:
    - file: direct-tasks/delegator.ts
      find: "workflow.stop(job);"
      replace: 'workflow.cancel("Stopped");'

- caughtBy: direct-tasks/writers-cancel-whole/launch-no-stop-even-of-a-read-task
  fault: A writer's workers can be stopped alone
  in: adapter
  edits:
    - file: direct-tasks/workflow.ts
      find: "this.plan.writes ? [] : "
      replace: ""

- caughtBy: direct-tasks/inspect-as-read/launch-scout-with-an-extension-beside-a-writer
  fault: As in 26.x, a scout with an extension counts as a writer
  says: No worker runs
  in: reference:direct
  edits:
    - file: direct-tasks/delegator.ts
      find: 'writes ||= task.access === "write";'
      replace: 'writes ||= task.access === "write" || role.extensions.length > 0;'

- caughtBy: direct-tasks/model-precedence/launch-tasks-class-over-the-roles
  fault: The Role's class beats the task's
  in: adapter
  edits:
    - file: direct-tasks/routes.ts
      find: "task.modelClass ?? role.modelClass"
      replace: "role.modelClass ?? task.modelClass"
