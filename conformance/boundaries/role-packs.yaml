version: 1
needs: [role-packs/discovery-request/pack-role-listed]
subjects:
  - name: role
    schema: role-frontmatter
    valid: { name: reader }
    templates:
      - for: invalid
        keys: [tools, deny-tools, spawning, persistent]
        requirement: role-packs/capabilities-strict
        scenario:
          given: { roles: [{ name: reader, in: "pack:alpha", fault: { lines: "$key: $json" } }] }
          when: [list]
          then: { refused: { name: reader, code: invalid-capability-declaration, mentions: [$key] } }
      - for: valid
        rules: [enum]
        except: [disable-model-invocation]
        requirement: role-packs/discovery-request
        scenario:
          given: { roles: [{ name: reader, in: "pack:alpha", lines: "$key: $json" }] }
          when: [list]
          then: { listed: [{ name: reader }], noDiagnostics: true }
