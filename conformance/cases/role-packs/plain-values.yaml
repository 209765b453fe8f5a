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

  - id: role-packs/plain-descriptions/colon-hash-and-bracket
    requirement: role-packs/plain-descriptions
    given:
      roles:
        - { name: ant, in: "pack:alpha", lines: "description: Use for: logs\ntools: read" }
        - { name: bee, in: "pack:alpha", lines: "description:   Reads ticket #7" }
        - { name: cod, in: "pack:alpha", lines: "tags:\n  - logs\ndescription: [beta] Reads logs" }
        - { name: doe, in: "pack:alpha", lines: "description: Use for: logs\n  \ntools: read" }
    when: [list]
    then:
      listed:
        - { name: ant, description: "Use for: logs" }
        - { name: bee, description: "Reads ticket #7" }
        - { name: cod, description: "[beta] Reads logs" }
        - { name: doe, description: "Use for: logs" }

  - id: role-packs/other-keys-ignored/near-known-keys
    requirement: role-packs/other-keys-ignored
    given:
      roles:
        - { name: ant, in: "pack:alpha", lines: "short-description: Logs\ntooltip: Logs" }
        - { name: bee, in: "pack:alpha", lines: "written-with-tool: vim" }
        - { name: cod, in: "pack:alpha", lines: "model:\ncwd: ''" }
        - { name: doe, in: "pack:alpha", lines: "metadata:\n  name: impostor\n  description: Other" }
    when: [list]
    then:
      listed:
        - { name: ant, description: Reads logs }
        - { name: bee, tools: [read] }
        - { name: cod }
        - { name: doe, description: Reads logs }

  - id: role-packs/role-needs-description/frontmatter-without-keys
    requirement: role-packs/role-needs-description
    given:
      roles: [{ name: reader, in: "pack:alpha", fault: { text: "---\n# To do\n---\nRead the logs.\n" } }]
    when: [list]
    then: { refused: { name: reader, code: missing-role-description } }

  - id: role-packs/capabilities-strict/override-in-a-file-of-another-name
    requirement: role-packs/capabilities-strict
    given:
      roles:
        - { name: reader, in: "pack:alpha" }
        - name: reader
          file: mine.md
          fault: { lines: "nickname: owl\nname:  reader\ntools: grep\ntools: ls" }
    when: [list]
    then: { refused: { name: reader, code: invalid-capability-declaration } }
