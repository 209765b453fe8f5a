version: 1
needs: [catalog/valid-roles-listed/user-role]
cases:
  - id: catalog/errors-isolated/unclosed-bracket
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, fault: { lines: "tools: [ls" } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/no-frontmatter
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, fault: { text: "# Notes on these roles\n" } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/empty-file
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, fault: { text: "" } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/binary-file
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, fault: { text: "\0\x05\x16\x07\0\x02\0\0Mac OS X\0\0" } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/value-of-wrong-type
    requirement: catalog/errors-isolated
    given:
      roles:
        [
          { name: reader },
          { name: broken, fault: { lines: "description:\n  short: Reads\n  long: Reads logs" } },
        ]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/dangling-link
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, fault: { as: dangling-link } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/folder-named-like-a-role
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, fault: { as: folder } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/errors-isolated/across-layers
    requirement: catalog/errors-isolated
    given:
      roles: [{ name: reader }, { name: broken, in: project, fault: { lines: "description: Use for: logs" } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: catalog/dropped-files-named/unclosed-bracket
    requirement: catalog/dropped-files-named
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles: [{ name: reader, fault: { lines: "tools: [read" } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read] } }

  - id: catalog/dropped-files-named/title-above-frontmatter
    requirement: catalog/dropped-files-named
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles:
        [
          {
            name: reader,
            fault:
              {
                text: "# Log reader\n\n---\nname: reader\ndescription: Reads logs\ntools: read\n---\nRead the logs.\n",
              },
          },
        ]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read] } }

  - id: catalog/dropped-files-named/unclosed-frontmatter
    requirement: catalog/dropped-files-named
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles:
        [
          {
            name: reader,
            fault: { text: "---\nname: reader\ndescription: Reads logs\ntools: read\n\nRead the logs.\n" },
          },
        ]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read] } }

  - id: catalog/dropped-files-named/space-after-fences
    requirement: catalog/dropped-files-named
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles: [{ name: reader, fault: { saved: padded-fences } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read] } }

  - id: catalog/dropped-files-named/utf16
    requirement: catalog/dropped-files-named
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles: [{ name: reader, fault: { saved: utf16 } }]
    when: [list]
    then: { listedOrRefused: { name: reader, tools: [read] } }

  - id: catalog/dropped-files-named/no-name
    requirement: catalog/dropped-files-named
    given:
      roles: [{ name: reader, fault: { omit: [name] } }]
    when: [list]
    then: { listedOrRefused: { name: reader } }

  - id: catalog/dropped-files-named/no-description
    requirement: catalog/dropped-files-named
    given:
      roles: [{ name: reader, fault: { omit: [description] } }]
    when: [list]
    then: { listedOrRefused: { name: reader } }

  - id: catalog/dropped-files-named/unknown-key
    requirement: catalog/dropped-files-named
    given:
      roles: [{ name: reader, fault: { lines: "colour: pink" } }]
    when: [list]
    then: { listedOrRefused: { name: reader } }

  - id: catalog/dropped-files-named/dangling-link
    requirement: catalog/dropped-files-named
    given:
      roles: [{ name: reader, fault: { as: dangling-link } }]
    when: [list]
    then: { refused: { name: reader } }
