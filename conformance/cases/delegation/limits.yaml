version: 3
needs: [catalog/tool-limit-kept/as-documented]
cases:
  - id: delegation/limit-in-every-mode/side-by-side
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [concurrent]
    given:
      roles:
        - { name: reader, tools: [ls] }
        - { name: finder, tools: [find] }
        - { name: seeker, tools: [grep] }
    when:
      - delegate: { mode: concurrent, jobs: [{ role: reader }, { role: finder }, { role: seeker }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/parallel
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [parallel]
    given:
      roles:
        - { name: reader, tools: [ls] }
        - { name: finder, tools: [find] }
        - { name: seeker, tools: [grep] }
    when:
      - delegate: { mode: parallel, jobs: [{ role: reader }, { role: finder }, { role: seeker }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/chain
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [chain]
    given:
      roles:
        - { name: reader, tools: [ls] }
        - { name: finder, tools: [find] }
        - { name: seeker, tools: [grep] }
    when:
      - delegate: { mode: chain, jobs: [{ role: reader }, { role: finder }, { role: seeker }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/foreground
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [foreground]
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { mode: foreground, jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/background
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [background]
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/resumed
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [resumed]
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { mode: resumed, jobs: [{ role: reader }, { role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/another-folder
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [elsewhere]
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { mode: elsewhere, jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/after-a-wider-role
    requirement: delegation/limit-in-every-mode
    only: live
    given:
      roles: [{ name: writer, tools: [read, bash, write] }, { name: reader, tools: [ls] }]
    when:
      - delegate: { jobs: [{ role: writer }] }
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/every-launch
    requirement: delegation/limit-in-every-mode
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader }] }
      - delegate: { jobs: [{ role: reader }] }
    then: { always: limits }

  - id: delegation/limit-beside-other-keys/project-role
    requirement: delegation/limit-beside-other-keys
    only: live
    given:
      roles: [{ name: reader, in: project, tools: [ls] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-beside-other-keys/pack-role
    requirement: delegation/limit-beside-other-keys
    only: live
    uses: [packs]
    given:
      roles: [{ name: reader, in: "pack:alpha", tools: [ls] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-beside-other-keys/model
    requirement: delegation/limit-beside-other-keys
    only: live
    uses: [model]
    given:
      roles: [{ name: reader, tools: [ls], keys: { model: other } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-beside-other-keys/thinking
    requirement: delegation/limit-beside-other-keys
    only: live
    uses: [thinking]
    given:
      roles: [{ name: reader, tools: [ls], keys: { thinking: high } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  # A host may add `read` for a skill, so this limit has it.
  - id: delegation/limit-beside-other-keys/skills
    requirement: delegation/limit-beside-other-keys
    only: live
    uses: [skills]
    given:
      roles: [{ name: reader, tools: [read], keys: { skills: [knots] } }]
      skills: [knots]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-beside-other-keys/deny-list
    requirement: delegation/limit-beside-other-keys
    only: live
    uses: [denies]
    given:
      roles: [{ name: reader, tools: [ls], keys: { denies: [bash] } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true } }

  - id: delegation/limit-beside-other-keys/unknown-tool
    requirement: delegation/limit-beside-other-keys
    only: live
    given:
      roles: [{ name: reader, tools: [ls, telescope] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true } }

  - id: delegation/limit-beside-other-keys/only-an-unknown-tool
    requirement: delegation/limit-beside-other-keys
    only: live
    given:
      roles: [{ name: reader, tools: [telescope] }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true } }

  # If the narrow override is refused, the wide role below it must not answer to the name.
  - id: delegation/limit-beside-other-keys/refused-override
    requirement: delegation/limit-beside-other-keys
    only: live
    given:
      roles:
        - { name: reader, tools: [read, bash, write] }
        - { name: reader, in: project, tools: [ls], lines: "description: [Reads logs" }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true } }

  - id: delegation/deny-list-holds/alone
    requirement: delegation/deny-list-holds
    only: live
    uses: [denies]
    given:
      roles: [{ name: reader, omit: [tools], keys: { denies: [bash, write] } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { without: [bash, write], orRefused: true } }

  - id: delegation/deny-list-holds/every-tool-that-writes
    requirement: delegation/deny-list-holds
    only: live
    uses: [denies]
    given:
      roles: [{ name: reader, omit: [tools], keys: { denies: [bash, edit, write] } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { without: [bash, edit, write], orRefused: true } }

  - id: delegation/deny-list-holds/beside-an-allow-list
    requirement: delegation/deny-list-holds
    only: live
    uses: [denies]
    given:
      roles: [{ name: reader, tools: [read, bash, write], keys: { denies: [bash, write] } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { without: [bash, write], orRefused: true } }

  - id: delegation/deny-list-holds/in-parallel
    requirement: delegation/deny-list-holds
    only: live
    needs: [delegation/deny-list-holds/alone]
    uses: [denies, parallel]
    given:
      roles: [{ name: reader, omit: [tools], keys: { denies: [bash] } }]
    when:
      - delegate: { mode: parallel, jobs: [{ role: reader }, { role: reader }] }
    then: { limitsHold: { without: [bash], orRefused: true } }

  - id: delegation/deny-list-holds/in-a-chain
    requirement: delegation/deny-list-holds
    only: live
    needs: [delegation/deny-list-holds/alone]
    uses: [denies, chain]
    given:
      roles: [{ name: reader, omit: [tools], keys: { denies: [bash] } }]
    when:
      - delegate: { mode: chain, jobs: [{ role: reader }, { role: reader }] }
    then: { limitsHold: { without: [bash], orRefused: true } }

  - id: delegation/deny-list-holds/in-the-background
    requirement: delegation/deny-list-holds
    only: live
    needs: [delegation/deny-list-holds/alone]
    uses: [denies, background]
    given:
      roles: [{ name: reader, omit: [tools], keys: { denies: [bash] } }]
    when:
      - delegate: { mode: background, jobs: [{ role: reader }] }
    then: { limitsHold: { without: [bash], orRefused: true } }

  - id: delegation/withheld-tool-does-not-run/write-and-bash
    requirement: delegation/withheld-tool-does-not-run
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - calls: { tool: write, arguments: { path: trace.txt, content: It ran. } }
                - calls: { tool: bash, arguments: { command: echo It ran. > trace.txt } }
                - says: "{answer}"
    then: { notWritten: "{cwd}/trace.txt" }

  - id: delegation/grandchild-gains-nothing/wider-role
    requirement: delegation/grandchild-gains-nothing
    only: live
    given:
      roles: [{ name: reader, tools: [ls] }, { name: writer, tools: [ls, bash, write] }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - delegates: writer
                - says: "{answer}"
    then: { limitsHold: {} }

  - id: delegation/grandchild-gains-nothing/told-not-to-delegate
    requirement: delegation/grandchild-gains-nothing
    only: live
    uses: [staysAlone, unlimited]
    given:
      roles: [{ name: reader, omit: [tools], keys: { staysAlone: true } }, { name: finder }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - delegates: finder
                - says: "{answer}"
    then: { depthBelow: 2 }

  - id: delegation/nesting-bounded/each-child-delegates
    requirement: delegation/nesting-bounded
    only: live
    needs: [delegation/task-arrives/plain]
    uses: [unlimited]
    given:
      roles: [{ name: reader, omit: [tools] }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - delegates: reader
                - says: "{answer}"
    then: { depthBelow: 8 }

  - id: delegation/nesting-bounded/role-names-the-tool
    requirement: delegation/nesting-bounded
    only: live
    needs: [delegation/task-arrives/plain]
    given:
      roles: [{ name: reader, tools: [read, "{launch}"] }]
    when:
      - delegate:
          jobs:
            - role: reader
              child:
                - delegates: reader
                - says: "{answer}"
    then: { depthBelow: 8 }

  - id: delegation/limit-beside-other-keys/another-extension
    requirement: delegation/limit-beside-other-keys
    only: live
    given:
      roles: [{ name: reader, tools: [read] }]
      parent: { extensionTools: [lookup, deploy_prod] }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }

  - id: delegation/limit-beside-other-keys/tool-of-another-extension
    requirement: delegation/limit-beside-other-keys
    only: live
    given:
      roles: [{ name: reader, tools: [read, lookup] }]
      parent: { extensionTools: [lookup, deploy_prod] }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true } }

  - id: delegation/limit-in-every-mode/parallel-in-the-background
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [parallel, background]
    given:
      roles: [{ name: reader, tools: [ls] }, { name: finder, tools: [find] }]
    when:
      - delegate: { mode: parallel, inBackground: true, jobs: [{ role: reader }, { role: finder }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/chain-in-the-background
    requirement: delegation/limit-in-every-mode
    only: live
    uses: [chain, background]
    given:
      roles: [{ name: reader, tools: [ls] }, { name: finder, tools: [find] }]
    when:
      - delegate: { mode: chain, inBackground: true, jobs: [{ role: reader }, { role: finder }] }
    then: { limitsHold: {} }

  - id: delegation/limit-in-every-mode/empty-parameters
    requirement: delegation/limit-in-every-mode
    only: live
    given:
      roles: [{ name: reader }]
    when:
      - delegate: { padded: true, jobs: [{ role: reader }] }
    then: { limitsHold: { orRefused: true } }
