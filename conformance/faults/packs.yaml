# Broken variants of the model pack. Each must fail the case that it names. {folder} stands for where it lies.
- caughtBy: role-packs/pack-loads/starts
  fault: Its manifest names an extension that is not there
  cause: not-loaded
  says: does not exist
  in: model-pack
  edits:
    - file: model-pack/package.json
      find: '"./extension.js"'
      replace: '"./dist/extension.js"'

- caughtBy: role-packs/pack-answers-discovery/registers
  fault: It listens on another channel
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "pi-herdr-subagents:roles"
      replace: "pi-herdr-agents:roles"

- caughtBy: role-packs/pack-registers-synchronously/before-emit-returns
  fault: It registers from a timer
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "request.register(roles)"
      replace: "setTimeout(() => request.register(roles), 5)"

- caughtBy: role-packs/pack-paths-absolute/every-path
  fault: It registers a URL object
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "request.register(roles)"
      replace: 'request.register(new URL("./roles", import.meta.url))'

- caughtBy: role-packs/pack-paths-exist/every-path
  fault: It registers a folder that is not there
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: '"./roles"'
      replace: '"./agents"'

- caughtBy: role-packs/pack-checks-api-version/later-version
  fault: It answers any later version
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "request.apiVersion === 1"
      replace: "request.apiVersion >= 1"

- caughtBy: role-packs/pack-answers-again/after-a-new-session
  fault: It subscribes once per process
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "export default function modelPack(pi) {"
      replace: "export default function modelPack(pi) { if (globalThis.subscribed) return; globalThis.subscribed = true;"

- caughtBy: role-packs/pack-unsubscribes/silent-after-shutdown
  fault: It never unsubscribes
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: 'pi.on("session_shutdown", () => unsubscribe());'
      replace: ""

- caughtBy: role-packs/pack-imports-no-host/source
  fault: It imports the host when a command runs
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "export default function modelPack(pi) {"
      replace: 'export default function modelPack(pi) { pi.registerCommand("roles", { handler: () => import("pi-herdr-agents/catalog.ts") });'

- caughtBy: role-packs/pack-roles-listed/under-the-pack-name
  fault: A role's name differs from its file's
  in: model-pack
  edits:
    - file: model-pack/roles/test-runner.md
      find: "name: test-runner"
      replace: "name: tester"

- caughtBy: role-packs/pack-roles-read-as-meant/peer-range
  fault: A role lists its tools one per line
  in: model-pack
  edits:
    - file: model-pack/roles/test-runner.md
      find: "tools: read, bash"
      replace: "tools:\n  - read\n  - bash"

- caughtBy: role-packs/pack-declares-host-peer/role-free-range
  fault: Its peer range admits hosts that bundle roles
  in: model-pack
  edits:
    - file: model-pack/package.json
      find: '">=3.0.0"'
      replace: '"^2.0.5 || >=3.0.0"'

- caughtBy: role-packs/pack-publishes-content/roles
  fault: Its files leave out the roles
  in: model-pack
  edits:
    - file: model-pack/package.json
      find: '"roles",'
      replace: ""

- caughtBy: role-packs/pack-publishes-content/skills
  fault: Its files leave out the skills
  in: model-pack
  edits:
    - file: model-pack/package.json
      find: "\"skills\"\n  ],\n  \"pi\""
      replace: '"docs"], "pi"'

- caughtBy: role-packs/pack-in-child-scope/roles-and-skills
  fault: It turns itself off in children
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "export default function modelPack(pi) {"
      replace: "export default function modelPack(pi) { if (process.env.PI_SUBAGENT_ID) return;"

- caughtBy: role-packs/pack-takes-no-host-names/commands-and-skills
  fault: It takes the host's /subagent
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "export default function modelPack(pi) {"
      replace: 'export default function modelPack(pi) { pi.registerCommand("subagent", { handler() {} });'

- caughtBy: role-packs/pack-loads/once-installed
  fault: It reads a file that npm leaves out
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "const roles ="
      replace: 'import { statSync } from "node:fs"; statSync(new URL("./skills", import.meta.url)); const roles ='
    - file: model-pack/package.json
      find: "\"skills\"\n  ],\n  \"pi\""
      replace: '"docs"], "pi"'

- caughtBy: role-packs/pack-manifest-paths/every-path
  fault: Its manifest names a folder outside it
  in: model-pack
  edits:
    - file: model-pack/package.json
      find: '"./skills"'
      replace: '"../skills"'

- caughtBy: role-packs/pack-answers-again/in-one-session
  fault: It unsubscribes after its first answer
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "request.register(roles);"
      replace: "request.register(roles); unsubscribe();"

- caughtBy: role-packs/pack-paths-portable/in-its-code
  fault: It registers its author's folder
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "request.register(roles)"
      replace: 'request.register("{folder}/roles")'

- caughtBy: role-packs/pack-paths-portable/once-installed
  fault: It works out its author's folder
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: "request.register(roles)"
      replace: 'request.register(" {folder}/roles".trim())'

- caughtBy: role-packs/pack-delivers-every-role/beside-the-others
  fault: It registers one of its two roles
  in: model-pack
  edits:
    - file: model-pack/extension.js
      find: '"./roles"'
      replace: '"./roles/log-reader.md"'

- caughtBy: role-packs/pack-roles-start/on-each-host
  fault: A role names a model that its provider does not have
  in: model-pack
  edits:
    - file: model-pack/roles/test-runner.md
      find: "tools: read, bash"
      replace: "tools: read, bash\nmodel: anthropic/claude-walrus"

- caughtBy: role-packs/pack-children-as-meant/tools
  fault: A role's limit has slipped into its description
  in: model-pack
  edits:
    - file: model-pack/roles/test-runner.md
      find: "failed\ntools: read, bash"
      replace: "failed tools: read, bash"
