version: 1
cases:
  - id: role-packs/pack-loads/starts
    requirement: role-packs/pack-loads
    when: [start]
    then: { started: true }

  - id: role-packs/pack-answers-discovery/registers
    requirement: role-packs/pack-answers-discovery
    needs: [role-packs/pack-loads/starts]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [some] }

  - id: role-packs/pack-registers-synchronously/before-emit-returns
    requirement: role-packs/pack-registers-synchronously
    needs: [role-packs/pack-answers-discovery/registers]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [synchronous] }

  - id: role-packs/pack-paths-absolute/every-path
    requirement: role-packs/pack-paths-absolute
    needs: [role-packs/pack-answers-discovery/registers]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [absolute] }

  - id: role-packs/pack-paths-exist/every-path
    requirement: role-packs/pack-paths-exist
    needs: [role-packs/pack-paths-absolute/every-path]
    when: [{ discover: { apiVersion: 1 } }]
    then: { registrations: [existing] }

  - id: role-packs/pack-checks-api-version/later-version
    requirement: role-packs/pack-checks-api-version
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 2 } }]
    then: { registrations: [none] }

  - id: role-packs/pack-checks-api-version/no-version
    requirement: role-packs/pack-checks-api-version
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: {} }]
    then: { registrations: [none] }

  - id: role-packs/pack-answers-again/after-a-new-session
    requirement: role-packs/pack-answers-again
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 1, after: new-session } }]
    then: { registrations: [some] }

  - id: role-packs/pack-answers-again/after-a-reload
    requirement: role-packs/pack-answers-again
    needs: [role-packs/pack-registers-synchronously/before-emit-returns]
    when: [{ discover: { apiVersion: 1, after: reload } }]
    then: { registrations: [some] }

  - id: role-packs/pack-unsubscribes/silent-after-shutdown
    requirement: role-packs/pack-unsubscribes
    needs:
      [
        role-packs/pack-registers-synchronously/before-emit-returns,
        role-packs/pack-answers-again/after-a-reload,
      ]
    when: [{ discover: { apiVersion: 1, during: shutdown } }]
    then: { registrations: [none] }

  - id: role-packs/pack-imports-no-host/source
    requirement: role-packs/pack-imports-no-host
    when: [resources]
    then: { pack: imports-no-host }

  - id: role-packs/pack-roles-listed/under-the-pack-name
    requirement: role-packs/pack-roles-listed
    needs:
      [role-packs/pack-registers-synchronously/before-emit-returns, role-packs/pack-paths-exist/every-path]
    when: [{ discover: { apiVersion: 1 } }, listWithHost]
    then: { pack: roles-listed }

  - id: role-packs/pack-roles-read-as-meant/peer-range
    requirement: role-packs/pack-roles-read-as-meant
    needs: [role-packs/pack-paths-exist/every-path]
    when: [{ discover: { apiVersion: 1 } }]
    then: { pack: roles-read-as-meant }

  - id: role-packs/pack-declares-host-peer/role-free-range
    requirement: role-packs/pack-declares-host-peer
    when: [resources]
    then: { pack: role-free-host-peer }

  - id: role-packs/pack-declares-pi-peer/manifest
    requirement: role-packs/pack-declares-pi-peer
    when: [resources]
    then: { pack: pi-peer }

  - id: role-packs/pack-publishes-content/roles
    requirement: role-packs/pack-publishes-content
    needs: [role-packs/pack-paths-exist/every-path]
    when: [{ discover: { apiVersion: 1 } }]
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
    needs:
      [role-packs/pack-registers-synchronously/before-emit-returns, role-packs/pack-paths-exist/every-path]
    when: [childScope]
    then: { pack: in-child-scope }

  - id: role-packs/pack-takes-no-host-names/commands-and-skills
    requirement: role-packs/pack-takes-no-host-names
    needs: [role-packs/pack-loads/starts]
    when: [collisions]
    then: { pack: no-collisions }
