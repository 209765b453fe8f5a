# Models and levels as users have them.
version: 3
needs: [delegation/task-arrives/plain]
cases:
  - id: delegation/any-model-and-level/same-id-at-two-providers
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/child-follows-parent/model]
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent: { moreModels: [mirror/other], provider: mirror, model: other }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: mirror/other } }

  - id: delegation/any-model-and-level/id-starts-with-its-provider
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/child-follows-parent/model]
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent:
        { moreModels: ["mirror/mirror/free:8b", "mirror/free:8b"], provider: mirror, model: "mirror/free:8b" }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: "mirror/mirror/free:8b" } }

  - id: delegation/any-model-and-level/roles-id-with-a-slash-and-a-colon
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/role-sets-model/model]
    uses: [model]
    given:
      roles: [{ name: reader, keys: { model: "maker/large:8b" } }]
      parent: { moreModels: ["rolecall/maker/large:8b", "rolecall/maker/large:8b-fast"] }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: "maker/large:8b" } }

  - id: delegation/any-model-and-level/provider-of-an-extension
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/child-follows-parent/model]
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent: { provider: gateway, model: other }
      files:
        "{agentDir}/extensions/gateway.js": |
          import { readFileSync } from "node:fs";
          export default (pi) => {
            const usual = JSON.parse(readFileSync(new URL("../models.json", import.meta.url), "utf8")).providers.rolecall;
            const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
            const models = [{ id: "other", name: "Other", reasoning: true, input: ["text"], cost, contextWindow: 1e9, maxTokens: 1e4 }];
            pi.registerProvider("gateway", { ...usual, baseUrl: usual.baseUrl.replace("/v1", "/gateway/v1"), models });
          };
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { model: gateway/other } }

  - id: delegation/any-model-and-level/roles-highest-level
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/role-sets-model/thinking]
    uses: [thinking]
    given:
      roles: [{ name: reader, keys: { thinking: max } }]
      parent: { moreModels: [] }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { thinking: max } }

  - id: delegation/any-model-and-level/roles-lowest-level
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/role-sets-model/thinking]
    uses: [thinking]
    given:
      roles: [{ name: reader, keys: { thinking: minimal } }]
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { thinking: minimal } }

  - id: delegation/any-model-and-level/parents-highest-level
    requirement: delegation/any-model-and-level
    only: live
    needs: [delegation/child-follows-parent/thinking]
    uses: [inherits]
    given:
      roles: [{ name: reader }]
      parent: { moreModels: [], thinking: max }
    when:
      - delegate: { jobs: [{ role: reader }] }
    then: { runsOn: { thinking: max } }
