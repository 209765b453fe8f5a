version: 1
needs: [strict-roles/sources/built-ins-without-a-folder]
cases:
  - id: strict-roles/seven-keys/all-seven
    requirement: strict-roles/seven-keys
    given:
      {
        strictRoles:
          [
            {
              name: reader,
              keys: { modelClass: frontier, tools: [ls, read], extensions: [npm:a], skills: [b], mcps: [c] },
            },
          ],
      }
    when: [loadRoleCatalog]
    then:
      {
        catalogHas:
          [
            {
              name: reader,
              modelClass: frontier,
              tools: [ls, read],
              extensions: [npm:a],
              skills: [b],
              mcps: [c],
            },
          ],
        fileErrors: [],
      }

  - id: strict-roles/seven-keys/color-example
    requirement: strict-roles/seven-keys
    given: { strictRoles: [{ name: reader, fault: { keys: { color: blue } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [color] }] }

  - id: strict-roles/seven-keys/model-example
    requirement: strict-roles/seven-keys
    given: { strictRoles: [{ name: reader, fault: { keys: { model: rolecall/other } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, names: [model] }] }

  - id: strict-roles/seven-keys/known-key-in-another-case
    requirement: strict-roles/seven-keys
    given: { strictRoles: [{ name: reader, fault: { keys: { modelclass: fast } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [modelclass] }] }

  - id: strict-roles/seven-keys/key-without-a-value
    requirement: strict-roles/seven-keys
    given: { strictRoles: [{ name: reader, fault: { lines: "color:" } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [color] }] }

  - id: strict-roles/seven-keys/retired-isolation
    requirement: strict-roles/seven-keys
    given: { strictRoles: [{ name: reader, fault: { keys: { isolation: worktree } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [isolation] }] }

  - id: strict-roles/seven-keys/removing-the-key-mends-it
    requirement: strict-roles/seven-keys
    given: { strictRoles: [{ name: reader, fault: { keys: { color: blue } } }] }
    when: [loadRoleCatalog, { changeStrict: { strictRoles: [{ name: reader }] } }, loadRoleCatalog]
    then: { catalogHas: [{ name: reader }], fileErrors: [] }

  - id: strict-roles/model-class/all-four
    requirement: strict-roles/model-class
    given:
      strictRoles:
        - { name: a, keys: { modelClass: fast } }
        - { name: b, keys: { modelClass: balanced } }
        - { name: c, keys: { modelClass: frontier } }
        - { name: d, keys: { modelClass: fav } }
    when: [loadRoleCatalog]
    then:
      catalogHas:
        - { name: a, modelClass: fast }
        - { name: b, modelClass: balanced }
        - { name: c, modelClass: frontier }
        - { name: d, modelClass: fav }

  - id: strict-roles/model-class/a-model-name
    requirement: strict-roles/model-class
    given: { strictRoles: [{ name: reader, fault: { keys: { modelClass: sonnet } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [modelClass] }] }

  - id: strict-roles/model-class/left-empty
    requirement: strict-roles/model-class
    given: { strictRoles: [{ name: reader, fault: { lines: "modelClass:" } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [modelClass] }] }

  - id: strict-roles/field-rules/no-name
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { omit: [name] } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [name] }] }

  - id: strict-roles/field-rules/blank-description
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { description: "  " } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [description] }] }

  - id: strict-roles/field-rules/description-of-two-lines
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { description: "One.\nTwo." } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [description] }] }

  - id: strict-roles/field-rules/no-tools
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { omit: [tools] } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [tools] }] }

  - id: strict-roles/field-rules/no-extensions
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { omit: [extensions] } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [extensions] }] }

  - id: strict-roles/field-rules/no-skills
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { omit: [skills] } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [skills] }] }

  - id: strict-roles/field-rules/tools-as-a-comma-string
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { tools: "read, grep" } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [tools] }] }

  - id: strict-roles/field-rules/blank-list-item
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { skills: [" "] } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [skills] }] }

  - id: strict-roles/field-rules/nul-in-a-list-item
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { tools: ["re\0ad"] } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [tools] }] }

  - id: strict-roles/field-rules/empty-tools-means-none
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, keys: { tools: [] } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, tools: [] }], fileErrors: [] }

  - id: strict-roles/field-rules/names-and-items-are-trimmed
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, keys: { name: " reader ", tools: [" ls "] } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, tools: [ls] }], fileErrors: [] }

  - id: strict-roles/field-rules/extension-sources
    requirement: strict-roles/field-rules
    given:
      {
        strictRoles:
          [
            {
              name: reader,
              keys:
                {
                  extensions:
                    &sources [
                      "/opt/a.ts",
                      "~/b.ts",
                      "file:///opt/c.ts",
                      "npm:d",
                      "git:example.com/e",
                      "https://example.com/f",
                      "builtin:codemode",
                    ],
                },
            },
          ],
      }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, extensions: *sources }], fileErrors: [] }

  - id: strict-roles/field-rules/relative-extension
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { extensions: [./a.ts] } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [extensions] }] }

  - id: strict-roles/field-rules/unknown-built-in-extension
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { extensions: [builtin:telescope] } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [builtin:telescope] }] }

  - id: strict-roles/field-rules/mcp-as-an-extension
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { extensions: [builtin:mcp] } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [mcp] }] }

  - id: strict-roles/field-rules/null-mcps-is-none
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, lines: "mcps:" }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, mcps: [] }], fileErrors: [] }

  - id: strict-roles/field-rules/repeated-mcp-server
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { keys: { mcps: [docs, " docs"] } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [mcps] }] }

  - id: strict-roles/field-rules/blank-prompt
    requirement: strict-roles/field-rules
    given: { strictRoles: [{ name: reader, fault: { prompt: " " } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md }] }

  - id: strict-roles/saved-text/crlf
    requirement: strict-roles/saved-text
    given: { strictRoles: [{ name: reader, fault: { saved: crlf } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, tools: [read], skills: [] }], fileErrors: [] }

  - id: strict-roles/saved-text/bom
    requirement: strict-roles/saved-text
    given: { strictRoles: [{ name: reader, fault: { saved: bom } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, tools: [read] }], fileErrors: [] }

  - id: strict-roles/saved-text/link
    requirement: strict-roles/saved-text
    given: { strictRoles: [{ name: reader, fault: { link: true } }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, source: user }], fileErrors: [] }

  - id: strict-roles/saved-text/cr-and-padded-fences
    requirement: strict-roles/saved-text
    given:
      strictRoles: [{ name: ant, saved: cr }, { name: bee, saved: padded-fences }]
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: ant, tools: [read] }, { name: bee, tools: [read] }], fileErrors: [] }

  - id: strict-roles/text-not-garbled/latin-1
    requirement: strict-roles/text-not-garbled
    given: { strictRoles: [{ name: reader, keys: { description: Lit le résumé }, fault: { saved: latin1 } }] }
    when: [loadRoleCatalog]
    then:
      anyOf:
        - catalogHas: [{ name: reader, description: Lit le résumé }]
        - { catalogLacks: [reader], fileErrors: [{ file: reader.md, names: [] }] }

  # Such a file breaks several rules, and the document promises that the key is named.
  - id: strict-roles/seven-keys/file-of-another-agent-tool
    requirement: strict-roles/seven-keys
    given:
      strictRoles:
        - name: reader
          fault: { keys: { tools: "Read, Grep", color: blue }, omit: [extensions, skills] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [color] }] }

  - id: strict-roles/field-rules/built-ins-keep-them-too
    requirement: strict-roles/field-rules
    only: adapter
    when: [loadRoleCatalog]
    then: { completeRoles: [implementer, reviewer, scout] }

  - id: strict-roles/read-as-yaml/wrapped-and-folded
    requirement: strict-roles/read-as-yaml
    given:
      strictRoles:
        - { name: ant, omit: [description], lines: "description: Reads logs\n  at night" }
        - { name: bee, omit: [description], lines: "description: >-\n  Reads logs\n  at night" }
    when: [loadRoleCatalog]
    then:
      catalogHas:
        [{ name: ant, description: Reads logs at night }, { name: bee, description: Reads logs at night }]

  - id: strict-roles/read-as-yaml/number-is-no-name
    requirement: strict-roles/read-as-yaml
    given: { strictRoles: [{ name: reader, fault: { keys: { name: 7 } } }] }
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader, "7"], fileErrors: [{ file: reader.md, names: [name] }] }

  - id: strict-roles/read-as-yaml/unquoted-colon
    requirement: strict-roles/read-as-yaml
    given:
      strictRoles: [{ name: reader, fault: { omit: [description], lines: "description: Use for: logs" } }]
    when: [loadRoleCatalog]
    then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, names: [] }] }

  - id: strict-roles/read-as-yaml/comment-after-a-value
    requirement: strict-roles/read-as-yaml
    given: { strictRoles: [{ name: reader, omit: [description], lines: "description: Reads ticket #7" }] }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, description: Reads ticket }] }
