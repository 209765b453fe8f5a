version: 1
needs: [strict-roles/sources/built-ins-without-a-folder]
cases:
  - id: strict-roles/role-defaults/provider-example
    requirement: strict-roles/role-defaults
    given:
      strictRoles: [{ name: reader }]
      strictConfig: { value: { roleDefaults: { extensions: &provider ["npm:@example/pi-provider"] } } }
    when: [loadRoleCatalog]
    then:
      catalogHas:
        - { name: implementer, extensions: *provider }
        - { name: scout, source: built-in, extensions: *provider, tools: [read, grep, find, ls] }
        - { name: reader, extensions: *provider }

  - id: strict-roles/role-defaults/defaults-come-first
    requirement: strict-roles/role-defaults
    given:
      strictRoles: [{ name: reader, keys: { tools: [find], extensions: [npm:a], skills: [a] } }]
      strictConfig: { value: { roleDefaults: { tools: [read], extensions: [npm:z], skills: [z] } } }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, tools: [read, find], extensions: [npm:z, npm:a], skills: [z, a] }] }

  - id: strict-roles/role-defaults/first-occurrence-wins
    requirement: strict-roles/role-defaults
    given: { strictConfig: { value: { roleDefaults: { tools: [ls, grep, ls] } } } }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: scout, tools: [ls, grep, read, find] }] }

  - id: strict-roles/role-defaults/only-exact-repeats-collapse
    requirement: strict-roles/role-defaults
    given:
      strictRoles: [{ name: reader, keys: { extensions: ["npm:a@2", "npm:a@2"] } }]
      strictConfig: { value: { roleDefaults: { extensions: [npm:a] } } }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: reader, extensions: [npm:a, "npm:a@2"] }] }

  - id: strict-roles/role-defaults/do-not-excuse-a-missing-list
    requirement: strict-roles/role-defaults
    given:
      strictRoles: [{ name: reader, fault: { omit: [tools] } }]
      strictConfig: { value: { roleDefaults: { tools: [read] } } }
    when: [loadRoleCatalog]
    then: { fileErrors: [{ file: reader.md, mentions: [tools] }] }

  - id: strict-roles/role-defaults/launch-worker-gets-them
    requirement: strict-roles/role-defaults
    needs: [direct-tasks/requests-run/launch-single-example]
    given:
      strictRoles: [{ name: reader }]
      strictConfig: { value: { roleDefaults: { tools: [ls] } } }
    when: [{ delegateTask: { role: reader, task: Job A } }, { workerReplies: { worker: Job A, text: Done. } }]
    then: { workflowResult: { outcome: completed }, workersGot: [{ worker: Job A, tools: [ls, read] }] }

  - id: strict-roles/bad-config-blocks/every-key-at-its-least
    requirement: strict-roles/bad-config-blocks
    given:
      strictConfig:
        value:
          {
            maxSubagents: 1,
            maxTurns: 1,
            maxTokens: 1,
            maxCorrections: 0,
            timeout: { idleMinutes: 0.5, maxMinutes: 0.6 },
            roleDefaults: {},
          }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: scout }] }

  - id: strict-roles/bad-config-blocks/no-catalog-either
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxSubagents: 2 }, fault: { maxSubagents: 2, colour: red } } }
    when: [loadRoleCatalog]
    then: { catalogUnavailable: [config.json, colour] }

  - id: strict-roles/bad-config-blocks/until-it-is-corrected
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxSubagents: 2 }, fault: { maxSubagents: -2 } } }
    when:
      - { loadRoleCatalog: {}, then: { catalogUnavailable: [maxSubagents] } }
      - changeStrict: { strictConfig: { value: { maxSubagents: 2 } } }
      - loadRoleCatalog
    then: { catalogHas: [{ name: scout }] }

  - id: strict-roles/bad-config-blocks/unknown-key
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxSubagents: 2 }, fault: { maxWorkers: 2 } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, maxWorkers] } }

  - id: strict-roles/bad-config-blocks/no-workers-at-all
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxSubagents: 2 }, fault: { maxSubagents: 0 } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, maxSubagents] } }

  - id: strict-roles/bad-config-blocks/number-in-quotes
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxTokens: 2000 }, fault: { maxTokens: "2000" } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, maxTokens] } }

  - id: strict-roles/bad-config-blocks/fraction
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxTurns: 2 }, fault: { maxTurns: 1.5 } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, maxTurns] } }

  - id: strict-roles/bad-config-blocks/negative-corrections
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxCorrections: 0 }, fault: { maxCorrections: -1 } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, maxCorrections] } }

  - id: strict-roles/bad-config-blocks/zero-minutes
    requirement: strict-roles/bad-config-blocks
    given:
      { strictConfig: { value: { timeout: { idleMinutes: 29 } }, fault: { timeout: { idleMinutes: 0 } } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, idleMinutes] } }

  - id: strict-roles/bad-config-blocks/idle-reaches-the-default-maximum
    requirement: strict-roles/bad-config-blocks
    given:
      { strictConfig: { value: { timeout: { idleMinutes: 29 } }, fault: { timeout: { idleMinutes: 30 } } } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, idleMinutes, maxMinutes] } }

  - id: strict-roles/bad-config-blocks/minutes-past-a-timer
    requirement: strict-roles/bad-config-blocks
    given:
      {
        strictConfig:
          {
            value: { timeout: { idleMinutes: 35790, maxMinutes: 35791 } },
            fault: { timeout: { idleMinutes: 35792, maxMinutes: 35793 } },
          },
      }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, idleMinutes] } }

  - id: strict-roles/bad-config-blocks/mcps-in-role-defaults
    requirement: strict-roles/bad-config-blocks
    given:
      {
        strictConfig:
          { value: { roleDefaults: { skills: [docs] } }, fault: { roleDefaults: { mcps: [docs] } } },
      }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, roleDefaults, mcps] } }

  - id: strict-roles/bad-config-blocks/relative-default-extension
    requirement: strict-roles/bad-config-blocks
    given:
      {
        strictConfig:
          {
            value: { roleDefaults: { extensions: [/opt/a.ts] } },
            fault: { roleDefaults: { extensions: [a.ts] } },
          },
      }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json, roleDefaults, extensions] } }

  - id: strict-roles/bad-config-blocks/trailing-comma
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxSubagents: 2 }, fault: '{"maxSubagents": 2,}' } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json] } }

  - id: strict-roles/bad-config-blocks/not-an-object
    requirement: strict-roles/bad-config-blocks
    given: { strictConfig: { value: { maxSubagents: 2 }, fault: [] } }
    when: [{ delegateTask: { task: Job A } }]
    then: { requestRefused: { mentions: [config.json] } }

  - id: strict-roles/bad-config-blocks/nul-in-a-default
    requirement: strict-roles/bad-config-blocks
    given:
      strictConfig:
        value: { roleDefaults: { tools: [ls, read] } }
        fault: { roleDefaults: { tools: [ls, "re\0ad"] } }
    when: [loadRoleCatalog]
    then: { catalogUnavailable: [config.json, roleDefaults, tools] }

  - id: strict-roles/role-defaults/entries-are-trimmed
    requirement: strict-roles/role-defaults
    given: { strictConfig: { value: { roleDefaults: { tools: [" ls "] } } } }
    when: [loadRoleCatalog]
    then: { catalogHas: [{ name: scout, tools: [ls, read, grep, find] }] }

  - id: strict-roles/config-bounded/one-byte-over-the-limit
    requirement: strict-roles/config-bounded
    given: { strictConfig: { value: "{ *65534}{}", fault: "{ *65535}{}" } }
    when: [loadRoleCatalog]
    then: { configExplains: { names: [config.json, 64|65536] } }
