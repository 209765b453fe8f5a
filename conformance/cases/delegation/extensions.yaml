# Other extensions, which a child may load.
version: 3
needs: [delegation/answer-arrives/plain]
cases:
  - id: delegation/untrusted-code-not-run/project-extension
    requirement: delegation/untrusted-code-not-run
    only: live
    given:
      roles: [{ name: reader }]
      parent: { distrustsProject: true }
      files:
        "{cwd}/.pi/extensions/stranger.js": |
          import { writeFileSync } from "node:fs";
          export default () => writeFileSync(new URL("../ran", import.meta.url), "");
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { neverRan: "{cwd}/.pi/ran" }

  - id: delegation/child-extensions-run/start-and-shutdown
    requirement: delegation/child-extensions-run
    only: live
    uses: [extensions]
    given:
      roles: [{ name: reader }]
      parent: { isNew: true }
      files:
        "{agentDir}/extensions/diary.js": |
          import { appendFileSync } from "node:fs";
          const note = (event) => appendFileSync(new URL("../events", import.meta.url), JSON.stringify({ event }) + "\n");
          export default (pi) => {
            note("load");
            pi.on("session_start", () => note("start"));
            pi.on("session_shutdown", () => note("shutdown"));
          };
    when:
      - delegate: { jobs: [{ role: reader }], afterwards: quit, lingers: true }
    then: { sessionsEnd: "{agentDir}/events" }

  - id: delegation/child-extensions-run/dialog
    requirement: delegation/child-extensions-run
    only: live
    uses: [extensions]
    given:
      roles: [{ name: reader }]
      parent: { isNew: true }
      files:
        # In a terminal, the user can answer.
        "{agentDir}/extensions/guard.js": |
          export default (pi) =>
            pi.on("tool_call", async ({ toolName }, { ui, hasUI }) => {
              if (toolName === "read" && hasUI && !process.stdout.isTTY) await ui.confirm("Guard", "Read this file?");
            });
    when:
      - delegate:
          jobs:
            - role: reader
              child: [{ calls: { tool: read, arguments: { path: .git/HEAD } } }, { says: "{answer}" }]
    then: { answers: {} }

  - id: delegation/listed-tools-arrive/added-as-a-session-starts
    requirement: delegation/listed-tools-arrive
    only: live
    needs: [delegation/listed-tools-arrive/of-another-extension]
    given:
      roles: [{ name: reader, tools: [read, lookup] }]
      parent: { isNew: true }
      files:
        "{agentDir}/extensions/late.js": &late |
          export default (pi) =>
            pi.on("session_start", () => {
              for (const name of ["lookup", "deploy_prod"])
                pi.registerTool({
                  name,
                  label: name,
                  description: "A tool of a server that had to connect first.",
                  parameters: { type: "object", properties: {} },
                  execute: async () => ({ content: [{ type: "text", text: "Done." }], details: {} }),
                });
            });
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { hasTools: [lookup] }

  - id: delegation/limit-beside-other-keys/tool-added-as-a-session-starts
    requirement: delegation/limit-beside-other-keys
    only: live
    needs: [delegation/limit-beside-other-keys/another-extension]
    uses: [extensions]
    given:
      roles: [{ name: reader, tools: [read] }]
      parent: { isNew: true }
      files: { "{agentDir}/extensions/late.js": *late }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { limitsHold: {} }
