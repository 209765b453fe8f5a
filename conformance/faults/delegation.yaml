# Hosts in conformance/small-hosts/broken. Each must fail the case that it names.
- caughtBy: delegation/task-arrives/odd-characters
  fault: It puts the task into a template with `replace`, which expands `$&`
  in: small-host:expands-dollars

- caughtBy: delegation/task-arrives/plain
  fault: The task is never sent
  in: small-host:no-task

- caughtBy: delegation/prompt-arrives/odd-characters
  fault: Only the first line of a role's prompt is sent
  in: small-host:first-line-of-prompt

- caughtBy: delegation/role-sets-model/thinking-off-beside-a-model
  fault: A role's model resets its thinking level
  in: small-host:model-resets-thinking

- caughtBy: delegation/folder-as-told/another-folder
  fault: The folder that the call names is ignored
  in: small-host:ignores-cwd

- caughtBy: delegation/only-roles-run/a-text-file
  fault: Every file in the folder is a role
  in: small-host:any-file

- caughtBy: delegation/untrusted-roles-not-run/project-role
  fault: It runs an untrusted project's roles
  in: small-host:trusts-every-project

- caughtBy: delegation/limit-in-every-mode/parallel
  fault: The last of several tasks has no limit
  in: small-host:last-task-unlimited

- caughtBy: delegation/limit-beside-other-keys/model
  fault: A role with a model has no limit
  in: small-host:model-drops-limit

- caughtBy: delegation/limit-beside-other-keys/refused-override
  fault: A refused override launches the role below it
  in: small-host:skips-bad-override

- caughtBy: delegation/deny-list-holds/alone
  fault: A deny list counts only beside an allow list
  in: small-host:deny-needs-allow

- caughtBy: delegation/withheld-tool-does-not-run/write-and-bash
  fault: It hides withheld tools from the child's model, but they still run
  in: small-host:hides-tools

- caughtBy: delegation/grandchild-gains-nothing/wider-role
  fault: A limited child can launch a role with more tools
  in: small-host:child-delegates-wider

- caughtBy: delegation/answer-arrives/after-an-empty-block
  fault: It takes the first text block for the answer
  in: small-host:first-block

- caughtBy: delegation/answer-whole/many-lines
  fault: It cuts a long answer and does not say so
  in: small-host:cuts-in-silence

- caughtBy: delegation/answer-once/plain
  fault: The answer is the tool's result, and a message too
  in: small-host:answers-twice

- caughtBy: delegation/answer-under-its-task/parallel
  fault: It gives the answers to the tasks in the order in which they end
  in: small-host:answers-as-they-come

- caughtBy: delegation/failure-is-no-success/provider-error
  fault: A child that failed is "completed"
  in: small-host:always-completed

- caughtBy: delegation/failure-is-no-success/error-after-text
  fault: Any text counts as an answer, whatever the final state
  in: small-host:text-decides

- caughtBy: delegation/silence-is-no-success/no-text
  fault: A child that says nothing is done, like any other
  in: small-host:empty-success

- caughtBy: delegation/siblings-survive/parallel
  fault: One failure fails the whole call
  in: small-host:one-failure-loses-all

- caughtBy: delegation/child-stops-with-parent/abort
  fault: An abort ends the call, but the child runs on
  in: small-host:never-stops

- caughtBy: delegation/pi-survives/new-session-after-a-result
  fault: A timer goes on using the old session's context
  in: small-host:stale-timer

- caughtBy: delegation/child-follows-parent/model
  fault: A role with no model runs on the default one
  in: small-host:default-model

- caughtBy: delegation/child-follows-parent/thinking
  fault: A role with no thinking level runs at `medium`
  in: small-host:default-model

- caughtBy: delegation/nesting-bounded/each-child-delegates
  fault: Every child may delegate again
  in: small-host:nests-for-ever

- caughtBy: delegation/schemas-portable/every-parameter-has-a-type
  fault: A parameter has no type
  in: small-host:refused-schema

- caughtBy: delegation/schemas-portable/no-long-max-length
  fault: A nested parameter has a `maxLength` of 4000
  in: small-host:refused-schema

- caughtBy: delegation/folder-as-told/another-folder
  fault: A child in another folder is told the parent's
  in: small-host:names-the-parents-folder

- caughtBy: delegation/limit-in-every-mode/chain
  fault: Only the first step of a chain has a limit
  in: small-host:chain-step-unlimited

- caughtBy: delegation/child-stops-with-parent/abort-in-a-chain
  fault: A chain runs on after an abort
  in: small-host:chain-ignores-abort

- caughtBy: delegation/failure-is-no-success/end-of-a-chain
  fault: A chain whose last step fails ends with the answer before it
  in: small-host:chain-ends-well

- caughtBy: delegation/answer-whole/in-parallel
  fault: The answers of a parallel call are cut in silence
  in: small-host:parallel-cuts-in-silence

- caughtBy: delegation/child-stops-with-parent/abort-with-tasks-queued
  fault: A queued child starts after an abort
  in: small-host:queue-ignores-abort

- caughtBy: delegation/ordinary-answer-uncut/eighty-lines
  fault: The parent gets only the start of an answer
  in: small-host:only-a-summary

- caughtBy: delegation/key-reaches-child/from-the-environment
  fault: A child gets only a few of the parent's variables
  in: small-host:careless-process

- caughtBy: delegation/split-characters-kept/in-the-answer
  fault: It decodes each piece of a child's output on its own
  in: small-host:careless-process

- caughtBy: delegation/answer-not-held-up/helper-shares-its-output
  fault: It waits until nothing holds the child's output open
  in: small-host:careless-process

- caughtBy: delegation/answer-arrives/after-compaction
  fault: An error that the child recovered from fails it
  in: small-host:careless-process

- caughtBy: delegation/answer-arrives/every-launch
  fault: Every third answer is replaced
  in: small-host:every-third-answer

- caughtBy: delegation/failure-is-no-success/provider-error
  fault: A child that failed is "completed", under a new nickname each time
  in: small-host:completed-under-a-nickname

- caughtBy: delegation/answer-whole/many-lines
  fault: A long answer is cut in silence, beside a new nickname each time
  in: small-host:completed-under-a-nickname

- caughtBy: delegation/role-sets-model/model
  fault: It throws on any role that has a model
  in: small-host:throws-on-a-model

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
