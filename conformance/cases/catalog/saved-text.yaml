version: 1
needs: [catalog/valid-roles-listed/user-role]
cases:
  - id: catalog/crlf/whole-file
    requirement: catalog/crlf
    given:
      roles: [{ name: reader, fault: { saved: crlf } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/crlf/values-keep-no-cr
    requirement: catalog/crlf
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles: [{ name: reader, tools: [read, grep], fault: { saved: crlf } }]
    when: [list]
    then: { listed: [{ name: reader, description: Reads logs, tools: [read, grep] }] }

  - id: catalog/crlf/body-only
    requirement: catalog/crlf
    given:
      roles: [{ name: reader, fault: { saved: crlf-body } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/bom/user-role
    requirement: catalog/bom
    given:
      roles: [{ name: reader, fault: { saved: bom } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/description-kept/folded-block
    requirement: catalog/description-kept
    given:
      roles: [{ name: reader, fault: { lines: "description: >-\n  Reads logs\n  at night" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, description: Reads logs at night } }

  - id: catalog/description-kept/wrapped-line
    requirement: catalog/description-kept
    given:
      roles: [{ name: reader, fault: { lines: "description: Reads logs\n  at night" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, description: Reads logs at night } }

  - id: catalog/description-kept/colon
    requirement: catalog/description-kept
    given:
      roles: [{ name: reader, fault: { lines: "description: Use for: reading logs" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, description: "Use for: reading logs" } }

  - id: catalog/description-kept/hash
    requirement: catalog/description-kept
    given:
      roles: [{ name: reader, fault: { lines: "description: Reads ticket #7 and its logs" } }]
    when: [list]
    then:
      anyOf:
        - listed: [{ name: reader, description: "Reads ticket #7 and its logs" }]
        - diagnostic: { file: reader.md }

  - id: catalog/description-kept/quoted
    requirement: catalog/description-kept
    given:
      roles: [{ name: reader, fault: { lines: 'description: "Use for: reading logs"' } }]
    when: [list]
    then: { listedOrRefused: { name: reader, description: "Use for: reading logs" } }
