version: 1
needs: [role-packs/discovery-request/pack-role-listed]
cases:
  - id: role-packs/duplicates-disabled/two-packs
    requirement: role-packs/duplicates-disabled
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: finder, in: "pack:beta", fault: { name: reader } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: duplicate-package-role, mentions: [reader, alpha, beta] } }

  - id: role-packs/duplicates-disabled/third-pack-does-not-restore
    requirement: role-packs/duplicates-disabled
    given:
      roles:
        [
          { name: reader, in: "pack:alpha" },
          { name: reader, in: "pack:beta" },
          { name: reader, in: "pack:gamma" },
        ]
    when: [list]
    then: { absent: [reader], diagnostic: { code: duplicate-package-role, mentions: [alpha, beta, gamma] } }

  - id: role-packs/duplicates-disabled/other-roles-stay
    requirement: role-packs/duplicates-disabled
    given:
      roles:
        [
          { name: reader, in: "pack:alpha" },
          { name: reader, in: "pack:beta" },
          { name: finder, in: "pack:beta" },
        ]
    when: [list]
    then: { absent: [reader], listed: [{ name: finder, pack: beta }] }

  - id: role-packs/duplicates-disabled/invalid-file-does-not-count
    requirement: role-packs/duplicates-disabled
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader, in: "pack:beta", omit: [description] }]
    when: [list]
    then: { listed: [{ name: reader, pack: alpha }], diagnostic: { code: missing-role-description } }

  - id: role-packs/overrides/user-over-pack
    requirement: role-packs/overrides
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader, description: The user's }]
    when: [list]
    then:
      { listed: [{ name: reader, source: user, pack: null, description: The user's }], noDiagnostics: true }

  - id: role-packs/overrides/project-over-both
    requirement: role-packs/overrides
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader }, { name: reader, in: project }]
    when: [list]
    then: { listed: [{ name: reader, source: project }] }

  - id: role-packs/overrides/nothing-is-inherited
    requirement: role-packs/overrides
    given:
      roles:
        - { name: reader, in: "pack:alpha", tools: [grep], prompt: The pack's prompt. }
        - { name: reader, in: project, omit: [description, tools], prompt: The project's prompt. }
    when: [list]
    then: { listed: [{ name: reader, description: null, tools: null, prompt: The project's prompt. }] }

  - id: role-packs/overrides/by-name-not-by-file
    requirement: role-packs/overrides
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader, file: my-reader.md }]
    when: [list]
    then: { listed: [{ name: reader, source: user }], absent: [my-reader] }

  - id: role-packs/overrides/restores-a-duplicated-name
    requirement: role-packs/overrides
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader, in: "pack:beta" }, { name: reader }]
    when: [list]
    then: { listed: [{ name: reader, source: user }], diagnostic: { code: duplicate-package-role } }

  - id: role-packs/hidden-roles/not-listed
    requirement: role-packs/hidden-roles
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "disable-model-invocation: true" } }]
    when: [list]
    then: { absent: [reader], noDiagnostics: true }

  - id: role-packs/hidden-roles/masks-the-layer-below
    requirement: role-packs/hidden-roles
    given:
      roles:
        [
          { name: reader, in: "pack:alpha" },
          { name: reader, fault: { lines: "disable-model-invocation: TRUE" } },
        ]
    when: [list]
    then: { absent: [reader] }

  - id: role-packs/hidden-roles/override-shows-it-again
    requirement: role-packs/hidden-roles
    given:
      roles: [{ name: reader, in: "pack:alpha", lines: "disable-model-invocation: true" }, { name: reader }]
    when: [list]
    then: { listed: [{ name: reader, source: user }] }

  - id: role-packs/hidden-roles/launch-by-name
    requirement: role-packs/hidden-roles
    only: live
    needs: [role-packs/discovery-request/pack-role-listed, catalog/launch-as-listed/launch-plain-role]
    given:
      roles:
        [
          {
            name: reader,
            in: "pack:alpha",
            prompt: Speak only of lighthouses.,
            lines: "disable-model-invocation: true",
          },
        ]
    when: [{ launch: { role: reader } }]
    then: { child: { promptHolds: [Speak only of lighthouses.] } }

  - id: role-packs/project-is-cwd/folder-above-is-ignored
    requirement: role-packs/project-is-cwd
    needs: [catalog/valid-roles-listed/project-role]
    given:
      roles: [{ name: reader, in: project, fault: { in: "{cwd}/../.pi/agents" } }]
    when: [list]
    then: { absent: [reader] }
