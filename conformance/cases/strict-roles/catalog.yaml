version: 1
needs: [strict-roles/sources/built-ins-without-a-folder]
cases:
  - id: strict-roles/sources/built-ins-without-a-folder
    requirement: strict-roles/sources
    needs: [catalog/host-loads/starts]
    when: [loadRoleCatalog]
    then:
      catalogHas:
        - { name: implementer, source: built-in, tools: [read, bash, edit, write, grep, find, ls] }
        - { name: reviewer, source: built-in, tools: [read, grep, find, ls, git_read] }
        - { name: scout, source: built-in, tools: [read, grep, find, ls], extensions: [], modelClass: null }
      fileErrors: []

  - id: strict-roles/sources/all-three
    requirement: strict-roles/sources
    given: { strictRoles: [{ name: scout }, { name: reader }] }
    when: [loadRoleCatalog]
    then:
      catalogHas:
        [
          { name: reviewer, source: built-in },
          { name: scout, source: user override },
          { name: reader, source: user },
        ]

  - id: strict-roles/sources/name-is-not-the-file-name
    requirement: strict-roles/sources
    given: { strictRoles: [{ name: reader, file: scout.md }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, source: user }, { name: scout, source: built-in }] }

  - id: strict-roles/sources/only-markdown-in-the-folder-itself
    requirement: strict-roles/sources
    given:
      strictRoles: [{ name: nested, file: old/nested.md }, { name: backup, file: backup.md.bak }]
    when: [loadRoleCatalog]
    then: { catalogLacks: [nested, backup], fileErrors: [] }

  - id: strict-roles/sources/no-project-folder
    requirement: strict-roles/sources
    given:
      files:
        "{cwd}/.pi/agents/local.md": "---\nname: local\ndescription: Local\ntools: []\nextensions: []\nskills: []\n---\nHello.\n"
    when: [loadRoleCatalog]
    then: { catalogLacks: [local] }

  - id: strict-roles/overrides-whole/nothing-is-inherited
    requirement: strict-roles/overrides-whole
    given: { strictRoles: [{ name: implementer, keys: { tools: [grep] } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: implementer, tools: [grep] }] }

  - id: strict-roles/overrides-whole/override-keeps-its-place
    requirement: strict-roles/overrides-whole
    referenceOnly: The order of the catalog is no part of this requirement.
    given: { strictRoles: [{ name: reviewer }, { name: zebra, file: a.md }, { name: ant, file: b.md }] }
    when: [loadRoleCatalog]
    then: { catalogOrder: [implementer, reviewer, scout, zebra, ant] }

  - id: strict-roles/overrides-whole/built-in-returns
    requirement: strict-roles/overrides-whole
    given: { strictRoles: [{ name: scout }] }
    when: [loadRoleCatalog, { changeStrict: { remove: [scout.md] } }, loadRoleCatalog]
    then: { catalogHas: [{ name: scout, source: built-in, tools: [read, grep, find, ls] }] }

  - id: strict-roles/errors-per-file/valid-roles-on-both-sides
    requirement: strict-roles/errors-per-file
    given:
      strictRoles: [{ name: ant }, { name: moth, fault: { lines: "mcps: [docs" } }, { name: zebra }]
    when: [loadRoleCatalog]
    then:
      catalogHas: [{ name: ant }, { name: zebra }, { name: scout }]
      catalogLacks: [moth]
      fileErrors: [{ file: moth.md }]

  - id: strict-roles/errors-per-file/every-error-is-shown
    requirement: strict-roles/errors-per-file
    given: { strictRoles: [{ name: ant, fault: { keys: { color: red } } }] }
    when: [{ changeStrict: { strictRoles: [{ name: moth, omit: [skills] }] } }, loadRoleCatalog]
    then: { fileErrors: [{ file: ant.md, mentions: [color] }, { file: moth.md, mentions: [skills] }] }

  - id: strict-roles/errors-per-file/notes-without-frontmatter
    requirement: strict-roles/errors-per-file
    given: { strictRoles: [{ name: reader }, { name: notes, fault: { text: "# My notes\n" } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader }], fileErrors: [{ file: notes.md }] }

  - id: strict-roles/errors-per-file/launch-valid-role-beside-an-invalid-one
    requirement: strict-roles/errors-per-file
    needs: [direct-tasks/requests-run/launch-single-example]
    given: { strictRoles: [{ name: reader }, { name: moth, fault: { keys: { color: red } } }] }
    when: [{ delegateTask: { role: reader, task: Job A } }, { workerReplies: { worker: Job A, text: Done. } }]
    then: { workflowResult: { outcome: completed } }

  - id: strict-roles/invalid-role-unavailable/task-names-the-file
    requirement: strict-roles/invalid-role-unavailable
    given: { strictRoles: [{ name: reader, file: mine.md, fault: { keys: { color: red } } }] }
    when: [{ delegateTask: { role: reader, task: Job A } }]
    then: { requestRefused: { mentions: [mine.md] } }

  - id: strict-roles/invalid-role-unavailable/last-task-keeps-the-first-from-starting
    requirement: strict-roles/invalid-role-unavailable
    given: { strictRoles: [{ name: reader, fault: { omit: [tools] } }] }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [reader.md] } }

  - id: strict-roles/invalid-role-unavailable/broken-override-hides-the-built-in
    requirement: strict-roles/invalid-role-unavailable
    given: { strictRoles: [{ name: implementer, file: mine.md, fault: { keys: { color: red } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [implementer], fileErrors: [{ file: mine.md }] }

  - id: strict-roles/invalid-role-unavailable/unreadable-name-falls-back-to-the-stem
    requirement: strict-roles/invalid-role-unavailable
    given: { strictRoles: [{ name: scout, fault: { text: "---\nname: [scout\n---\nLook.\n" } }] }
    when: [{ delegateTask: { role: scout, task: Job A } }]
    then: { requestRefused: { mentions: [scout.md] } }

  - id: strict-roles/invalid-role-unavailable/broken-copy-hides-the-valid-file
    requirement: strict-roles/invalid-role-unavailable
    given:
      strictRoles: [{ name: reader }, { name: copy, fault: { keys: { name: reader, color: red } } }]
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: copy.md }] }

  - id: strict-roles/duplicates-unavailable/both-files-are-named
    requirement: strict-roles/duplicates-unavailable
    given: &twice
      strictRoles: [{ name: reader }, { name: copy, fault: { keys: { name: reader } } }]
    when: [loadRoleCatalog]
    then:
      {
        catalogLacks: [reader],
        catalogHas: [{ name: scout }],
        fileErrors: [{ file: reader.md }, { file: copy.md }],
      }

  - id: strict-roles/duplicates-unavailable/task-is-refused
    requirement: strict-roles/duplicates-unavailable
    given: *twice
    when: [{ delegateTask: { role: reader, task: Job A } }]
    then: { requestRefused: { mentions: [reader.md, copy.md] } }

  - id: strict-roles/duplicates-unavailable/until-one-is-removed
    requirement: strict-roles/duplicates-unavailable
    given: *twice
    when: [loadRoleCatalog, { changeStrict: { remove: [copy.md] } }, loadRoleCatalog]
    then: { catalogHas: [{ name: reader }], fileErrors: [] }

  - id: strict-roles/duplicates-unavailable/two-overrides-hide-the-built-in
    requirement: strict-roles/duplicates-unavailable
    given: { strictRoles: [{ name: scout }, { name: copy, fault: { keys: { name: " scout " } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [scout] }

  - id: strict-roles/find-role/library-example
    requirement: strict-roles/find-role
    only: adapter
    when: [{ findRole: { name: scout } }]
    then: { foundRole: { name: scout, source: built-in } }

  - id: strict-roles/find-role/gives-the-whole-role
    requirement: strict-roles/find-role
    only: adapter
    given:
      strictRoles: [{ name: reader, prompt: "\n  Speak of lighthouses.\n\n" }]
      strictConfig: { value: { roleDefaults: { tools: [ls] } } }
    when: [{ findRole: { name: reader } }]
    then:
      foundRole:
        {
          name: reader,
          description: Reads logs,
          tools: [ls, read],
          mcps: [],
          systemPrompt: Speak of lighthouses.,
        }

  - id: strict-roles/find-role/throws-the-file-error
    requirement: strict-roles/find-role
    only: adapter
    given: { strictRoles: [{ name: scout, fault: { keys: { color: red } } }] }
    when: [{ findRole: { name: scout } }]
    then: { findRoleThrows: [scout.md, color] }

  - id: strict-roles/find-role/case-matters
    requirement: strict-roles/find-role
    only: adapter
    when: [{ findRole: { name: Scout } }]
    then: { findRoleThrows: [Scout] }

  - id: strict-roles/sources/built-ins-load-nothing
    requirement: strict-roles/sources
    when: [loadRoleCatalog]
    then:
      catalogHas:
        - { name: implementer, extensions: [], skills: [], mcps: [] }
        - { name: reviewer, extensions: [], skills: [], mcps: [] }
        - { name: scout, extensions: [], skills: [], mcps: [] }

  - id: strict-roles/files-in-locale-order/capital-letter
    requirement: strict-roles/files-in-locale-order
    given: { strictRoles: [{ name: bee, file: Bee.md }, { name: ant }, { name: cod }] }
    when: [loadRoleCatalog]
    then: { catalogOrder: [implementer, reviewer, scout, ant, bee, cod] }
