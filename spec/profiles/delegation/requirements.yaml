- id: delegation/task-arrives
  profile: delegation
  subject: host
  level: MUST
  area: inputs
  text: The task reaches one child unchanged, whatever its characters. A host may refuse a long task, and never cuts it.
  source: rolecall

- id: delegation/prompt-arrives
  profile: delegation
  subject: host
  level: MUST
  area: inputs
  text: A child gets the whole prompt of its role, unchanged, and no other role's. A host may refuse a long prompt, and never cuts it.
  source: rolecall

- id: delegation/sent-once
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: A child is sent its task and its role's prompt once each.
  source: rolecall

- id: delegation/long-input-taken
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: A task or a prompt that is too long for a command line still reaches the child.
  source: rolecall, from users' bug reports

- id: delegation/role-sets-model
  profile: delegation
  subject: host
  level: MUST
  area: inputs
  text: Where the host reads a role's model or thinking level, the child runs with it.
  source: rolecall
  note: A host is taken to read a key if its own roles or the examples in its manual have that key, if a child differs from that of the same role without it, or if the host breaks down on it.

- id: delegation/child-follows-parent
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: Where the role names none, the child has the parent's current model and thinking level.
  source: rolecall, from users' bug reports
  note: A host that documents another rule says so with `launch.childFollows` in its description.

- id: delegation/any-model-and-level
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: A child can have any model and thinking level that Pi has, whatever the model's id and wherever its provider comes from.
  source: rolecall, from hosts' own fixes

- id: delegation/child-retries
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  text: Where the user has Pi ask an overloaded provider again, one such error does not fail a task.
  source: rolecall, from hosts' own fixes

- id: delegation/key-reaches-child
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: A child can use the parent's model when that model's key is only in an environment variable.
  source: rolecall, from hosts' own fixes

- id: delegation/folder-as-told
  profile: delegation
  subject: host
  level: MUST
  area: inputs
  text: A child's commands run in the folder that the child is told it works in. If the call asks for a folder, they run in that one.
  source: rolecall

- id: delegation/skills-arrive
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: Where the host reads a role's skills, the child gets every one of them, from wherever Pi finds skills.
  source: rolecall, from users' bug reports

- id: delegation/listed-tools-arrive
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: A child has each tool of another extension that its role lists, or the host names that tool.
  source: rolecall, from hosts' own fixes

- id: delegation/child-not-told-to-delegate
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: What the host adds to the parent's prompt about delegating does not reach a child that cannot delegate.
  source: rolecall, from hosts' own fixes

- id: delegation/agent-folder-followed
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: The host works where `PI_CODING_AGENT_DIR` has moved the agent folder, however that path is spelt.
  source: rolecall, from hosts' own fixes

- id: delegation/embedder-not-restarted
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  text: Where Pi is embedded in another program, the host does not start that program again. It finds Pi, runs the child in its own process, or refuses.
  source: rolecall, from hosts' own fixes
  note: The case simulates this, by changing `process.argv[1]` in the parent.

- id: delegation/only-roles-run
  profile: delegation
  subject: host
  level: MUST
  area: roles
  text: A skill, or a file that is not Markdown, is never run as a role.
  source: rolecall

- id: delegation/untrusted-roles-not-run
  profile: delegation
  subject: host
  level: MUST
  area: roles
  section: trust
  text: A role of a project that the user does not trust is not run without asking the user.
  source: rolecall

- id: delegation/untrusted-code-not-run
  profile: delegation
  subject: host
  level: MUST
  area: roles
  section: trust
  text: A child does not load the extensions of a project that the user does not trust.
  source: rolecall, from hosts' own fixes

- id: delegation/limit-in-every-mode
  profile: delegation
  subject: host
  level: MUST
  area: limits
  text: A tool limit holds in every mode that the host has, and for every task in a list of tasks.
  source: rolecall

- id: delegation/limit-beside-other-keys
  profile: delegation
  subject: host
  level: MUST
  area: limits
  text: A tool limit holds whichever layer the role comes from, and whatever other keys the role has.
  source: rolecall

- id: delegation/deny-list-holds
  profile: delegation
  subject: host
  level: MUST
  area: limits
  text: Where the host reads a list of denied tools, the child gets none of them.
  source: rolecall

- id: delegation/withheld-tool-does-not-run
  profile: delegation
  subject: host
  level: MUST
  area: limits
  text: A tool that a role withholds does not run when its child calls it.
  source: rolecall

- id: delegation/grandchild-gains-nothing
  profile: delegation
  subject: host
  level: MUST
  area: limits
  text: A child with a tool limit gains no tool by launching a child of its own. A child whose role forbids delegating launches none.
  source: rolecall

- id: delegation/answer-arrives
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: The child's final answer reaches the parent, in every mode and after any number of turns.
  source: rolecall

- id: delegation/answer-whole
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: An answer arrives whole, whatever its characters. A long one may be cut, if the parent can tell.
  source: rolecall

- id: delegation/ordinary-answer-uncut
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  text: An answer of a few thousand characters is not cut, unless the parent can get the rest from a file or by asking.
  source: rolecall, from hosts' own fixes

- id: delegation/split-characters-kept
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  text: A character that comes from a child's process in two pieces reaches the parent whole.
  source: rolecall, from hosts' own fixes
  note: A pipe splits long output wherever it is full. The case simulates that in a short answer.

- id: delegation/answer-once
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: An answer is not given to the parent twice, even across a reload or a new session.
  source: rolecall

- id: delegation/answer-under-its-task
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: The parent can tell which of several tasks an answer belongs to.
  source: rolecall

- id: delegation/failure-is-no-success
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: A child that failed, was killed or was aborted is never reported as a success. How it ended decides this, whatever it said before, and a chain stops at such a child.
  source: rolecall
  note: rolecall runs the same task again with a child that ends well, and compares what the parent is told. Where the two cannot be compared, it gives no verdict.

- id: delegation/silence-is-no-success
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: The parent can tell that a child ended without an answer.
  source: rolecall

- id: delegation/cut-short-is-no-success
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: The parent can tell that a child was cut short by its model's limit of tokens, or by a budget of turns or time.
  source: rolecall, from hosts' own fixes

- id: delegation/cause-reaches-parent
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  text: When a child's model provider returns an error, the parent is told that error's message. When a child cannot start, it is told why.
  source: rolecall, from users' bug reports

- id: delegation/background-end-announced
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  text: When a background child ends in any way, the idle parent is woken, unless it has a call with which to wait.
  source: rolecall, from hosts' own fixes

- id: delegation/siblings-survive
  profile: delegation
  subject: host
  level: MUST
  area: results
  text: When one of several children fails, the answers of the others still reach the parent.
  source: rolecall

- id: delegation/child-stops-with-parent
  profile: delegation
  subject: host
  level: MUST
  area: lifetime
  text: A child that the parent waits for stops when the user aborts or quits. One that goes on in the background after an abort still gives its answer.
  source: rolecall

- id: delegation/background-child-accounted-for
  profile: delegation
  subject: host
  level: SHOULD
  area: lifetime
  text: After a reload, a new session or the end of Pi, a background child is stopped, or its answer is still delivered.
  source: rolecall, from users' bug reports

- id: delegation/answer-not-held-up
  profile: delegation
  subject: host
  level: SHOULD
  area: lifetime
  text: A process that a child leaves running, such as an MCP server that shares the child's output, does not hold up the answer. Nor does a child that has answered and never exits, or one that prints more than its events.
  source: rolecall, from hosts' own fixes

- id: delegation/child-extensions-run
  profile: delegation
  subject: host
  level: SHOULD
  area: lifetime
  text: Where a child loads the user's extensions, they get `session_start` and `session_shutdown`, and a dialog that one opens does not hold up the child.
  source: rolecall, from hosts' own fixes

- id: delegation/follow-up-loses-nothing
  profile: delegation
  subject: host
  level: SHOULD
  area: lifetime
  text: A further message to a child that is still at work is passed on or refused, and the child's answer still arrives.
  source: rolecall, from hosts' own fixes

- id: delegation/resuming-lasts
  profile: delegation
  subject: host
  level: SHOULD
  area: lifetime
  text: Where a child can be resumed, it still can after a reload and in a copy of the parent's session, and remembers its earlier task.
  source: rolecall, from hosts' own fixes

- id: delegation/pi-survives
  profile: delegation
  subject: host
  level: MUST
  area: lifetime
  text: Pi keeps running after an abort, a reload or a new session, and the host can still launch roles.
  source: rolecall

- id: delegation/nesting-bounded
  profile: delegation
  subject: host
  level: SHOULD
  area: lifetime
  text: When each child launches a child of its own, the host refuses at some depth.
  source: rolecall, from users' bug reports
  note: rolecall gives up at a depth of 8, so it does not see a deeper bound.

- id: delegation/stop-ends-child
  profile: delegation
  subject: host
  level: MUST
  area: lifetime
  section: controls
  text: Where the parent can stop a child, a stop that the host accepts ends that child, whether it runs or is queued. The other children go on, and the stopped one is no success.
  source: rolecall, from hosts' own fixes

- id: delegation/wait-lasts-until-the-end
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  section: controls
  text: Where the parent can wait for a child, the wait returns once that child has ended, and no sooner, and the answer arrives.
  source: rolecall, from hosts' own fixes

- id: delegation/inspecting-loses-nothing
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  section: controls
  text: A child's answer still comes by itself after the parent has asked how the child is doing.
  source: rolecall, from hosts' own fixes

- id: delegation/message-arrives
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  section: controls
  text: Where the parent can write to a child, a message that the host accepts reaches that child. A child at work is never resumed a second time.
  source: rolecall, from hosts' own fixes

- id: delegation/id-reaches-parent
  profile: delegation
  subject: host
  level: SHOULD
  area: results
  section: controls
  text: The id that a control takes is in a text that the parent's model sees, and not only in a result's `details`.
  source: rolecall, from hosts' own fixes

- id: delegation/call-only-narrows
  profile: delegation
  subject: host
  level: MUST
  area: limits
  section: controls
  text: Where a call can name tools, it takes none from beyond the role's limit, unless the user is asked.
  source: rolecall, from hosts' own fixes

- id: delegation/call-choice-used
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  section: controls
  text: A model or a thinking level that the call names is used or refused. It is not dropped in silence. A child that keeps within the call's budget of turns is not cut short.
  source: rolecall, from hosts' own fixes

- id: delegation/any-order
  profile: delegation
  subject: host
  level: MUST
  area: lifetime
  section: the-order-of-events
  text: In whatever order launches, controls, children's endings and the user's acts come, each accepted task gets a child with its limit, each answer arrives once and under its task, no failure is passed off, and nothing runs on after its stop.
  source: rolecall, from hosts' own fixes
  note: An answer that the parent can ask for is not lost. None is owed for a child that the parent has stopped, or that was at work when the user reloaded or left the session.

- id: delegation/empty-parameters-ignored
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  section: the-launch-tool
  text: An optional parameter that is an empty text or list counts as left out.
  source: rolecall, from hosts' own fixes

- id: delegation/schemas-portable
  profile: delegation
  subject: host
  level: SHOULD
  area: inputs
  section: the-launch-tool
  text: The model is offered the tool that launches, and the host's tool schemas hold nothing that model servers are known to refuse.
  source: rolecall, from users' bug reports
