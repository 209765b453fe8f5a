version: 1
needs: [strict-roles/sources/built-ins-without-a-folder]
subjects:
  - name: role
    schema: strict-role
    valid: { name: reader, description: Reads logs, tools: [read], extensions: [npm:a], skills: [a] }
    templates:
      - for: invalid
        rules: [closed]
        requirement: strict-roles/seven-keys
        scenario: &refusedRole
          given: { strictRoles: [{ name: reader, fault: { keys: $changed, omit: $omit } }] }
          when: [loadRoleCatalog]
          then: { catalogLacks: [reader], fileErrors: [{ file: reader.md, mentions: [$key] }] }
      - { for: invalid, keys: [modelClass], requirement: strict-roles/model-class, scenario: *refusedRole }
      - { for: invalid, requirement: strict-roles/field-rules, scenario: *refusedRole }
      - for: valid
        keys: [modelClass]
        requirement: strict-roles/model-class
        scenario:
          given: { strictRoles: [{ name: reader, keys: $changed }] }
          when: [loadRoleCatalog]
          then: { catalogHas: [{ name: reader, modelClass: $value }], fileErrors: [] }

  - name: config
    schema: direct-config
    valid: { timeout: { idleMinutes: 1, maxMinutes: 20 }, roleDefaults: { tools: [ls] } }
    templates:
      - for: invalid
        requirement: strict-roles/bad-config-blocks
        scenario:
          given: { strictConfig: { value: $valid, fault: $changed } }
          when: [{ delegateTask: { task: Job A } }]
          then: { requestRefused: { mentions: [config.json, $key] } }
      # The two time limits also bound each other, which the schema does not say.
      - for: valid
        except: [idleMinutes, maxMinutes]
        requirement: strict-roles/bad-config-blocks
        scenario:
          given: { strictConfig: { value: $changed } }
          when: [loadRoleCatalog]
          then: { catalogHas: [{ name: scout }], fileErrors: [] }
