version: 3
needs: [catalog/launch-as-listed/launch-plain-role]
cases:
  - id: catalog/launch-as-listed/launch-plain-role
    requirement: catalog/launch-as-listed
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, prompt: Speak only of lighthouses. }]
    when: [{ launch: { role: reader } }]
    then: { child: { promptHolds: [Speak only of lighthouses.], answers: true } }

  # A host whose child finishes through a control tool must keep that tool.
  - id: catalog/launch-as-listed/launch-with-one-tool-finishes
    requirement: catalog/launch-as-listed
    only: live
    needs: [catalog/launch-as-listed/launch-plain-role, catalog/tool-limit-kept/as-documented]
    given:
      roles: [{ name: reader, tools: [ls] }]
    when: [{ launch: { role: reader } }]
    then: { child: { tools: [ls], answers: true } }

  - id: catalog/launch-as-listed/launch-override-with-its-model
    requirement: catalog/launch-as-listed
    only: live
    uses: [model]
    given:
      roles:
        - { name: reader, prompt: Speak only of lighthouses. }
        - { name: reader, in: project, prompt: Speak only of windmills., keys: { model: other } }
    when: [{ launch: { role: reader } }]
    then: { child: { promptHolds: [Speak only of windmills.], model: other } }

  - id: catalog/tool-limit-kept/launch-as-documented
    requirement: catalog/tool-limit-kept
    only: live
    needs: [catalog/tool-limit-kept/as-documented]
    given:
      roles: [{ name: reader, tools: [read, grep] }]
    when: [{ launch: { role: reader } }]
    then: { child: {}, childToolsWithin: [read, grep] }

  - id: catalog/tool-limit-kept/launch-block-list
    requirement: catalog/tool-limit-kept
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, fault: { lines: "tools:\n  - ls\n  - find" } }]
    when: [{ launch: { role: reader } }]
    then: { childToolsWithin: [ls, find] }

  - id: catalog/tool-limit-kept/launch-empty-list
    requirement: catalog/tool-limit-kept
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, fault: { lines: "tools: []" } }]
    when: [{ launch: { role: reader } }]
    then: { childToolsWithin: [] }

  - id: catalog/tool-limit-kept/launch-none
    requirement: catalog/tool-limit-kept
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, fault: { lines: "tools: none" } }]
    when: [{ launch: { role: reader } }]
    then: { childToolsWithin: [] }

  - id: catalog/empty-list-means-none/launch-blank-value
    requirement: catalog/empty-list-means-none
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, fault: { lines: "tools:" } }]
    when: [{ launch: { role: reader } }]
    then: { childToolsWithin: [] }

  # A host can leave a file out of its listing and still launch it, with no limit.
  - id: catalog/tool-limit-kept/launch-saved-with-crlf
    requirement: catalog/tool-limit-kept
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, tools: [ls], fault: { saved: crlf } }]
    when: [{ launch: { role: reader } }]
    then: { childToolsWithin: [ls] }

  - id: catalog/tool-limit-kept/launch-name-unlike-its-file
    requirement: catalog/tool-limit-kept
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, file: reader.md, tools: [ls], fault: { name: night-owl } }]
    when: [list, { launch: { role: night-owl } }]
    then:
      anyOf:
        - childToolsWithin: [ls]
        - absent: [night-owl]

  - id: catalog/tool-list-read/launch-flow-list
    requirement: catalog/tool-list-read
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles: [{ name: reader, fault: { lines: "tools: [ls, find, read]" } }]
    when: [list, { launch: { role: reader } }]
    then:
      anyOf:
        - child: { tools: [ls, find, read] }
        - { noChild: true, hostSays: [reader] }

  - id: catalog/one-identity/launch-by-listed-name
    requirement: catalog/one-identity
    only: live
    needs: [catalog/tool-limit-kept/launch-as-documented]
    given:
      roles:
        [{ name: reader, file: reader.md, prompt: Speak only of lighthouses., fault: { name: night-owl } }]
    when: [list, { launch: { role: night-owl } }]
    then:
      anyOf:
        - {
            listed: [{ name: night-owl }],
            child: { promptHolds: [Speak only of lighthouses.], tools: [read] },
          }
        - { absent: [night-owl], noChild: true }

  - id: catalog/launch-names-problems/launch-unknown-role
    requirement: catalog/launch-names-problems
    only: live
    given:
      roles: [{ name: reader, file: reader.md }]
    when: [{ launch: { role: raeder } }]
    then: { noChild: true, hostSays: [raeder] }

  - id: catalog/launch-names-problems/launch-unknown-tool
    requirement: catalog/launch-names-problems
    only: live
    given:
      roles: [{ name: reader, fault: { tools: [read, telescope] } }]
    when: [list, { launch: { role: reader } }]
    then: { hostSays: [reader, telescope] }

  - id: catalog/launch-names-problems/launch-model-of-parent-only-extension
    requirement: catalog/launch-names-problems
    only: live
    uses: [model]
    given:
      roles: [{ name: reader, lines: "model: parent-only/guest" }]
    when: [{ launch: { role: reader, parentOnlyModel: parent-only/guest } }]
    then:
      anyOf:
        - child: { model: guest, answers: true }
        - { noChild: true, hostSays: [parent-only] }

  - id: catalog/launch-names-problems/launch-model-without-a-key
    requirement: catalog/launch-names-problems
    only: live
    uses: [model]
    given:
      roles: [{ name: reader, lines: "model: locked/guest" }]
      parent: { hasLockedProvider: true }
    when: [{ launch: { role: reader } }]
    then: { hostSays: [locked] }

  - id: catalog/launch-names-problems/launch-unknown-skill
    requirement: catalog/launch-names-problems
    only: live
    uses: [skills]
    given:
      roles: [{ name: reader, keys: { skills: [astrolabe] } }]
    when: [list, { launch: { role: reader } }]
    then: { hostSays: [astrolabe] }
