version: 1
needs: [role-packs/discovery-request/pack-role-listed]
cases:
  - id: role-packs/name-matches-file/digits-are-a-name
    requirement: role-packs/name-matches-file
    given: { roles: [{ name: "007", in: "pack:alpha" }] }
    when: [list]
    then: { listed: [{ name: "007" }], noDiagnostics: true }

  - id: role-packs/pack-identity/name-and-version-that-are-no-text
    requirement: role-packs/pack-identity
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { manifest: '{"name": 7, "version": 7}' } }]
    when: [list]
    then: { listed: [{ name: reader, pack: null, packVersion: null }] }
