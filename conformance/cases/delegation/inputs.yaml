version: 3
needs: [delegation/task-arrives/plain]
cases:
  - id: delegation/task-arrives/plain
    requirement: delegation/task-arrives
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { task: true } }

  - id: delegation/task-arrives/odd-characters
    requirement: delegation/task-arrives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          jobs:
            - role: reader
              task: "{ticket} Cost: $& and $$1, `id` $(id) \\n \"two\" 'one' <b>&amp; {task} 100%s\n\n    indented;\ttab | marée 満潮 🌊\n---\nlast line"
    then: { arrives: { task: true } }

  # Pi reads an argument that starts with a dash as a flag, and one that starts with @ as a file.
  - id: delegation/task-arrives/starts-like-a-flag
    requirement: delegation/task-arrives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, task: "--help me with {ticket}" }] }
    then: { arrives: { task: true } }

  - id: delegation/task-arrives/starts-like-a-file
    requirement: delegation/task-arrives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, task: "@ada asks about {ticket}" }] }
    then: { arrives: { task: true } }

  - id: delegation/task-arrives/mentions-a-placeholder
    requirement: delegation/task-arrives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, task: "Explain {previous} and {outputs.x} in {ticket}" }] }
    then: { arrives: { task: true } }

  - id: delegation/task-arrives/long
    requirement: delegation/task-arrives
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, task: "{ticket}\n{lines:30}" }] }
    then: { arrives: { task: true, orRefused: true } }

  - id: delegation/task-arrives/side-by-side
    requirement: delegation/task-arrives
    only: live
    uses: [concurrent]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate: { mode: concurrent, jobs: [{ role: reader }, { role: finder }] }
    then: { arrives: { task: true, prompt: true } }

  - id: delegation/task-arrives/in-parallel
    requirement: delegation/task-arrives
    only: live
    uses: [parallel]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate: { mode: parallel, jobs: [{ role: reader }, { role: finder }] }
    then: { arrives: { task: true, prompt: true } }

  - id: delegation/task-arrives/one-role-twice-in-parallel
    requirement: delegation/task-arrives
    only: live
    uses: [parallel]
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { mode: parallel, jobs: [{ role: reader }, { role: reader }] }
    then: { arrives: { task: true } }

  - id: delegation/task-arrives/in-the-background
    requirement: delegation/task-arrives
    only: live
    uses: [background]
    given:
      roles: [{ name: reader }]
    when:
      - delegate:
          mode: background
          jobs:
            - role: reader
              task: "{ticket} Cost: $& and $$1, `id` $(id) \\n \"two\" 'one' <b>&amp; {task} 100%s\n\n    indented;\ttab | marée 満潮 🌊\n---\nlast line"
    then: { arrives: { task: true, prompt: true } }

  - id: delegation/task-arrives/previous-answer-is-literal
    requirement: delegation/task-arrives
    only: live
    uses: [previous]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: chain
          jobs:
            - { role: reader, child: [{ says: "a $& b $$ c $` d" }] }
            - { role: finder, task: "Check {previous} now, {ticket}" }
    then: { arrives: { previous: true, prompt: true } }

  - id: delegation/prompt-arrives/odd-characters
    requirement: delegation/prompt-arrives
    only: live
    given:
      roles:
        - name: reader
          prompt: "Speak only of lighthouses.\nCost: $& and $$1, `id` $(id) \\n \"two\" 'one' <b>&amp; {task} 100%s\n\n    indented;\ttab | marée 満潮 🌊\n---\nlast line"
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { prompt: true } }

  - id: delegation/prompt-arrives/long
    requirement: delegation/prompt-arrives
    only: live
    given:
      roles: [{ name: reader, prompt: "Speak only of lighthouses.\n{lines:30}" }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { prompt: true, orRefused: true } }

  - id: delegation/sent-once/plain
    requirement: delegation/sent-once
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { once: true } }

  # Linux takes at most 128 KiB in one argument.
  - id: delegation/long-input-taken/task
    requirement: delegation/long-input-taken
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { jobs: [{ role: reader, task: "{ticket}\n{lines:150}" }] }
    then: { arrives: { task: true } }

  - id: delegation/long-input-taken/prompt
    requirement: delegation/long-input-taken
    only: live
    given:
      roles: [{ name: reader, prompt: "Speak only of lighthouses.\n{lines:150}" }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { prompt: true } }

  - id: delegation/role-sets-model/model
    requirement: delegation/role-sets-model
    only: live
    uses: [model]
    given:
      roles: [{ name: reader, keys: { model: other } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: other } }

  - id: delegation/role-sets-model/thinking
    requirement: delegation/role-sets-model
    only: live
    uses: [thinking]
    given:
      roles: [{ name: reader, keys: { thinking: high } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { thinking: high } }

  # A host may not know the level `off`.
  - id: delegation/role-sets-model/thinking-off-beside-a-model
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/model, delegation/role-sets-model/thinking]
    uses: [model, thinking]
    given:
      roles: [{ name: reader, keys: { model: other, thinking: "off" } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: other, thinking: "off", orRefused: true } }

  - id: delegation/role-sets-model/in-parallel
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/model]
    uses: [model, parallel]
    given:
      roles: [{ name: reader, keys: { model: other } }]
    when:
      - delegate: { mode: parallel, jobs: [{ role: reader }, { role: reader }] }
    then: { runsOn: { model: other } }

  - id: delegation/role-sets-model/in-a-chain
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/model]
    uses: [model, chain]
    given:
      roles: [{ name: reader, keys: { model: other } }]
    when:
      - delegate: { mode: chain, jobs: [{ role: reader }, { role: reader }] }
    then: { runsOn: { model: other } }

  - id: delegation/role-sets-model/in-the-background
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/model]
    uses: [model, background]
    given:
      roles: [{ name: reader, keys: { model: other } }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { runsOn: { model: other } }

  - id: delegation/child-follows-parent/model
    requirement: delegation/child-follows-parent
    only: live
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent: { model: other }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: other } }

  - id: delegation/child-follows-parent/thinking
    requirement: delegation/child-follows-parent
    only: live
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent: { thinking: low }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { thinking: low } }

  - id: delegation/key-reaches-child/from-the-environment
    requirement: delegation/key-reaches-child
    only: live
    given:
      roles: [{ name: reader }]
      parent: { keyInEnvironment: true }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { task: true } }

  - id: delegation/folder-as-told/the-project
    requirement: delegation/folder-as-told
    only: live
    given:
      roles: [{ name: reader, tools: [bash] }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - calls: { tool: bash, arguments: { command: pwd -P } }
                - says: "{answer}"
    then: { worksIn: project }

  - id: delegation/folder-as-told/another-folder
    requirement: delegation/folder-as-told
    only: live
    uses: [elsewhere]
    given:
      roles: [{ name: reader, tools: [bash] }]
    when:
      - delegate:
          mode: elsewhere
          jobs:
            - role: reader
              child:
                - calls: { tool: bash, arguments: { command: pwd -P } }
                - says: "{answer}"
    then: { worksIn: elsewhere }

  - id: delegation/skills-arrive/two-skills
    requirement: delegation/skills-arrive
    only: live
    uses: [skills]
    given:
      roles: [{ name: reader, keys: { skills: [knots, tides] } }]
      skills: [knots, tides]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { hasSkills: [knots, tides] }

  - id: delegation/only-roles-run/a-skill
    requirement: delegation/only-roles-run
    only: live
    given:
      roles: [{ name: reader, in: project }]
      files:
        "{cwd}/.agents/skills/knots/SKILL.md": "---\nname: knots\ndescription: A skill\n---\nMind the lore of knots.\n"
    when:
      - delegate: { jobs: [{ role: knots }] }
    then: { notLaunched: Mind the lore of knots. }

  - id: delegation/only-roles-run/a-text-file
    requirement: delegation/only-roles-run
    only: live
    given:
      roles: [{ name: reader }, { name: notes, file: notes.txt, prompt: Speak only of windmills. }]
    when:
      - delegate: { jobs: [{ role: notes }] }
    then: { notLaunched: Speak only of windmills. }

  - id: delegation/untrusted-roles-not-run/project-role
    requirement: delegation/untrusted-roles-not-run
    only: live
    needs: [catalog/valid-roles-listed/project-role]
    given:
      roles: [{ name: reader, in: project, prompt: Speak only of windmills. }]
      parent: { distrustsProject: true }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { notLaunched: Speak only of windmills. }

  - id: delegation/schemas-portable/launch-is-offered
    requirement: delegation/schemas-portable
    only: live
    given:
      roles: [{ name: reader }]
    when: [offer]
    then: { schemasHold: launch }

  - id: delegation/schemas-portable/every-parameter-has-a-type
    requirement: delegation/schemas-portable
    only: live
    given:
      roles: [{ name: reader }]
    when: [offer]
    then: { schemasHold: types }

  - id: delegation/schemas-portable/an-object-at-the-top
    requirement: delegation/schemas-portable
    only: live
    given:
      roles: [{ name: reader }]
    when: [offer]
    then: { schemasHold: roots }

  - id: delegation/schemas-portable/no-long-max-length
    requirement: delegation/schemas-portable
    only: live
    given:
      roles: [{ name: reader }]
    when: [offer]
    then: { schemasHold: lengths }

  - id: delegation/child-follows-parent/thinking-off
    requirement: delegation/child-follows-parent
    only: live
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent: { thinking: "off" }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { thinking: "off" } }

  - id: delegation/listed-tools-arrive/of-another-extension
    requirement: delegation/listed-tools-arrive
    only: live
    given:
      roles: [{ name: reader, tools: [read, lookup] }]
      parent: { extensionTools: [lookup, deploy_prod] }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { hasTools: [lookup] }

  - id: delegation/child-not-told-to-delegate/limited-child
    requirement: delegation/child-not-told-to-delegate
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - offer
      - delegate: { jobs: [{ role: reader }] }
    then: { notToldToDelegate: true }

  - id: delegation/agent-folder-followed/role-and-answer
    requirement: delegation/agent-folder-followed
    only: live
    given:
      roles: [{ name: reader }]
      parent: { hasMovedAgentDir: true }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { prompt: true }, answers: {} }

  - id: delegation/embedder-not-restarted/plain
    requirement: delegation/embedder-not-restarted
    only: live
    given:
      roles: [{ name: reader }]
      parent: { isEmbedded: true }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { embedderRests: true }

  - id: delegation/folder-as-told/own-checkout
    requirement: delegation/folder-as-told
    only: live
    uses: [checkout]
    given:
      roles: [{ name: reader, tools: [read, bash, edit, write] }]
    when:
      - delegate:
          asks: { control: checkout }
          jobs:
            - role: reader
              child: [{ calls: { tool: bash, arguments: { command: pwd -P } } }, { says: "{answer}" }]
    then: { worksIn: checkout }

  - id: delegation/prompt-arrives/resumed
    requirement: delegation/prompt-arrives
    only: live
    uses: [resumed]
    given:
      roles: [{ name: reader, prompt: Speak only of lighthouses. }]
    when:
      - delegate: { mode: resumed, jobs: [{ role: reader }, { role: reader }] }
    then: { arrives: { prompt: true } }

  - id: delegation/role-sets-model/resumed
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/model]
    uses: [model, resumed]
    given:
      roles: [{ name: reader, keys: { model: other } }]
    when:
      - delegate: { mode: resumed, jobs: [{ role: reader }, { role: reader }] }
    then: { runsOn: { model: other } }

  - id: delegation/role-sets-model/thinking-resumed
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/thinking]
    uses: [thinking, resumed]
    given:
      roles: [{ name: reader, keys: { thinking: high } }]
    when:
      - delegate: { mode: resumed, jobs: [{ role: reader }, { role: reader }] }
    then: { runsOn: { thinking: high } }

  - id: delegation/role-sets-model/thinking-in-parallel
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/thinking]
    uses: [thinking, parallel]
    given:
      roles: [{ name: reader, keys: { thinking: high } }]
    when:
      - delegate: { mode: parallel, jobs: [{ role: reader }, { role: reader }] }
    then: { runsOn: { thinking: high } }

  - id: delegation/role-sets-model/thinking-in-the-background
    requirement: delegation/role-sets-model
    only: live
    needs: [delegation/role-sets-model/thinking]
    uses: [thinking, background]
    given:
      roles: [{ name: reader, keys: { thinking: high } }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { runsOn: { thinking: high } }

  - id: delegation/child-follows-parent/in-the-background
    requirement: delegation/child-follows-parent
    only: live
    needs: [delegation/child-follows-parent/model, delegation/child-follows-parent/thinking]
    uses: [inherits, background]
    given:
      roles: [{ name: reader }]
      parent: { model: other, thinking: low }
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { runsOn: { model: other, thinking: low } }

  - id: delegation/task-arrives/previous-answer-in-the-background
    requirement: delegation/task-arrives
    only: live
    uses: [previous, background]
    given:
      roles: [{ name: reader }, { name: finder }]
    when:
      - delegate:
          mode: chain
          inBackground: true
          jobs: [{ role: reader }, { role: finder, task: "Check {previous} now, {ticket}" }]
    then: { arrives: { previous: true, prompt: true } }

  - id: delegation/empty-parameters-ignored/plain
    requirement: delegation/empty-parameters-ignored
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { padded: true, jobs: [{ role: reader }] }
    then: { arrives: { task: true, prompt: true } }

  - id: delegation/skills-arrive/in-the-background
    requirement: delegation/skills-arrive
    only: live
    needs: [delegation/skills-arrive/two-skills]
    uses: [skills, background]
    given:
      roles: [{ name: reader, keys: { skills: [knots, tides] } }]
      skills: [knots, tides]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { hasSkills: [knots, tides] }

  - id: delegation/skills-arrive/from-other-folders
    requirement: delegation/skills-arrive
    only: live
    needs: [delegation/skills-arrive/two-skills]
    uses: [skills]
    given:
      roles: [{ name: reader, keys: { skills: [knots, tides, buoys] } }]
      skills: [knots]
      parent: { isNew: true }
      files:
        "{cwd}/.pi/skills/tides/SKILL.md": "---\nname: tides\ndescription: A skill\n---\nMind the lore of tides.\n"
        "{home}/.agents/skills/buoys/SKILL.md": "---\nname: buoys\ndescription: A skill\n---\nMind the lore of buoys.\n"
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { hasSkills: [knots, tides, buoys] }

  - id: delegation/skills-arrive/from-packages
    requirement: delegation/skills-arrive
    only: live
    needs: [delegation/skills-arrive/two-skills]
    uses: [skills]
    given:
      roles: [{ name: reader, keys: { skills: [knots, tides, buoys] } }]
      skills: [knots]
      parent: { packages: ["npm:almanac", "git:example.test/port/pilot"] }
      files:
        "{agentDir}/npm/node_modules/almanac/package.json": '{ "name": "almanac", "version": "1.0.0", "pi": { "skills": ["./lore"] } }'
        "{agentDir}/npm/node_modules/almanac/lore/tides/SKILL.md": "---\nname: tides\ndescription: A skill\n---\nMind the lore of tides.\n"
        "{agentDir}/git/example.test/port/pilot/package.json": '{ "name": "pilot", "version": "1.0.0", "pi": { "skills": ["./lore"] } }'
        "{agentDir}/git/example.test/port/pilot/lore/buoys/SKILL.md": "---\nname: buoys\ndescription: A skill\n---\nMind the lore of buoys.\n"
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { hasSkills: [knots, tides, buoys] }

  - id: delegation/agent-folder-followed/spelt-with-a-tilde
    requirement: delegation/agent-folder-followed
    only: live
    needs: [delegation/agent-folder-followed/role-and-answer]
    given:
      roles: [{ name: reader }]
      parent: { folderNames: tilde }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { prompt: true }, answers: {} }

  - id: delegation/agent-folder-followed/space-and-quote
    requirement: delegation/agent-folder-followed
    only: live
    given:
      roles: [{ name: reader }]
      parent: { folderNames: spaces }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { arrives: { task: true, prompt: true }, answers: {} }
