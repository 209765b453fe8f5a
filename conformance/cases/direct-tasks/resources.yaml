version: 1
needs: [direct-tasks/requests-run/launch-single-example]
cases:
  - id: direct-tasks/model-precedence/launch-fast-by-default
    requirement: direct-tasks/model-precedence
    given: { strictRoles: [{ name: reader }] }
    when:
      - setRoutes: { routes: { fast: rolecall/other, frontier: rolecall/scripted } }
      - delegateTask: { role: reader, task: Job A }
      - workerReplies: { worker: Job A, text: Done. }
    then: { workflowResults: 1, workersGot: [{ worker: Job A, model: other }] }

  - id: direct-tasks/model-precedence/launch-roles-class
    requirement: direct-tasks/model-precedence
    given: { strictRoles: [{ name: reader, keys: { modelClass: frontier } }] }
    when:
      - setRoutes: { routes: { fast: rolecall/scripted, frontier: rolecall/other } }
      - delegateTask: { role: reader, task: Job A }
      - workerReplies: { worker: Job A, text: Done. }
    then: { workflowResults: 1, workersGot: [{ worker: Job A, model: other }] }

  - id: direct-tasks/model-precedence/launch-tasks-class-over-the-roles
    requirement: direct-tasks/model-precedence
    given: { strictRoles: [{ name: reader, keys: { modelClass: frontier } }] }
    when:
      - setRoutes: { routes: { fast: rolecall/scripted, frontier: rolecall/scripted, fav: rolecall/other } }
      - delegateTask: { role: reader, task: Job A, modelClass: fav }
      - workerReplies: { worker: Job A, text: Done. }
    then: { workflowResults: 1, workersGot: [{ worker: Job A, model: other }] }

  - id: direct-tasks/model-precedence/launch-tasks-model-over-its-class
    requirement: direct-tasks/model-precedence
    given: { strictRoles: [{ name: reader, keys: { modelClass: frontier } }] }
    when:
      - setRoutes:
          { routes: { fast: rolecall/scripted, frontier: rolecall/scripted, fav: rolecall/scripted } }
      - delegateTask: { role: reader, task: Job A, modelClass: fav, model: rolecall/other }
      - workerReplies: { worker: Job A, text: Done. }
    then: { workflowResults: 1, workersGot: [{ worker: Job A, model: other }] }

  - id: direct-tasks/resources-or-refusal/launch-its-skill-and-no-other
    requirement: direct-tasks/resources-or-refusal
    only: live
    given:
      files:
        "{agentDir}/skills/knots/SKILL.md": "---\nname: knots\ndescription: Ties a bowline\n---\nLoop it.\n"
        "{agentDir}/skills/tides/SKILL.md": "---\nname: tides\ndescription: Reads an almanac\n---\nLook it up.\n"
      strictRoles: [{ name: reader, keys: { skills: [knots] } }]
    when: [{ delegateTask: { role: reader, task: Job A } }, { workerReplies: { worker: Job A, text: Done. } }]
    then:
      workflowResults: 1
      workersGot: [{ worker: Job A, promptHolds: [Ties a bowline], promptLacks: [Reads an almanac] }]

  - id: direct-tasks/resources-or-refusal/unknown-tool
    requirement: direct-tasks/resources-or-refusal
    only: live
    given: { strictRoles: [{ name: reader, fault: { keys: { tools: [read, telescope] } } }] }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [telescope] } }

  - id: direct-tasks/resources-or-refusal/unknown-skill
    requirement: direct-tasks/resources-or-refusal
    only: live
    given: { strictRoles: [{ name: reader, fault: { keys: { skills: [knots] } } }] }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [knots] } }

  - id: direct-tasks/resources-or-refusal/unknown-mcp-server
    requirement: direct-tasks/resources-or-refusal
    only: live
    given: { strictRoles: [{ name: reader, fault: { keys: { mcps: [almanac] } } }] }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [almanac] } }

  - id: direct-tasks/resources-or-refusal/missing-extension
    requirement: direct-tasks/resources-or-refusal
    only: live
    given: { strictRoles: [{ name: reader, fault: { keys: { extensions: ["~/sextant.js"] } } }] }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [sextant.js] } }

  # Pi runs offline here, and would itself skip the package in silence.
  - id: direct-tasks/resources-or-refusal/package-that-cannot-be-installed
    requirement: direct-tasks/resources-or-refusal
    only: live
    given: { strictRoles: [{ name: reader, fault: { keys: { extensions: ["npm:@example/pi-provider"] } } }] }
    when: [{ delegateTask: { role: reader, task: Job A } }]
    then: { requestRefused: { mentions: ["npm:@example/pi-provider"] } }

  - id: direct-tasks/resources-or-refusal/launch-extension-that-throws
    requirement: direct-tasks/resources-or-refusal
    only: live
    given:
      {
        files: { "{home}/sextant.js": 'throw new Error("No stars");' },
        strictRoles: [{ name: reader, fault: { keys: { extensions: ["~/sextant.js"] } } }],
      }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [sextant.js] } }

  - id: direct-tasks/resources-or-refusal/launch-tool-that-its-extension-lacks
    requirement: direct-tasks/resources-or-refusal
    only: live
    given:
      {
        files: { "{home}/sextant.js": "export default function () {}" },
        strictRoles:
          [{ name: reader, fault: { keys: { tools: [telescope], extensions: ["~/sextant.js"] } } }],
      }
    when: [{ delegateTask: { chain: [{ task: Job A }, { role: reader, task: Job B }] } }]
    then: { requestRefused: { mentions: [telescope] } }

  - id: direct-tasks/resources-or-refusal/unknown-model
    requirement: direct-tasks/resources-or-refusal
    only: live
    given:
      directRequest:
        value: { mode: direct, role: scout, name: Look, task: Job A, access: read, model: rolecall/other }
        fault: { set: { /model: nobody/nothing } }
    when: [sendRequest]
    then: { requestRefused: { mentions: [nobody/nothing] } }
