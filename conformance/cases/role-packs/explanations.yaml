version: 1
needs: [role-packs/discovery-request/pack-role-listed]
cases:
  - id: role-packs/diagnostics-explain/role-files
    requirement: role-packs/diagnostics-explain
    given:
      roles:
        - { name: ant, in: "pack:alpha", fault: { text: "Read the logs.\n" } }
        - { name: bee, in: "pack:alpha", fault: { lines: "name: night-owl" } }
        - { name: cod, in: "pack:alpha", fault: { omit: [description] } }
        - { name: doe, in: "pack:alpha", fault: { lines: "cli: claude" } }
        - { name: eel, in: "pack:alpha", fault: { as: folder } }
    when: [list]
    then:
      diagnosticsExplain:
        - { file: ant.md, role: ant, pack: alpha, names: [frontmatter] }
        - { file: bee.md, role: bee, pack: alpha, names: [night-owl] }
        - { file: cod.md, role: cod, pack: alpha, names: [description] }
        - { file: doe.md, role: doe, pack: alpha, names: [cli] }
        - { file: eel.md, role: eel, pack: alpha }

  - id: role-packs/diagnostics-explain/registered-paths
    requirement: role-packs/diagnostics-explain
    given:
      files: { "{packs}/alpha/notes.txt": "Our notes\n" }
      packs: [{ name: alpha, fault: { register: [roles, "{pack}/agents", "{pack}/notes.txt"] } }]
    when: [list]
    then:
      diagnosticsExplain:
        - { code: invalid-role-pack-path, names: [absolute|relative] }
        - { file: agents }
        - { file: notes.txt, pack: alpha, names: [md|Markdown] }

  - id: role-packs/diagnostics-explain/packs-by-package-name
    requirement: role-packs/diagnostics-explain
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: finder, in: "pack:beta", fault: { name: reader } }]
      packs:
        [{ name: alpha, manifest: '{ "name": "owls" }' }, { name: beta, manifest: '{ "name": "larks" }' }]
    when: [list]
    then:
      { diagnosticsExplain: [{ code: duplicate-package-role, role: reader, names: [reader, owls, larks] }] }

  - id: role-packs/diagnostics-explain/capabilities
    requirement: role-packs/diagnostics-explain
    given:
      roles:
        - { name: ant, in: "pack:alpha", fault: { lines: "deny-tools: bash,,write" } }
        - { name: bee, in: "pack:alpha", fault: { lines: "spawning: never" } }
    when: [list]
    then:
      diagnosticsExplain:
        - { file: ant.md, names: [deny-tools, comma|commas] }
        - { file: bee.md, names: [spawning, boolean|true] }

  - id: role-packs/unreadable-folder-named/file-in-its-place
    requirement: role-packs/unreadable-folder-named
    given:
      roles: [{ name: reader }]
      files: { "{cwd}/.pi/agents": "../shared/agents\n" }
    when: [list]
    then: { listed: [{ name: reader }], diagnosticsExplain: [{ file: agents }] }
