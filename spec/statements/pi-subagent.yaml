version: 1
document: pi-subagent 27 migration
file: pi-subagent-27-migration.md
statements:
  - lines: "3"
    says: A summary of the changes.
    leftOut: Each is stated in full further down.
  - lines: "7"
    says: Every task needs `access`, or the request fails before launch with the task named.
    requirements: [direct-tasks/access-required]
  - lines: "9"
    says: The host's Skill and tool schema ask the main agent for `access`.
    leftOut: What a prompt leads a model to do cannot be judged with a scripted model.
  - lines: "9-11"
    says: When to choose which value, and which saved requests to edit.
    leftOut: Advice to the caller. `check` and `migrate` find such requests.
  - lines: "11"
    says: "`read` is no sandbox, and takes no tool away."
    requirements: [direct-tasks/read-is-no-sandbox]
  - lines: "13-23"
    says: A single task without and with `access`.
    requirements: [direct-tasks/access-required, direct-tasks/requests-run]
  - lines: "25-47"
    says: Parallel tasks without and with it.
    requirements: [direct-tasks/access-required, direct-tasks/requests-run]
  - lines: "49-71"
    says: A chain without and with it, which passes on `{previous}`.
    requirements: [direct-tasks/access-required, direct-tasks/requests-run, direct-tasks/previous-is-literal]
  - lines: "75"
    says: How 26.x told writers by their Roles.
    leftOut: The behaviour of an earlier release.
  - lines: "75"
    says: Now `access` alone decides.
    requirements: [direct-tasks/access-alone-decides]
  - lines: "77"
    says: A request that only reads reserves nothing, and answers in plain text.
    requirements: [direct-tasks/reads-reserve-nothing]
  - lines: "77"
    says: Its `tasks` run side by side up to `maxSubagents`, whatever their Roles load.
    requirements: [direct-tasks/reads-in-parallel, direct-tasks/access-alone-decides]
  - lines: "77"
    says: Its `chain` runs in order.
    requirements: [direct-tasks/chains-in-order]
  - lines: "78"
    says: A request that writes runs one task at a time.
    requirements: [direct-tasks/writes-are-serial]
  - lines: "78"
    says: It holds the checkout until every worker is known to have stopped.
    requirements: [direct-tasks/checkout-reserved, direct-tasks/released-after-stop]
  - lines: "78"
    says: Each of its tasks ends with a completion object.
    requirements: [direct-tasks/completion-object]
  - lines: "79"
    says: Inspection is a read task of `scout`, with that Role's resources.
    requirements: [direct-tasks/inspect-as-read]
  - lines: "83-87"
    says: A Role has seven possible keys, and any other is an error that names file and key.
    requirements: [strict-roles/seven-keys]
  - lines: "89"
    says: Remove such keys, which often come from other tools.
    leftOut: Advice to the user, which `migrate` follows.
  - lines: "89"
    says: "`modelClass` has four values."
    requirements: [strict-roles/model-class]
  - lines: "89"
    says: A task may choose its own route or model.
    requirements: [direct-tasks/model-precedence]
  - lines: "93-95"
    says: One bad file no longer stops the valid Roles.
    requirements: [strict-roles/errors-per-file, catalog/errors-isolated, catalog/valid-roles-listed]
  - lines: "96"
    says: A task for an invalid Role fails, naming the file.
    requirements: [strict-roles/invalid-role-unavailable]
  - lines: "97"
    says: A name that two files give cannot be used.
    requirements: [strict-roles/duplicates-unavailable, catalog/one-role-per-name]
  - lines: "99"
    says: "`/subagent roles` shows each Role's source, and every file error."
    requirements: [strict-roles/sources, strict-roles/errors-per-file]
  - lines: "99"
    says: It shows each Role's route and resources.
    requirements: [strict-roles/routes-and-resources-shown]
  - lines: "99"
    says: It changes nothing, and works outside Herdr.
    leftOut: No case can show that a host writes nowhere, and the profile does not assume Herdr.
  - lines: "103-111"
    says: "`roleDefaults` go first into three lists of every Role, without repeats."
    requirements: [strict-roles/role-defaults]
  - lines: "113"
    says: An unknown key in the config stops all delegation.
    requirements: [strict-roles/bad-config-blocks]
  - lines: "113"
    says: To 26.x, `roleDefaults` is such a key.
    requirements: [strict-roles/fails-with-role-defaults-on-26]
  - lines: "117-126"
    says: The library no longer exports `loadRoles`.
    leftOut: The exports of one npm package, which no other host has. The behaviour of its successors is required.
  - lines: "117"
    says: "`loadRoleCatalog` gives sources and file errors, with the defaults applied."
    requirements: [strict-roles/sources, strict-roles/errors-per-file, strict-roles/role-defaults]
  - lines: "128-136"
    says: "`findRole` selects a Role, or throws its file's error."
    requirements: [strict-roles/find-role]
  - lines: "140"
    says: A result opens with a header that denies it the user's authority.
    requirements: [direct-tasks/output-header]
  - lines: "140"
    says: Text that resembles framing is escaped, and nothing else is.
    requirements: [direct-tasks/framing-escaped]
  - lines: "140"
    says: Status previews in isolated mode have that header too.
    leftOut: "Isolated mode, with its worktrees and corrections, is in no profile: the document gives no contract for it."
  - lines: "142"
    says: A failed task keeps an excerpt, marked as partial, that is no success.
    requirements: [direct-tasks/partial-output]
  - lines: "144"
    says: A parser of results meets the header first.
    requirements: [direct-tasks/output-header]
  - lines: "148"
    says: The new features need no set-up.
    requirements: [direct-tasks/continue-resumes, direct-tasks/stop-one-worker]
  - lines: "150"
    says: "`continueFrom` resumes a worker's session, and a task without it starts afresh."
    requirements: [direct-tasks/continue-resumes]
  - lines: "150"
    says: The worker must be finished, and keep its Role.
    requirements: [direct-tasks/continue-same-role]
  - lines: "150"
    says: It resumes in a new Herdr tab.
    leftOut: Where a worker is shown is each host's own choice.
  - lines: "150"
    says: Only the newest reference to a session can be continued.
    requirements: [direct-tasks/continue-newest-only]
  - lines: "151"
    says: One worker of a reading workflow can be stopped while the rest go on to one result.
    requirements: [direct-tasks/stop-one-worker]
  - lines: "151"
    says: A writing workflow can only be cancelled whole.
    requirements: [direct-tasks/writers-cancel-whole]
  - lines: "155-163"
    says: The steps of an upgrade.
    leftOut: Instructions to the user, which repeat the statements above.
