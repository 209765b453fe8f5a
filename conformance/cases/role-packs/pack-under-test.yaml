version: 2
cases:
  - id: role-packs/pack-loads/starts
    requirement: role-packs/pack-loads
    when: [start]
    then: { started: true }

  - id: role-packs/pack-loads/once-installed
    requirement: role-packs/pack-loads
    needs:
      - role-packs/pack-loads/starts
      - role-packs/pack-publishes-content/roles
    when: [start]
    then: { pack: loads-once-installed }

  - id: role-packs/pack-manifest-paths/every-path
    requirement: role-packs/pack-manifest-paths
    needs: [role-packs/pack-loads/starts]
    when: [start]
    then: { pack: manifest-paths }

  - id: role-packs/pack-answers-discovery/registers
    requirement: role-packs/pack-answers-discovery
    way: event
    needs: [role-packs/pack-loads/starts]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [some] }

  - id: role-packs/pack-registers-synchronously/before-emit-returns
    requirement: role-packs/pack-registers-synchronously
    way: event
    needs: [role-packs/pack-answers-discovery/registers]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [synchronous] }

  - id: role-packs/pack-paths-absolute/every-path
    requirement: role-packs/pack-paths-absolute
    way: event
    needs: [role-packs/pack-answers-discovery/registers]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [absolute] }

  - id: role-packs/pack-paths-exist/every-path
    requirement: role-packs/pack-paths-exist
    way: event
    needs: [role-packs/pack-paths-absolute/every-path]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [existing] }

  - id: role-packs/pack-paths-portable/once-installed
    requirement: role-packs/pack-paths-portable
    way: event
    needs:
      - role-packs/pack-loads/once-installed
      - role-packs/pack-paths-portable/in-its-code
    when: [{ discover: { apiVersion: 1, after: install } }]
    then: { registrations: [portable, same] }

  - id: role-packs/pack-paths-portable/in-its-code
    requirement: role-packs/pack-paths-portable
    when: [resources]
    then: { pack: names-no-own-folder }

  - id: role-packs/pack-paths-portable/in-another-agent-folder
    requirement: role-packs/pack-paths-portable
    needs: [role-packs/pack-loads/starts]
    when: [start]
    then: { pack: follows-agent-folder }

  - id: role-packs/pack-checks-api-version/later-version
    requirement: role-packs/pack-checks-api-version
    way: event
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 2 } }]
    then: { registrations: [none] }

  - id: role-packs/pack-checks-api-version/no-version
    requirement: role-packs/pack-checks-api-version
    way: event
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: {} }]
    then: { registrations: [none] }

  - id: role-packs/pack-answers-again/in-one-session
    requirement: role-packs/pack-answers-again
    way: event
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 1, after: requests } }]
    then: { registrations: [same] }

  - id: role-packs/pack-answers-again/after-a-new-session
    requirement: role-packs/pack-answers-again
    way: event
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 1, after: new-session } }]
    then: { registrations: [some, same] }

  - id: role-packs/pack-answers-again/after-a-reload
    requirement: role-packs/pack-answers-again
    way: event
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 1, after: reload } }]
    then: { registrations: [some, same] }

  - id: role-packs/pack-unsubscribes/silent-after-shutdown
    requirement: role-packs/pack-unsubscribes
    way: event
    needs:
      [
        role-packs/pack-registers-synchronously/before-emit-returns,
        role-packs/pack-answers-again/after-a-reload,
      ]
    when: [{ discover: { apiVersion: 1, during: shutdown } }]
    then: { registrations: [none] }

  - id: role-packs/pack-imports-no-host/source
    requirement: role-packs/pack-imports-no-host
    way: event
    when: [resources]
    then: { pack: imports-no-host }

  - id: role-packs/pack-roles-listed/under-the-pack-name
    requirement: role-packs/pack-roles-listed
    needs: &delivered
      - role-packs/pack-registers-synchronously/before-emit-returns
      - role-packs/pack-paths-exist/every-path
      - role-packs/pack-answers-again/in-one-session
      - role-packs/pack-publishes-content/roles
      - role-packs/pack-loads/once-installed
      - role-packs/pack-paths-portable/in-its-code
      - role-packs/pack-paths-portable/once-installed
    when: [start]
    then: { pack: roles-listed }

  - id: role-packs/pack-roles-start/on-each-host
    requirement: role-packs/pack-roles-start
    needs: *delivered
    when: [start]
    then: { pack: roles-start }

  - id: role-packs/pack-children-as-meant/tools
    requirement: role-packs/pack-children-as-meant
    needs: *delivered
    when: [start]
    then: { pack: tools-as-meant }

  - id: role-packs/pack-children-as-meant/prompt
    requirement: role-packs/pack-children-as-meant
    needs: *delivered
    when: [start]
    then: { pack: prompt-as-meant }

  - id: role-packs/pack-children-as-meant/skills
    requirement: role-packs/pack-children-as-meant
    needs: *delivered
    when: [start]
    then: { pack: skills-as-meant }

  - id: role-packs/pack-children-as-meant/model
    requirement: role-packs/pack-children-as-meant
    needs: *delivered
    when: [start]
    then: { pack: model-as-meant }

  - id: role-packs/pack-children-as-meant/thinking
    requirement: role-packs/pack-children-as-meant
    needs: *delivered
    when: [start]
    then: { pack: thinking-as-meant }

  - id: role-packs/pack-delivers-every-role/beside-the-others
    requirement: role-packs/pack-delivers-every-role
    needs: [role-packs/pack-paths-exist/every-path, role-packs/pack-manifest-paths/every-path]
    when: [start]
    then: { pack: delivers-every-role }

  - id: role-packs/pack-roles-read-as-meant/peer-range
    requirement: role-packs/pack-roles-read-as-meant
    needs: [role-packs/pack-paths-exist/every-path, role-packs/pack-manifest-paths/every-path]
    when: [start]
    then: { pack: roles-read-as-meant }

  - id: role-packs/pack-declares-host-peer/role-free-range
    requirement: role-packs/pack-declares-host-peer
    way: event
    when: [resources]
    then: { pack: role-free-host-peer }

  - id: role-packs/pack-declares-pi-peer/manifest
    requirement: role-packs/pack-declares-pi-peer
    when: [resources]
    then: { pack: pi-peer }

  - id: role-packs/pack-publishes-content/roles
    requirement: role-packs/pack-publishes-content
    needs: [role-packs/pack-paths-exist/every-path, role-packs/pack-manifest-paths/every-path]
    when: [start]
    then: { pack: publishes-roles }

  - id: role-packs/pack-publishes-content/skills
    requirement: role-packs/pack-publishes-content
    when: [resources]
    then: { pack: publishes-skills }

  - id: role-packs/pack-publishes-content/code
    requirement: role-packs/pack-publishes-content
    needs: [role-packs/pack-loads/starts]
    when: [resources]
    then: { pack: publishes-code }

  - id: role-packs/pack-in-child-scope/roles-and-skills
    requirement: role-packs/pack-in-child-scope
    way: event
    needs:
      [role-packs/pack-registers-synchronously/before-emit-returns, role-packs/pack-paths-exist/every-path]
    when: [childScope]
    then: { pack: in-child-scope }

  - id: role-packs/pack-takes-no-host-names/commands-and-skills
    requirement: role-packs/pack-takes-no-host-names
    needs: [role-packs/pack-loads/starts]
    when: [collisions]
    then: { pack: no-collisions }
