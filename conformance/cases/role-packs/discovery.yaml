version: 1
needs: [role-packs/discovery-request/pack-role-listed]
cases:
  - id: role-packs/bundles-no-roles/empty-catalog
    requirement: role-packs/bundles-no-roles
    needs: [catalog/valid-roles-listed/user-role]
    when: [list]
    then: { noRoles: true }

  - id: role-packs/leaves-pack-names-free/no-plan-command
    requirement: role-packs/leaves-pack-names-free
    only: live
    needs: [catalog/host-loads/starts]
    when: [inspect]
    then: { unregistered: { commands: [plan] } }

  - id: role-packs/leaves-pack-names-free/no-orchestrate-skill
    requirement: role-packs/leaves-pack-names-free
    only: live
    needs: [catalog/host-loads/starts]
    when: [inspect]
    then: { unregistered: { skills: [orchestrate] } }

  - id: role-packs/discovery-request/pack-role-listed
    requirement: role-packs/discovery-request
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
    when: [list]
    then:
      {
        listed: [{ name: reader, source: pack, description: Reads logs, tools: [read] }],
        noDiagnostics: true,
      }

  - id: role-packs/discovery-request/version-and-register
    requirement: role-packs/discovery-request
    only: live
    needs: [catalog/valid-roles-listed/user-role]
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
    when: [list, requests]
    then: { request: { apiVersion: 1, registerIsQuiet: true } }

  - id: role-packs/discovery-request/register-never-throws
    requirement: role-packs/discovery-request
    only: live
    given:
      packs: [{ name: alpha, register: [null, "", roles, "{pack}/missing"] }]
    when: [list, requests]
    then: { request: { registerIsQuiet: true } }

  - id: role-packs/discovery-request/register-detached
    requirement: role-packs/discovery-request
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, listener: detached }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/discovery-not-cached/pack-arrives
    requirement: role-packs/discovery-not-cached
    when:
      - list
      - change: { roles: [{ name: reader, in: "pack:alpha" }] }
      - listAgain
    then: { listed: [{ name: reader }] }

  - id: role-packs/discovery-not-cached/pack-leaves
    requirement: role-packs/discovery-not-cached
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
    when: [list, { change: { uninstall: [alpha] } }, listAgain]
    then: { absent: [reader] }

  - id: role-packs/discovery-not-cached/file-edited
    requirement: role-packs/discovery-not-cached
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
    when:
      - list
      - change: { roles: [{ name: reader, in: "pack:alpha", description: Reads mail }] }
      - listAgain
    then: { listed: [{ name: reader, description: Reads mail }] }

  - id: role-packs/synchronous-only/before-the-first-await
    requirement: role-packs/synchronous-only
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, listener: async }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/synchronous-only/after-an-await
    requirement: role-packs/synchronous-only
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { listener: after-await } }]
    when: [list]
    then: { absent: [reader] }

  - id: role-packs/synchronous-only/late-call-is-not-kept-for-later
    requirement: role-packs/synchronous-only
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { listener: timer } }]
    when: [list, listAgain]
    then: { absent: [reader] }

  - id: role-packs/absolute-paths-only/relative-path
    requirement: role-packs/absolute-paths-only
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { register: ["../../packs/alpha/roles"] } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: invalid-role-pack-path } }

  - id: role-packs/absolute-paths-only/url-object
    requirement: role-packs/absolute-paths-only
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { register: [{ url: "{pack}/roles" }] } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: invalid-role-pack-path } }

  - id: role-packs/absolute-paths-only/url-text
    requirement: role-packs/absolute-paths-only
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { register: ["file://{pack}/roles"] } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: invalid-role-pack-path } }

  - id: role-packs/absolute-paths-only/list-of-paths
    requirement: role-packs/absolute-paths-only
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { register: [["{pack}/roles"]] } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: invalid-role-pack-path } }

  - id: role-packs/missing-path-named/folder
    requirement: role-packs/missing-path-named
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { register: ["{pack}/agents"] } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: missing-role-pack-path, file: agents } }

  - id: role-packs/missing-path-named/path-through-a-file
    requirement: role-packs/missing-path-named
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { register: ["{pack}/package.json/reader.md"] } }]
    when: [list]
    then: { absent: [reader], diagnostic: { code: missing-role-pack-path, file: reader.md } }

  - id: role-packs/paths-normalised/registered-twice
    requirement: role-packs/paths-normalised
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, register: ["{pack}/roles", "{pack}/roles"] }]
    when: [list]
    then: { listed: [{ name: reader }], noDiagnostics: true }

  - id: role-packs/paths-normalised/two-spellings
    requirement: role-packs/paths-normalised
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, register: ["{pack}/roles/", "{pack}/dist/../roles"] }]
    when: [list]
    then: { listed: [{ name: reader }], noDiagnostics: true }

  - id: role-packs/registered-file/only-that-file
    requirement: role-packs/registered-file
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: finder, in: "pack:alpha" }]
      packs: [{ name: alpha, register: ["{pack}/roles/reader.md"] }]
    when: [list]
    then: { listed: [{ name: reader, pack: alpha }], absent: [finder] }

  - id: role-packs/registered-file/other-extension
    requirement: role-packs/registered-file
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      files:
        { "{packs}/alpha/reader.txt": "---\nname: reader\ndescription: Reads logs\n---\nRead the logs.\n" }
      packs: [{ name: alpha, fault: { register: ["{pack}/reader.txt"] } }]
    when: [list]
    then: { refused: { name: reader, file: reader.txt, code: invalid-role-pack-file } }

  - id: role-packs/registered-folder/several-folders
    requirement: role-packs/registered-folder
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: finder, in: "{packs}/alpha/more roles" }]
      packs: [{ name: alpha, register: ["{pack}/roles", "{pack}/more roles"] }]
    when: [list]
    then: { listed: [{ name: reader }, { name: finder }] }

  - id: role-packs/registered-folder/no-recursion
    requirement: role-packs/registered-folder
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: finder, in: "{packs}/alpha/roles/drafts" }]
    when: [list]
    then: { listed: [{ name: reader }], absent: [finder], noDiagnostics: true }

  - id: role-packs/registered-folder/other-endings-ignored
    requirement: role-packs/registered-folder
    given:
      roles:
        - { name: reader, in: "pack:alpha" }
        - { name: finder, in: "pack:alpha", file: finder.MD }
        - { name: writer, in: "pack:alpha", file: writer.markdown }
    when: [list]
    then: { listed: [{ name: reader }], absent: [finder, writer], noDiagnostics: true }

  - id: role-packs/registered-folder/dotfile-counts
    requirement: role-packs/registered-folder
    given:
      roles: [{ name: .reader, in: "pack:alpha" }]
    when: [list]
    then: { listed: [{ name: .reader }] }

  - id: role-packs/registered-folder/readme-counts
    requirement: role-packs/registered-folder
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      files: { "{packs}/alpha/roles/README.md": "# Our roles\n" }
    when: [list]
    then: { listed: [{ name: reader }], diagnostic: { code: invalid-role-definition, file: README.md } }

  - id: role-packs/registered-folder/empty-folder
    requirement: role-packs/registered-folder
    given:
      packs: [{ name: alpha }]
    when: [list]
    then: { noDiagnostics: true }

  - id: role-packs/pack-identity/name-and-version
    requirement: role-packs/pack-identity
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, manifest: '{ "name": "@acme/roles", "version": "4.5.6" }' }]
    when: [list]
    then: { listed: [{ name: reader, pack: "@acme/roles", packVersion: 4.5.6 }] }

  - id: role-packs/pack-identity/several-folders-up
    requirement: role-packs/pack-identity
    given:
      roles: [{ name: reader, in: "{packs}/alpha/dist/assets/roles" }]
      packs: [{ name: alpha, register: ["{pack}/dist/assets/roles"] }]
    when: [list]
    then: { listed: [{ name: reader, pack: alpha }] }

  - id: role-packs/pack-identity/nearest-wins
    requirement: role-packs/pack-identity
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      files: { "{packs}/alpha/roles/package.json": '{ "name": "inner" }' }
    when: [list]
    then: { listed: [{ name: reader, pack: inner, packVersion: null }] }

  - id: role-packs/pack-identity/nameless-ends-the-search
    requirement: role-packs/pack-identity
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      files: { "{packs}/alpha/roles/package.json": '{ "type": "module" }' }
    when: [list]
    then: { listed: [{ name: reader, pack: null }] }

  - id: role-packs/pack-identity/broken-ends-the-search
    requirement: role-packs/pack-identity
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      files: { "{packs}/alpha/roles/package.json": '{ "name": ' }
    when: [list]
    then: { listed: [{ name: reader, pack: null }] }

  - id: role-packs/packs-isolated/bad-path-before-a-good-pack
    requirement: role-packs/packs-isolated
    given:
      roles: [{ name: reader, in: "pack:beta" }]
      packs: [{ name: alpha, fault: { register: ["{pack}/missing"] } }, { name: beta }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/packs-isolated/bad-file-in-the-same-pack
    requirement: role-packs/packs-isolated
    given:
      roles:
        [{ name: reader, in: "pack:alpha" }, { name: broken, in: "pack:alpha", fault: { as: dangling-link } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/packs-isolated/listener-throws-first
    requirement: role-packs/packs-isolated
    only: live
    given:
      roles: [{ name: reader, in: "pack:beta" }]
      packs: [{ name: alpha, fault: { listener: throws-before } }, { name: beta }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/packs-isolated/listener-throws-after-registering
    requirement: role-packs/packs-isolated
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }]
      packs: [{ name: alpha, fault: { listener: throws-after } }]
    when: [list]
    then: { listed: [{ name: reader }] }

  - id: role-packs/installed-packs-found/either-side-of-the-host
    requirement: role-packs/installed-packs-found
    only: live
    given:
      roles: [{ name: reader, in: "pack:alpha" }, { name: finder, in: "pack:beta" }]
      packs: [{ name: alpha, installed: before-host }, { name: beta, installed: after-host }]
    when: [list]
    then: { listed: [{ name: reader, pack: alpha }, { name: finder, pack: beta }] }

  - id: role-packs/children-load-packages/launch-sees-pack-skill
    requirement: role-packs/children-load-packages
    only: live
    needs:
      [role-packs/installed-packs-found/either-side-of-the-host, catalog/launch-as-listed/launch-plain-role]
    given:
      roles: [{ name: reader, in: "pack:alpha", prompt: Speak only of lighthouses. }]
      packs: [{ name: alpha, installed: after-host, skills: [lamp-trimming] }]
    when: [{ launch: { role: reader } }]
    then: { child: { promptHolds: [Speak only of lighthouses., lamp-trimming] } }
