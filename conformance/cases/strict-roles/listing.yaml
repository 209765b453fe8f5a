version: 1
needs: [strict-roles/sources/built-ins-without-a-folder]
cases:
  - id: strict-roles/routes-and-resources-shown/each-roles-own
    requirement: strict-roles/routes-and-resources-shown
    given:
      strictRoles:
        - { name: reader, keys: { modelClass: fast, tools: [ls], skills: [a] } }
        - { name: finder, keys: { modelClass: frontier, extensions: [npm:b], mcps: [c] } }
    when: [{ setRoutes: { routes: { fast: rolecall/scripted, frontier: rolecall/other } } }, loadRoleCatalog]
    then:
      catalogHas:
        - { name: reader, model: rolecall/scripted, tools: [ls], extensions: [], skills: [a], mcps: [] }
        - { name: finder, model: rolecall/other, tools: [read], extensions: [npm:b], skills: [], mcps: [c] }

  - id: strict-roles/find-role/unknown-name-beside-an-invalid-file
    requirement: strict-roles/find-role
    only: adapter
    given: { strictRoles: [{ name: reader }, { name: broken, fault: { omit: [tools] } }] }
    when: [{ findRole: { name: astronomer } }]
    then: { findRoleThrows: [astronomer] }

  - id: strict-roles/field-rules/description-is-trimmed
    requirement: strict-roles/field-rules
    only: adapter
    given: { strictRoles: [{ name: reader, keys: { description: "  Reads logs " } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, description: Reads logs }] }

  - id: strict-roles/invalid-role-unavailable/by-its-trimmed-name
    requirement: strict-roles/invalid-role-unavailable
    given:
      { strictRoles: [{ name: scout, file: mine.md, fault: { keys: { name: " scout " }, omit: [tools] } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [scout], fileErrors: [{ file: mine.md }] }

  - id: strict-roles/invalid-role-unavailable/blank-name-falls-back-to-the-stem
    requirement: strict-roles/invalid-role-unavailable
    given: { strictRoles: [{ name: scout, fault: { keys: { name: " " } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [scout], fileErrors: [{ file: scout.md, mentions: [name] }] }

  - id: strict-roles/field-rules/prompt-keeps-its-lines
    requirement: strict-roles/field-rules
    only: adapter
    given: { strictRoles: [{ name: reader, prompt: "\nFirst line.\n\n---\nLast line.\n" }] }
    when: [{ findRole: { name: reader } }]
    then: { foundRole: { name: reader, systemPrompt: "First line.\n\n---\nLast line." } }

  - id: strict-roles/bad-config-blocks/file-over-64-kib
    requirement: strict-roles/bad-config-blocks
    referenceOnly: That 27.0.0 has this limit is not confirmed. `config-bounded` has it as a SHOULD.
    given: { strictConfig: { value: "{}", fault: "{ *65535}{}" } }
    when: [loadRoleCatalog]
    then: { catalogUnavailable: [config.json] }

  - id: strict-roles/bad-config-blocks/idle-passes-the-given-maximum
    requirement: strict-roles/bad-config-blocks
    given:
      strictConfig:
        value: { timeout: { idleMinutes: 1, maxMinutes: 2 } }
        fault: { timeout: { idleMinutes: 3, maxMinutes: 2 } }
    when: [loadRoleCatalog]
    then: { catalogUnavailable: [config.json, idleMinutes, maxMinutes] }
