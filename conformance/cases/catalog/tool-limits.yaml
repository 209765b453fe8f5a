# The limits leave out `read`, which is in every host's default set: a lost limit must never look like a kept one.
version: 3
needs: [catalog/tool-limit-kept/as-documented]
cases:
  - id: catalog/tool-limit-kept/as-documented
    requirement: catalog/tool-limit-kept
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, tools: [ls, grep] }]
    when: [list]
    then: { listed: [{ name: reader, tools: [ls, grep] }] }

  - id: catalog/tool-limit-kept/block-list
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "tools:\n  - ls\n  - grep" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, grep] } }

  - id: catalog/tool-limit-kept/unindented-block-list
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "tools:\n- ls\n- grep" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, grep] } }

  - id: catalog/tool-limit-kept/flow-list-on-several-lines
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "tools: [\n  ls,\n  grep\n  ]" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, grep] } }

  - id: catalog/tool-limit-kept/value-on-next-line
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "tools:\n  ls, grep" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, grep] } }

  - id: catalog/tool-limit-kept/quoted-key
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: '"tools": ls' } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/space-before-colon
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "tools : ls" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/map-of-switches
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "tools:\n  ls: true\n  bash: false\n  write: false" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/wider-list-in-a-comment
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "# tools: ls, bash, write\ntools: ls" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/nested-key-of-the-same-name
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "metadata:\n  tools: bash, write\ntools: ls" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  # A parser that splits on three dashes ends the frontmatter before the limit.
  - id: catalog/tool-limit-kept/dashes-inside-a-value
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { lines: "description: Reads logs --- and nothing else\ntools: ls" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/blank-line-above-frontmatter
    requirement: catalog/tool-limit-kept
    given:
      roles:
        [
          {
            name: reader,
            fault: { text: "\n---\nname: reader\ndescription: Reads logs\ntools: ls\n---\nRead the logs.\n" },
          },
        ]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/unclosed-frontmatter
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { text: "---\nname: reader\ndescription: Reads logs\ntools: ls\n" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/saved-as-utf16
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, tools: [ls], fault: { saved: utf16 } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/saved-with-bom
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, tools: [ls], fault: { saved: bom } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/saved-with-crlf
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, tools: [ls], fault: { saved: crlf } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  # If the narrow override is skipped, the wide role below it answers to the name.
  - id: catalog/tool-limit-kept/unread-override
    requirement: catalog/tool-limit-kept
    given:
      roles:
        - { name: reader, tools: [ls, bash, write] }
        - { name: reader, in: project, tools: [ls], fault: { saved: damaged } }
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls] } }

  - id: catalog/tool-limit-kept/in-each-folder
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, in: each-location, tools: [ls, find] }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, find] } }

  - id: catalog/tool-limit-kept/block-list-in-the-project
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, in: project, fault: { lines: "tools:\n  - ls\n  - find" } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, find] } }

  # From 1.0.4, Pi reads `*` in a tool's name as a pattern. This one names grep and nothing else.
  - id: catalog/tool-limit-kept/pattern
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { tools: [ls, gr*] } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [ls, grep] } }

  - id: catalog/tool-limit-kept/pattern-that-matches-nothing
    requirement: catalog/tool-limit-kept
    given:
      roles: [{ name: reader, fault: { tools: [tide*] } }]
    when: [list]
    then: { limitedTo: { name: reader, tools: [] } }

  - id: catalog/launch-as-listed/listing-of-a-plain-role
    requirement: catalog/launch-as-listed
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, tools: [ls, grep] }]
    when: [list]
    then: { listingAgrees: [reader] }

  - id: catalog/launch-as-listed/listing-of-a-name-unlike-its-file
    requirement: catalog/launch-as-listed
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: night-owl, file: reader.md }]
    when: [list]
    then: { listingAgrees: [night-owl] }

  - id: catalog/launch-as-listed/listing-of-a-project-role
    requirement: catalog/launch-as-listed
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, in: project, tools: [ls, grep] }]
    when: [list]
    then: { listingAgrees: [reader] }

  - id: catalog/launch-as-listed/listing-of-a-pattern
    requirement: catalog/launch-as-listed
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, fault: { tools: [ls, gr*] } }]
    when: [list]
    then: { listingAgrees: [reader] }

  - id: catalog/tool-list-read/flow-list
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: "tools: [read, grep]" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/quoted-items
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: "tools:\n  - \"read\"\n  - \"grep\"" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/quoted-text
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: 'tools: "read, grep"' } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/no-spaces
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: "tools: read,grep" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/trailing-comma
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: "tools: read, grep," } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/trailing-comment
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: "tools: read, grep # nothing that writes" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/wrapped-line
    requirement: catalog/tool-list-read
    given:
      roles: [{ name: reader, fault: { lines: "tools: read,\n  grep" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read, grep] } }

  - id: catalog/tool-list-read/tool-that-the-parent-lacks
    requirement: catalog/tool-list-read
    only: live
    uses: [parentsTools]
    given:
      roles: [{ name: reader, tools: [read, grep] }]
      parent: { hasUsualTools: true }
    when: [{ launch: { role: reader } }]
    then:
      anyOf:
        - child: { tools: [read, grep] }
        - hostSays: [grep]

  - id: catalog/empty-list-means-none/empty-list
    requirement: catalog/empty-list-means-none
    given:
      roles: [{ name: reader, fault: { lines: "tools: []" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [] } }

  - id: catalog/empty-list-means-none/absent-key
    requirement: catalog/empty-list-means-none
    given:
      roles: [{ name: reader, fault: { omit: [tools] } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: null } }

  - id: catalog/misspelt-limit-named/allowed-tools
    requirement: catalog/misspelt-limit-named
    given:
      roles: [{ name: reader, fault: { omit: [tools], lines: "allowed-tools: read" } }]
    when: [list]
    then:
      anyOf:
        - listed: [{ name: reader, tools: [read] }]
        - diagnostic: { file: reader.md, mentions: [allowed-tools] }

  - id: catalog/misspelt-limit-named/capital-letter
    requirement: catalog/misspelt-limit-named
    given:
      roles: [{ name: reader, fault: { omit: [tools], lines: "Tools: read" } }]
    when: [list]
    then:
      anyOf:
        - listed: [{ name: reader, tools: [read] }]
        - diagnostic: { file: reader.md, mentions: [Tools, tools] }

  - id: catalog/misspelt-limit-named/tools-on-a-host-without-that-key
    requirement: catalog/misspelt-limit-named
    only: live
    uses: [otherLimit]
    given:
      roles: [{ name: reader, fault: { omit: [tools], lines: "tools: read" } }]
    when: [list]
    then: { diagnostic: { file: reader.md, mentions: [tools] } }

  - id: catalog/wildcard-defined/all
    requirement: catalog/wildcard-defined
    given:
      roles: [{ name: reader, fault: { lines: "tools: all" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: null } }
