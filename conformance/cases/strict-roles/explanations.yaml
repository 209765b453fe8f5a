version: 1
# Errors are compared across files, so some cases hold several bad ones and have no control. The case
# below shows that the Role from which each of them departs is valid.
needs: [strict-roles/errors-per-file/valid-roles-on-both-sides]
cases:
  - id: strict-roles/file-errors-explain/name-and-description
    requirement: strict-roles/file-errors-explain
    given:
      strictRoles:
        - { name: ant, keys: { name: " " } }
        - { name: bee, keys: { name: "b\te" } }
        - { name: cod, keys: { description: " " } }
        - { name: doe, keys: { description: "One.\nTwo." } }
        - { name: eel, keys: { description: ["One.\nTwo."] } }
    when: [loadRoleCatalog]
    then:
      fileErrors:
        - { file: ant.md, names: [name] }
        - { file: bee.md, names: [name] }
        - { file: cod.md, names: [description] }
        - { file: doe.md, names: [description] }
        - { file: eel.md, names: [description] }
      errorsDiffer: [[ant.md, bee.md], [cod.md, doe.md], [doe.md, eel.md]]

  - id: strict-roles/file-errors-explain/lists
    requirement: strict-roles/file-errors-explain
    given:
      strictRoles:
        - { name: ant, omit: [tools] }
        - { name: bee, keys: { tools: read } }
        - { name: cod, keys: { skills: [" "] } }
        - { name: doe, keys: { mcps: docs } }
        - { name: eel, keys: { mcps: [docs, docs] } }
        - { name: fox, keys: { extensions: npm:a } }
        - { name: gnu, keys: { extensions: [a.ts] } }
        - { name: hen, keys: { extensions: [true] } }
    when: [loadRoleCatalog]
    then:
      fileErrors:
        - { file: ant.md, names: [tools] }
        - { file: bee.md, names: [tools], wordedLike: [array|list] }
        - { file: cod.md, names: [skills] }
        - { file: doe.md, names: [mcps], wordedLike: [array|list] }
        - { file: eel.md, names: [mcps] }
        - { file: fox.md, names: [extensions], wordedLike: [array|list] }
        - { file: gnu.md, names: [extensions], wordedLike: [absolute] }
        - { file: hen.md, names: [extensions] }
      errorsDiffer: [[ant.md, bee.md], [doe.md, eel.md]]

  - id: strict-roles/file-errors-explain/closed-sets
    requirement: strict-roles/file-errors-explain
    given:
      strictRoles:
        - { name: ant, keys: { modelClass: sonnet } }
        - { name: bee, keys: { extensions: [" builtin:telescope"] } }
    when: [loadRoleCatalog]
    then:
      fileErrors:
        - { file: ant.md, names: [modelClass, fast, balanced, frontier, fav] }
        - {
            file: bee.md,
            names: [builtin:telescope, builtin:codemode, builtin:tool-search, builtin:llama.cpp],
          }

  - id: strict-roles/file-errors-explain/retired-key-points-to-its-mode
    requirement: strict-roles/file-errors-explain
    given: { strictRoles: [{ name: reader, fault: { keys: { isolation: worktree } } }] }
    when: [loadRoleCatalog]
    then: { fileErrors: [{ file: reader.md, names: [isolation], wordedLike: [isolated] }] }

  - id: strict-roles/file-errors-explain/no-usable-frontmatter
    requirement: strict-roles/file-errors-explain
    given:
      strictRoles:
        - { name: ant, text: "# My notes\n" }
        - { name: bee, text: "---\nname: bee\n" }
        - { name: cod, text: "---\nJust a heading\n---\nRead the logs.\n" }
        - { name: doe, lines: "mcps: [docs" }
        - { name: eel, lines: "mcps: *docs" }
        - { name: fox, prompt: "Read\0the logs." }
    when: [loadRoleCatalog]
    then:
      fileErrors:
        - { file: ant.md, names: [], wordedLike: [frontmatter|name] }
        - { file: bee.md, names: [], wordedLike: [frontmatter|name] }
        - { file: cod.md, names: [], wordedLike: [frontmatter|name] }
        - { file: doe.md, names: [] }
        - { file: eel.md, names: [docs] }
        - { file: fox.md, names: [] }

  - id: strict-roles/file-errors-explain/duplicate-names-the-role
    requirement: strict-roles/file-errors-explain
    given:
      strictRoles: [{ name: reader, file: ant.md }, { name: bee, fault: { keys: { name: reader } } }]
    when: [loadRoleCatalog]
    then:
      { fileErrors: [{ file: ant.md, names: [reader, bee.md] }, { file: bee.md, names: [reader, ant.md] }] }

  - id: strict-roles/config-errors-explain/unknown-keys
    requirement: strict-roles/config-errors-explain
    given: { strictConfig: { value: {}, fault: { colour: red } } }
    when:
      - loadRoleCatalog: {}
        then:
          configExplains:
            names: [colour, maxSubagents, maxTurns, maxTokens, maxCorrections, timeout, roleDefaults]
      - changeStrict: { strictConfig: { value: { timeout: { minutes: 5 } } } }
      - {
          loadRoleCatalog: {},
          then: { configExplains: { names: [timeout, minutes, idleMinutes, maxMinutes] } },
        }
      - changeStrict: { strictConfig: { value: { roleDefaults: { mcps: [] } } } }
      - loadRoleCatalog
    then: { configExplains: { names: [roleDefaults, mcps, extensions, tools, skills] } }

  - id: strict-roles/config-errors-explain/numbers
    requirement: strict-roles/config-errors-explain
    given: { strictConfig: { value: {}, fault: { maxTurns: -7 } } }
    when:
      - loadRoleCatalog: {}
        then:
          { configExplains: { names: [maxTurns, "-7"], wordedLike: ['\b1\b|positive'], omits: [maxTokens] } }
      - changeStrict: { strictConfig: { value: { maxTokens: { input: 2000 } } } }
      - {
          loadRoleCatalog: {},
          then: { configExplains: { names: [maxTokens], wordedLike: [integer|number] } },
        }
      - changeStrict: { strictConfig: { value: { timeout: { maxMinutes: -7 } } } }
      - loadRoleCatalog: {}
        then:
          {
            configExplains:
              { names: [maxMinutes, "-7"], wordedLike: ['\b0\b|positive'], omits: [idleMinutes] },
          }
      - changeStrict: { strictConfig: { value: { timeout: { maxMinutes: 40000 } } } }
      - loadRoleCatalog
    # The longest timer, in minutes or in milliseconds.
    then: { configExplains: { names: [maxMinutes, "40000", 35791|2147483647] } }

  - id: strict-roles/config-errors-explain/objects
    requirement: strict-roles/config-errors-explain
    given: { strictConfig: { value: {}, fault: "null" } }
    when:
      - {
          loadRoleCatalog: {},
          then: &object { configExplains: { names: [config.json], wordedLike: [object] } },
        }
      - changeStrict: { strictConfig: { value: [] } }
      - { loadRoleCatalog: {}, then: *object }
      - changeStrict: { strictConfig: { value: 5 } }
      - { loadRoleCatalog: {}, then: *object }
      - changeStrict: { strictConfig: { value: { timeout: 5 } } }
      - loadRoleCatalog
    then: { configExplains: { names: [timeout], wordedLike: [object] } }

  - id: strict-roles/config-errors-explain/default-lists
    requirement: strict-roles/config-errors-explain
    given: { strictConfig: { value: {}, fault: { roleDefaults: { extensions: npm:a } } } }
    when:
      - {
          loadRoleCatalog: {},
          then: { configExplains: { names: [roleDefaults, extensions], wordedLike: [array|list] } },
        }
      - changeStrict: { strictConfig: { value: { roleDefaults: { extensions: [builtin:telescope] } } } }
      - loadRoleCatalog
    then: { configExplains: { names: [roleDefaults, builtin:telescope, builtin:codemode] } }

  - id: strict-roles/config-errors-explain/every-problem-at-once
    requirement: strict-roles/config-errors-explain
    given:
      strictConfig: { value: {}, fault: { maxTurns: 0, maxTokens: 0, timeout: { idleMinutes: 45 } } }
    when:
      - { loadRoleCatalog: {}, then: { configExplains: { names: [maxTurns, maxTokens, idleMinutes, "45"] } } }
      - changeStrict: { strictConfig: { value: { timeout: { idleMinutes: 45, grace: 1 } } } }
      - { loadRoleCatalog: {}, then: { configExplains: { names: [grace, "45"] } } }
      - changeStrict: { strictConfig: { value: { maxTurns: 0, timeout: { maxMinutes: -7 } } } }
      - loadRoleCatalog
    then: { configExplains: { names: [maxTurns, maxMinutes], omits: [idleMinutes] } }

  - id: strict-roles/config-errors-explain/unreadable-file
    requirement: strict-roles/config-errors-explain
    given: { strictConfig: { value: {}, fault: '{"maxTurns": 2,}' } }
    when: [loadRoleCatalog]
    then: { configExplains: { names: [config.json] } }

  - id: strict-roles/unknown-role-explained/with-and-without-invalid-files
    requirement: strict-roles/unknown-role-explained
    only: adapter
    given: { strictRoles: [{ name: reader }] }
    when:
      - findRole: { name: astronomer }
        then:
          findRoleExplains: { names: [astronomer, implementer, reviewer, scout, reader], omits: [invalid] }
      - changeStrict: { strictRoles: [{ name: ant, omit: [tools] }, { name: bee, omit: [tools] }] }
      - findRole: { name: astronomer }
    then: { findRoleExplains: { names: [astronomer, reader, 2|two] } }

  - id: strict-roles/long-values-cut/pasted-text
    requirement: strict-roles/long-values-cut
    given: { strictConfig: { value: {}, fault: { maxTurns: "{word *4000}lighthouse{ word*4000}" } } }
    when: [loadRoleCatalog]
    then: { configExplains: { names: [maxTurns], omits: [lighthouse] } }
