version: 1
cases:
  - id: role-packs/fails-beside-bundling-host/default-config
    requirement: role-packs/fails-beside-bundling-host
    given:
      packages: [{ fixture: six-role-pack }, { fixture: herdr-host, real: <3.0.0 }]
    when: [combine]
    then:
      packRoles: []
      reports:
        - code: role-rejected
          combination: pack-beside-bundled-roles
          mentions:
            - Role pack cannot replace bundled role "adversarial-reviewer"
            - Role pack cannot replace bundled role "planner"
            - Role pack cannot replace bundled role "reviewer"
            - Role pack cannot replace bundled role "scout"
            - Role pack cannot replace bundled role "visual-tester"
            - Role pack cannot replace bundled role "worker"
        - code: command-renamed
          combination: plan-and-orchestrate-twice
          mentions: ["/plan:1", "/plan:2", Bare /plan now reaches the model]
        - { code: skill-shadowed, combination: plan-and-orchestrate-twice, mentions: [orchestrate] }

  - id: role-packs/fails-beside-bundling-host/bundled-off
    requirement: role-packs/fails-beside-bundling-host
    given:
      packages:
        - fixture: six-role-pack
        - fixture: herdr-host
          real: ">=1.5.0 <3.0.0"
          config: { status: { enabled: true }, roles: { bundled: false } }
    when: [combine]
    then:
      packRoles: [adversarial-reviewer, planner, reviewer, scout, visual-tester, worker]
      reportsNo: [role-rejected]
      reports:
        - { code: bundled-off-mends-only-roles, combination: bundled-off-mends-only-roles }
        - { code: command-renamed, mentions: ["/plan:1", "/plan:2", Bare /plan now reaches the model] }
        - { code: skill-shadowed, mentions: [orchestrate] }

  - id: role-packs/fails-beside-bundling-host/bundled-off-before-it-existed
    requirement: role-packs/fails-beside-bundling-host
    given:
      packages:
        - fixture: six-role-pack
        - fixture: herdr-host
          manifest: { version: 1.3.0 }
          real: <1.5.0
          config: { status: { enabled: true }, roles: { bundled: false } }
    when: [combine]
    then:
      packRoles: []
      reports: [{ code: bundled-off-too-early, combination: bundled-off-too-early }, { code: role-rejected }]

  - id: role-packs/fails-beside-bundling-host/bundled-on-after-it-died
    requirement: role-packs/fails-beside-bundling-host
    given:
      packages:
        - fixture: six-role-pack
        - fixture: herdr-host
          manifest: { version: 3.0.0, pi: { extensions: [./extension.js] } }
          real: ">=3.0.0"
          config: { status: { enabled: true }, roles: { bundled: true } }
    when: [combine]
    then:
      packRoles: [adversarial-reviewer, planner, reviewer, scout, visual-tester, worker]
      reportsNo: [role-rejected, command-renamed, skill-shadowed, host-unsupported]
      reports:
        - { code: bundled-setting-is-dead, combination: bundled-setting-is-dead }
        - { code: pi-notice, mentions: [Deprecated setting roles.bundled] }

  - id: role-packs/fails-beside-bundling-host/bundled-off-alone-in-the-file
    requirement: role-packs/fails-beside-bundling-host
    given:
      packages: [{ fixture: herdr-host, real: "*", config: { roles: { bundled: false } } }]
    when: [combine]
    then:
      reports:
        - { code: package-fails, mentions: [Pi exits at start, status] }
        - { code: config-without-status, combination: config-without-status }

  - id: role-packs/fails-with-shared-role-name/two-packs
    requirement: role-packs/fails-with-shared-role-name
    given:
      packages:
        - { fixture: herdr-host, real: "*" }
        - { fixture: one-role-pack, manifest: { name: first-pack } }
        - { fixture: one-role-pack, manifest: { name: second-pack } }
    when: [combine]
    then:
      packRoles: []
      reports:
        [
          {
            code: role-disabled,
            combination: two-packs-one-role,
            mentions: [archivist, first-pack, second-pack],
          },
        ]

  - id: role-packs/fails-outside-peer-range/host
    requirement: role-packs/fails-outside-peer-range
    given:
      packages:
        - { fixture: herdr-host, real: <3.0.0 }
        - { fixture: one-role-pack, manifest: { peerDependencies: { pi-herdr-agents: ">=3.0.0" } } }
    when: [combine]
    then:
      packRoles: [archivist]
      reportsNo: [pi-notice]
      reports: [{ code: host-unsupported, combination: peer-excludes-host }]

  - id: role-packs/fails-outside-peer-range/pi
    requirement: role-packs/fails-outside-peer-range
    given:
      packages:
        [
          {
            fixture: one-role-pack,
            manifest: { peerDependencies: { "@earendil-works/pi-coding-agent": ^0.84.0 } },
          },
        ]
    when: [combine]
    then:
      reportsNo: [pi-notice, package-fails]
      reports: [{ code: pi-unsupported, combination: peer-excludes-pi }]

  - id: role-packs/fails-outside-peer-range/later-host-is-only-allowed
    requirement: role-packs/fails-outside-peer-range
    given:
      packages:
        - {
            fixture: herdr-host,
            manifest: { version: 3.0.3, pi: { extensions: [./extension.js] } },
            real: ">3.0.0",
          }
        - { fixture: six-role-pack, manifest: { name: pi-herdr-roles } }
    when: [combine]
    then:
      reportsNo: [host-unsupported]
      reports: [{ code: peer-untested, mentions: [pi-herdr-agents >=3.0.0, allowed but untested] }]

  - id: catalog/fails-with-shared-tool-name/two-hosts
    requirement: catalog/fails-with-shared-tool-name
    given:
      packages: [{ fixture: pi-example }, { fixture: subagent-tool, real: "*" }]
    when: [combine]
    then:
      reports:
        [
          {
            code: tool-conflict,
            combination: two-hosts-one-tool,
            mentions: ['Tool "subagent"', pi-subagents],
          },
        ]

  - id: strict-roles/fails-with-role-defaults-on-26/delegation-is-blocked
    requirement: strict-roles/fails-with-role-defaults-on-26
    given:
      packages: [{ fixture: subagent-26, real: <27.0.0, config: { roleDefaults: { tools: [read] } } }]
    when:
      - combine
      - useTool:
          { tool: delegate_task, arguments: { mode: direct, role: scout, name: Look, task: Look around. } }
    then:
      toolFails: roleDefaults
      reports: [{ code: role-defaults-too-early, combination: role-defaults-too-early }]

  - id: delivery/fails-with-state-of-3/spawning-is-blocked
    requirement: delivery/fails-with-state-of-3
    given:
      packages:
        - fixture: subagentura-4
          real: ">=4.0.0"
          state:
            schemaVersion: 2
            states:
              0123456789abcdef:
                id: 0123456789abcdef
                paneId: "%7"
                mux: tmux
                artifactDir: /old/artifacts/0123456789abcdef
                sessionFile: /old/session.jsonl
                sessionByteCursor: 0
    when:
      - combine
      - useTool: { tool: subagent_interactive, arguments: { task: Look around. } }
    then:
      toolFails: cannot mutate interactive state file
      reports: [{ code: old-state-under-subagentura-4, combination: old-state-under-subagentura-4 }]
