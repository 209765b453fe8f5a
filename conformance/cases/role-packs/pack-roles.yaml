version: 1
needs: [role-packs/discovery-request/pack-role-listed]
cases:
  - id: role-packs/role-needs-frontmatter/none
    requirement: role-packs/role-needs-frontmatter
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { text: "Read the logs.\n" } }]
    when: [list]
    then: { refused: { name: reader, code: invalid-role-definition } }

  - id: role-packs/role-needs-frontmatter/unclosed
    requirement: role-packs/role-needs-frontmatter
    given:
      roles:
        [{ name: reader, in: "pack:alpha", fault: { text: "---\nname: reader\ndescription: Reads logs\n" } }]
    when: [list]
    then: { refused: { name: reader, code: invalid-role-definition } }

  - id: role-packs/role-needs-frontmatter/unreadable
    requirement: role-packs/role-needs-frontmatter
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { as: folder } }]
    when: [list]
    then: { refused: { name: reader, code: unreadable-role-definition } }

  - id: role-packs/name-matches-file/default
    requirement: role-packs/name-matches-file
    given:
      roles: [{ name: reader, in: "pack:alpha", omit: [name] }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/name-matches-file/other-name
    requirement: role-packs/name-matches-file
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "name: night-owl" } }]
    when: [list]
    then: { refused: { name: reader, code: role-name-mismatch }, absent: [night-owl] }

  - id: role-packs/name-matches-file/letter-case
    requirement: role-packs/name-matches-file
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "name: Reader" } }]
    when: [list]
    then: { refused: { name: reader, code: role-name-mismatch }, absent: [Reader] }

  - id: role-packs/role-needs-description/absent
    requirement: role-packs/role-needs-description
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { omit: [description] } }]
    when: [list]
    then: { refused: { name: reader, code: missing-role-description } }

  - id: role-packs/role-needs-description/empty
    requirement: role-packs/role-needs-description
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "description:" } }]
    when: [list]
    then: { refused: { name: reader, code: missing-role-description } }

  - id: role-packs/role-needs-description/not-in-a-user-role
    requirement: role-packs/role-needs-description
    given:
      roles: [{ name: reader, omit: [description] }]
    when: [list]
    then: { listed: [{ name: reader }], noDiagnostics: true }

  - id: role-packs/first-failure-only/name-before-description
    requirement: role-packs/first-failure-only
    given:
      roles: [{ name: reader, in: "pack:alpha", omit: [description], lines: "name: night-owl" }]
    when: [list]
    then: { diagnostic: { file: reader.md, code: role-name-mismatch, count: 1 } }

  - id: role-packs/first-failure-only/cli-before-name
    requirement: role-packs/first-failure-only
    given:
      roles: [{ name: reader, in: "pack:alpha", lines: "name: night-owl\ncli: claude" }]
    when: [list]
    then: { diagnostic: { file: reader.md, code: external-cli-unsupported, count: 1 } }

  - id: role-packs/external-cli-refused/pack-role
    requirement: role-packs/external-cli-refused
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "cli: claude" } }]
    when: [list]
    then: { refused: { name: reader, code: external-cli-unsupported } }

  - id: role-packs/external-cli-refused/override-takes-the-name-away
    requirement: role-packs/external-cli-refused
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader, fault: { lines: "cli: claude" } }]
    when: [list]
    then: { refused: { name: reader, code: external-cli-unsupported } }

  - id: role-packs/capabilities-strict/spawning-is-no-boolean
    requirement: role-packs/capabilities-strict
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "spawning: never" } }]
    when: [list]
    then: { refused: { name: reader, code: invalid-capability-declaration } }

  - id: role-packs/capabilities-strict/tools-declared-twice
    requirement: role-packs/capabilities-strict
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "tools: read, bash\ntools: read" } }]
    when: [list]
    then: { refused: { name: reader, code: invalid-capability-declaration } }

  - id: role-packs/capabilities-strict/tools-without-a-value
    requirement: role-packs/capabilities-strict
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { lines: "tools:" } }]
    when: [list]
    then: { refused: { name: reader, code: invalid-capability-declaration } }

  - id: role-packs/capabilities-strict/override-takes-the-name-away
    requirement: role-packs/capabilities-strict
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: reader, fault: { lines: "persistent: sometimes" } }]
    when: [list]
    then: { refused: { name: reader, code: invalid-capability-declaration } }

  - id: role-packs/pack-files-as-saved/crlf
    requirement: role-packs/pack-files-as-saved
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { saved: crlf } }]
    when: [list]
    then: { listed: [{ name: reader, description: Reads logs, tools: [read] }] }

  - id: role-packs/pack-files-as-saved/bom
    requirement: role-packs/pack-files-as-saved
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { saved: bom } }]
    when: [list]
    then: { listed: [{ name: reader, description: Reads logs, tools: [read] }] }
