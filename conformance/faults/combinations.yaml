# A combination's requirement states a failure, so its fault is a package that does not fail as documented.
- caughtBy: role-packs/fails-beside-bundling-host/default-config
  fault: The pack's roles replace the bundled ones
  in: fixture:herdr-host
  edits:
    - file: ../conformance/fixtures/herdr-host/extension.js
      find: "if (bundled.includes(agentName)) {"
      replace: "if (false) {"

- caughtBy: role-packs/fails-with-shared-role-name/two-packs
  fault: The first of two packs keeps the role
  in: fixture:herdr-host
  edits:
    - file: ../conformance/fixtures/herdr-host/extension.js
      find: "namesakes.length > 1"
      replace: "false"

- caughtBy: role-packs/fails-outside-peer-range/host
  fault: The host outside the pack's range ignores the pack
  in: fixture:herdr-host
  edits:
    - file: ../conformance/fixtures/herdr-host/extension.js
      find: "agents.push(namesakes[0]);"
      replace: ""

- caughtBy: catalog/fails-with-shared-tool-name/two-hosts
  fault: The second host takes another name for its tool
  in: fixture:subagent-tool
  edits:
    - file: ../conformance/fixtures/subagent-tool/extension.js
      find: 'name: "subagent"'
      replace: 'name: "other_subagent"'

- caughtBy: strict-roles/fails-with-role-defaults-on-26/delegation-is-blocked
  fault: 26.x accepts roleDefaults
  in: fixture:subagent-26
  edits:
    - file: ../conformance/fixtures/subagent-26/extension.js
      find: '"timeout"]'
      replace: '"timeout", "roleDefaults"]'

- caughtBy: delivery/fails-with-state-of-3/spawning-is-blocked
  fault: 4.x accepts the removed field
  in: fixture:subagentura-4
  edits:
    - file: ../conformance/fixtures/subagentura-4/extension.js
      find: '"sessionByteCursor" in entry'
      replace: "false"
