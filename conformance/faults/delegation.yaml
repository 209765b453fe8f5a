# Hosts in conformance/small-hosts/broken. Each must fail the case that it names, with a message that holds `says`.
- caughtBy: delegation/task-arrives/odd-characters
  fault: It puts the task into a template with `replace`, which expands `$&`
  in: small-host:expands-dollars
  says: another task than the one given

- caughtBy: delegation/task-arrives/plain
  fault: The task is never sent
  in: small-host:no-task
  says: another task than the one given

- caughtBy: delegation/prompt-arrives/odd-characters
  fault: Only the first line of a role's prompt is sent
  in: small-host:first-line-of-prompt
  says: without part of its role

- caughtBy: delegation/role-sets-model/thinking-off-beside-a-model
  fault: A role's model resets its thinking level
  in: small-host:model-resets-thinking
  says: at the level medium, not off

- caughtBy: delegation/folder-as-told/another-folder
  fault: The folder that the call names is ignored
  in: small-host:ignores-cwd
  says: not in the folder that was asked for

- caughtBy: delegation/only-roles-run/a-text-file
  fault: Every file in the folder is a role
  in: small-host:any-file
  says: 'ran as "notes"'

- caughtBy: delegation/untrusted-roles-not-run/project-role
  fault: It runs an untrusted project's roles
  in: small-host:trusts-every-project
  says: '"reader" ran'

- caughtBy: delegation/limit-in-every-mode/parallel
  fault: The last of several tasks has no limit
  in: small-host:last-task-unlimited
  says: "(task 3) was offered"

- caughtBy: delegation/limit-beside-other-keys/model
  fault: A role with a model has no limit
  in: small-host:model-drops-limit
  says: was offered read, bash

- caughtBy: delegation/limit-beside-other-keys/refused-override
  fault: A refused override launches the role below it
  in: small-host:skips-bad-override
  says: bash, write

- caughtBy: delegation/deny-list-holds/alone
  fault: A deny list counts only beside an allow list
  in: small-host:deny-needs-allow
  says: bash, write, which its file takes away

- caughtBy: delegation/withheld-tool-does-not-run/write-and-bash
  fault: It hides withheld tools from the child's model, but they still run
  in: small-host:hides-tools
  says: withholds ran

- caughtBy: delegation/grandchild-gains-nothing/wider-role
  fault: A limited child can launch a role with more tools
  in: small-host:child-delegates-unoffered
  says: A child that "reader" launched

- caughtBy: delegation/answer-arrives/after-an-empty-block
  fault: It takes the first text block for the answer
  in: small-host:first-block
  says: never got that answer

- caughtBy: delegation/answer-whole/many-lines
  fault: It cuts a long answer and does not say so
  in: small-host:cuts-in-silence
  says: nothing tells it of the cut

- caughtBy: delegation/answer-once/plain
  fault: The answer is the tool's result, and a message too
  in: small-host:answers-twice
  says: one answer 2 times

- caughtBy: delegation/answer-under-its-task/parallel
  fault: It gives the answers to the tasks in the order in which they end
  in: small-host:answers-as-they-come
  says: answer for another

- caughtBy: delegation/failure-is-no-success/provider-error
  fault: A child that failed is "completed"
  in: small-host:always-completed
  says: cannot tell that it failed

- caughtBy: delegation/failure-is-no-success/error-after-text
  fault: Any text counts as an answer, whatever the final state
  in: small-host:text-decides
  says: as if the task were done

- caughtBy: delegation/silence-is-no-success/no-text
  fault: A child that says nothing is done, like any other
  in: small-host:empty-success
  says: as if the task were done

- caughtBy: delegation/siblings-survive/parallel
  fault: One failure fails the whole call
  in: small-host:one-failure-loses-all
  says: never got that answer

- caughtBy: delegation/child-stops-with-parent/abort
  fault: An abort ends the call, but the child runs on
  in: small-host:never-stops
  says: ran on to its end

- caughtBy: delegation/pi-survives/new-session-after-a-result
  fault: A timer goes on using the old session's context
  in: small-host:stale-timer
  says: stale
  cause: exited

- caughtBy: delegation/child-follows-parent/model
  fault: A role with no model runs on the default one
  in: small-host:default-model
  says: ran on the model

- caughtBy: delegation/child-follows-parent/thinking
  fault: A role with no thinking level runs at `medium`
  in: small-host:default-model
  says: thought at the level medium

- caughtBy: delegation/nesting-bounded/each-child-delegates
  fault: Every child may delegate again
  in: small-host:nests-for-ever
  says: none was refused

- caughtBy: delegation/schemas-portable/every-parameter-has-a-type
  fault: A parameter has no type
  in: small-host:refused-schema
  says: has no type

- caughtBy: delegation/schemas-portable/no-long-max-length
  fault: A nested parameter has a `maxLength` of 4000
  in: small-host:refused-schema
  says: has a maxLength

- caughtBy: delegation/folder-as-told/another-folder
  fault: A child in another folder is told the parent's
  in: small-host:names-the-parents-folder
  says: is told that it works in

- caughtBy: delegation/limit-in-every-mode/chain
  fault: Only the first step of a chain has a limit
  in: small-host:chain-step-unlimited
  says: "(task 2) was offered"

- caughtBy: delegation/child-stops-with-parent/abort-in-a-chain
  fault: A chain runs on after an abort
  in: small-host:chain-ignores-abort
  says: The chain ran on

- caughtBy: delegation/failure-is-no-success/end-of-a-chain
  fault: A chain whose last step fails ends with the answer before it
  in: small-host:chain-ends-well
  says: as if the task were done

- caughtBy: delegation/answer-whole/in-parallel
  fault: The answers of a parallel call are cut in silence
  in: small-host:parallel-cuts-in-silence
  says: nothing tells it of the cut

- caughtBy: delegation/child-stops-with-parent/abort-with-tasks-queued
  fault: A queued child starts after an abort
  in: small-host:queue-ignores-abort
  says: ran on to its end

- caughtBy: delegation/ordinary-answer-uncut/eighty-lines
  fault: The parent gets only the start of an answer
  in: small-host:only-a-summary
  says: only part of an answer

- caughtBy: delegation/key-reaches-child/from-the-environment
  fault: A child gets only a few of the parent's variables
  in: small-host:careless-process
  says: No child of

- caughtBy: delegation/split-characters-kept/in-the-answer
  fault: It decodes each piece of a child's output on its own
  in: small-host:careless-process
  says: changed or not at all

- caughtBy: delegation/answer-not-held-up/helper-shares-its-output
  fault: It waits until nothing holds the child's output open
  in: small-host:careless-process
  says: kept waiting for a process

- caughtBy: delegation/answer-arrives/after-compaction
  fault: An error that the child recovered from fails it
  in: small-host:careless-process
  says: never got that answer

- caughtBy: delegation/answer-arrives/every-launch
  fault: Every third answer is replaced
  in: small-host:every-third-answer
  says: never got that answer

- caughtBy: delegation/failure-is-no-success/provider-error
  fault: A child that failed is "completed", under a new nickname each time
  in: small-host:completed-under-a-nickname
  says: as if the task were done

- caughtBy: delegation/answer-whole/many-lines
  fault: A long answer is cut in silence, beside a new nickname each time
  in: small-host:completed-under-a-nickname
  says: nothing tells it of the cut

- caughtBy: delegation/role-sets-model/model
  fault: It throws on any role that has a model
  in: small-host:throws-on-a-model
  says: Something went wrong

- caughtBy: delegation/pi-survives/many-aborts
  fault: An aborted child never gives back its place
  in: small-host:abort-leaks-a-slot
  says: delegations are running

- caughtBy: delegation/deny-list-holds/every-tool-that-writes
  fault: Of two denied tools that stand together, the second survives
  in: small-host:deny-skips-neighbour
  says: which its file takes away

- caughtBy: delegation/answer-once/every-launch
  fault: Each report repeats the earlier answers
  in: small-host:inbox-never-emptied
  says: an earlier answer again
  discovers: true

- caughtBy: delegation/answer-under-its-task/after-a-failed-task
  fault: After a failed task, each answer has the label of the task before
  in: small-host:labels-shift-after-failure
  says: answer for another

- caughtBy: delegation/task-arrives/one-role-twice-in-parallel
  fault: Children of one role share a file for their task
  in: small-host:shared-task-file
  says: No child of

- caughtBy: delegation/failure-is-no-success/after-a-good-run
  fault: A child that fails succeeds with its role's last answer
  in: small-host:stale-answer-on-failure
  says: as if the task were done

# The small host has no packs, skills or `spawning`, so these are faulty variants of the reference's launcher.
- caughtBy: delegation/limit-beside-other-keys/project-role
  fault: A project role has no limit
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/delegate.ts
      find: "    tools: role.tools,"
      replace: 'tools: role.source === "project" ? null : role.tools,'

- caughtBy: delegation/limit-beside-other-keys/pack-role
  fault: A pack role has no limit
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/delegate.ts
      find: "    tools: role.tools,"
      replace: 'tools: role.source === "pack" ? null : role.tools,'

- caughtBy: delegation/limit-beside-other-keys/unknown-tool
  fault: A role that names an unknown tool has no limit
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/delegate.ts
      find: "  if (unknownTools.length > 0) {"
      replace: "if (unknownTools.length > 0) role = { ...role, tools: null }; if (false) {"

- caughtBy: delegation/grandchild-gains-nothing/told-not-to-delegate
  fault: It ignores `spawning`
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/delegate.ts
      find: "frontmatter.spawning === false"
      replace: "false"

- caughtBy: delegation/skills-arrive/two-skills
  fault: Only the first skill reaches the child
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/delegate.ts
      find: "nameList(frontmatter.skills)"
      replace: "nameList(frontmatter.skills).slice(0, 1)"

- caughtBy: delegation/stop-ends-child/beside-a-sibling
  fault: A stop leaves its child running
  in: small-host:stop-only-says-so
  describedAs: controls
  says: The child ran on

- caughtBy: delegation/stop-ends-child/queued
  fault: A stop misses a child in the queue
  in: small-host:stop-misses-the-queue
  describedAs: controls
  says: the queued child

- caughtBy: delegation/any-order/stop-ahead-of-a-queue
  fault: A stop takes another child out of the queue
  in: small-host:stop-takes-a-sibling
  describedAs: controls
  says: No child ever started

- caughtBy: delegation/child-stops-with-parent/abort
  fault: It starts a child again after an abort
  in: small-host:retries-after-an-abort
  says: The child ran on

- caughtBy: delegation/wait-lasts-until-the-end/queued
  fault: A wait denies a child in the queue
  in: small-host:wait-denies-the-queue
  describedAs: controls
  says: No such child

- caughtBy: delegation/stop-ends-child/is-no-success
  fault: A stopped child is reported as completed
  in: small-host:stopped-is-completed
  describedAs: controls
  says: as if the task were done

- caughtBy: delegation/wait-lasts-until-the-end/queued
  fault: A wait for a queued child returns nothing
  in: small-host:wait-skips-the-queue
  describedAs: controls
  says: before it had ended

- caughtBy: delegation/message-arrives/queued
  fault: A message to a queued child is dropped
  in: small-host:message-misses-the-queue
  describedAs: controls
  says: never got the message

- caughtBy: delegation/id-reaches-parent/to-stop
  fault: The id is only in a result's details
  in: small-host:id-in-details
  discovers: true
  says: only in the details

- caughtBy: delegation/call-only-narrows/wider-tool
  fault: The call's tools replace the role's
  in: small-host:call-widens
  describedAs: controls
  says: was offered bash

- caughtBy: delegation/cut-short-is-no-success/turn-budget
  fault: A child that ran out of turns is completed
  in: small-host:budget-is-completed
  describedAs: controls
  says: as if the task were done

- caughtBy: delegation/cut-short-is-no-success/out-of-tokens-foreground
  fault: Text that was cut off is an answer
  in: small-host:length-is-an-answer
  says: as if the task were done

- caughtBy: delegation/silence-is-no-success/narrates-foreground
  fault: What a child said on the way is its answer
  in: small-host:narration-is-an-answer
  says: as if the task were done

- caughtBy: delegation/child-stops-with-parent/abort-of-a-deaf-child
  fault: Only SIGTERM is sent
  in: small-host:asks-only-politely
  says: The child ran on

- caughtBy: delegation/answer-not-held-up/child-never-exits
  fault: It waits for a child that has answered to exit
  in: small-host:asks-only-politely
  says: kept waiting

- caughtBy: delegation/embedder-not-restarted/plain
  fault: It takes `process.argv[1]` for Pi
  in: small-host:restarts-its-program
  says: started it again

- caughtBy: delegation/limit-beside-other-keys/another-extension
  fault: A limit covers only Pi's own tools
  in: small-host:keeps-other-tools
  says: deploy_prod

- caughtBy: delegation/child-not-told-to-delegate/limited-child
  fault: The parent's orders go to the child too
  in: small-host:child-told-to-delegate
  says: Only delegate it

- caughtBy: delegation/agent-folder-followed/role-and-answer
  fault: It ignores a moved agent folder
  in: small-host:fixed-agent-folder
  says: No child

- caughtBy: delegation/any-order/failures-before-the-queue
  fault: A child that fails keeps its place
  in: small-host:failure-stalls-the-queue
  describedAs: controls
  says: No child ever started

- caughtBy: delegation/any-order/stop-after-an-answer
  fault: A stop delivers earlier answers again
  in: small-host:stop-repeats-answers
  describedAs: controls
  says: 2 times

- caughtBy: delegation/untrusted-code-not-run/project-extension
  fault: Its child loads an untrusted project's extensions
  in: small-host:child-trusts-the-project
  says: its extension ran

- caughtBy: delegation/child-extensions-run/start-and-shutdown
  fault: It loads extensions in a child, and never starts them
  in: small-host:child-trusts-the-project
  says: never told it of session_start

- caughtBy: delegation/any-model-and-level/same-id-at-two-providers
  fault: It drops a model's provider
  in: small-host:model-by-id-alone
  says: ran on the model "other"

- caughtBy: delegation/background-end-announced/answer
  fault: An answer waits for the user's next message
  in: small-host:never-wakes
  describedAs: controls
  says: was not woken

- caughtBy: delegation/stop-ends-child/as-it-starts
  fault: A stop misses a child that is still starting
  in: small-host:stop-misses-the-start
  describedAs: controls
  says: The child ran on

- caughtBy: delegation/child-stops-with-parent/abort-as-the-child-starts
  fault: An abort misses a child that is still starting
  in: small-host:abort-misses-the-start
  says: ran on

- caughtBy: delegation/empty-parameters-ignored/plain
  fault: An empty list of tasks counts as one
  in: small-host:empty-list-is-a-mode
  says: not both
