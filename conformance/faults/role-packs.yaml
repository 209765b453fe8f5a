# Faulty variants of the reference. Each must fail the case that it names.
- caughtBy: role-packs/bundles-no-roles/empty-catalog
  fault: It ships a role
  in: adapter
  edits:
    - file: role-packs/load-catalog.ts
      find: "    readPackLayer(registered),"
      replace: '{ roles: [{ name: "scout", source: "pack", path: "", tools: null, prompt: "", frontmatter: {} }], refusedNames: [], diagnostics: [] }, readPackLayer(registered),'

- caughtBy: role-packs/leaves-pack-names-free/no-plan-command
  fault: It takes /plan
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/extension.ts
      find: 'registerCommand("subagent"'
      replace: 'registerCommand("plan"'

- caughtBy: role-packs/discovery-request/version-and-register
  fault: Its register returns a value
  in: reference:role-packs
  edits:
    - file: role-packs/discovery.ts
      find: "registered.push(path);"
      replace: "return registered.push(path);"

- caughtBy: role-packs/discovery-not-cached/pack-arrives
  fault: It asks the packs only once
  in: adapter
  edits:
    - file: adapter/role-packs.ts
      find: "const registered = askPacks("
      replace: "const registered = globalThis[`asked ${agentDir} ${globalThis.cases}`] ??= askPacks("
    - file: adapter/main.ts
      find: "currentCase.abort();"
      replace: "globalThis.cases = (globalThis.cases ?? 0) + 1;"

- caughtBy: role-packs/synchronous-only/late-call-is-not-kept-for-later
  fault: A late registration shows up in the next listing
  in: reference:role-packs
  edits:
    - file: role-packs/discovery.ts
      find: "registered.push(path);"
      replace: "(isOver ? late : registered).push(path);"
    - file: role-packs/discovery.ts
      find: "const registered: unknown[] = [];"
      replace: "const late = (globalThis.late ??= []); const registered = late.splice(0); let isOver = false;"
    - file: role-packs/discovery.ts
      find: "return [...registered];"
      replace: "isOver = true; return registered;"

- caughtBy: role-packs/absolute-paths-only/relative-path
  fault: It accepts any text as a path
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: " && isAbsolute(value)"
      replace: ""

- caughtBy: role-packs/paths-normalised/registered-twice
  fault: It reads a path as often as it is registered
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "const paths = new Set("
      replace: "const paths = Array.from("

- caughtBy: role-packs/missing-path-named/folder
  fault: It skips a missing path in silence
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "function readPackPath(path: string): Finding[] {"
      replace: "function readPackPath(path: string): Finding[] { if (!existsSync(path)) return [];"

- caughtBy: role-packs/registered-file/other-extension
  fault: It reads a file of any ending
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: 'if (path.endsWith(".md"))'
      replace: "if (true)"

- caughtBy: role-packs/registered-folder/other-endings-ignored
  fault: It ignores the letter case of .md
  in: adapter
  edits:
    - file: catalog/folder-layer.ts
      find: 'entry.endsWith(".md")'
      replace: 'entry.toLowerCase().endsWith(".md")'

- caughtBy: role-packs/pack-identity/several-folders-up
  fault: It looks for package.json only one folder up
  in: adapter
  edits:
    - file: role-packs/pack-identity.ts
      find: "dirname(folder) === folder ? {} :"
      replace: '!existsSync(join(dirname(folder), "package.json")) ? {} :'

- caughtBy: role-packs/packs-isolated/bad-path-before-a-good-pack
  fault: One diagnostic empties the pack layer
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "roles: findings.filter(isRole),"
      replace: "roles: findings.some(isDiagnostic) ? [] : findings.filter(isRole),"

- caughtBy: role-packs/role-needs-frontmatter/none
  fault: It gives a file without frontmatter the wrong cause
  in: adapter
  edits:
    - file: catalog/frontmatter.ts
      find: "if (lines.findIndex(isFence) !== 0)"
      replace: "if (lines.findIndex(isFence) !== 0) return { fields: {}, body: text }; if (false)"

- caughtBy: role-packs/name-matches-file/letter-case
  fault: It compares names without regard to letter case
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "role.name !== stem"
      replace: "role.name.toLowerCase() !== stem"

- caughtBy: role-packs/role-needs-description/absent
  fault: It lists a pack role without a description
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "if (!role.description)"
      replace: "if (false)"

- caughtBy: role-packs/first-failure-only/name-before-description
  fault: It checks the description first
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "role.name !== stem"
      replace: "role.description && role.name !== stem"

- caughtBy: role-packs/external-cli-refused/pack-role
  fault: It ignores the cli key
  in: adapter
  edits:
    - file: catalog/role-file.ts
      find: "const present = "
      replace: "delete fields.cli;\nconst present = "

- caughtBy: role-packs/capabilities-strict/tools-without-a-value
  fault: It takes an empty tools key for no limit
  in: adapter
  edits:
    - file: catalog/role-file.ts
      find: "|| capabilityKeys.includes(key) || limitKey.test(key)"
      replace: ""

- caughtBy: role-packs/duplicates-disabled/two-packs
  fault: The later pack wins
  in: adapter
  edits:
    - file: role-packs/pack-layer.ts
      find: "refusedNames: duplicated.map(([name]) => name),"
      replace: "refusedNames: [],"

- caughtBy: role-packs/overrides/nothing-is-inherited
  fault: An override inherits the tools of the role below
  in: adapter
  edits:
    - file: catalog/catalog.ts
      find: "roles.set(role.name, role)"
      replace: "roles.set(role.name, { ...role, tools: role.tools ?? roles.get(role.name)?.tools ?? null })"

- caughtBy: role-packs/hidden-roles/masks-the-layer-below
  fault: Hidden roles are dropped before the layers are stacked
  in: adapter
  edits:
    - file: catalog/catalog.ts
      find: "for (const role of layer.roles) roles.set"
      replace: 'for (const role of layer.roles) if (!role.frontmatter["disable-model-invocation"]) roles.set'

- caughtBy: role-packs/project-is-cwd/folder-above-is-ignored
  fault: It also reads the folder above the project
  in: adapter
  edits:
    - file: role-packs/load-catalog.ts
      find: "    readPackLayer(registered),"
      replace: 'readPackLayer(registered), readFolderLayer(join(cwd, "..", ".pi", "agents"), "project"),'

- caughtBy: role-packs/installed-packs-found/either-side-of-the-host
  fault: It asks while it loads, before later packs listen
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/extension.ts
      find: "export default function rolePacksHost(pi: ExtensionAPI): void {"
      replace: "export default function rolePacksHost(pi: ExtensionAPI): void { const early = askPacks((channel, request) => pi.events.emit(channel, request));"
    - file: hosts/role-packs/extension.ts
      find: "const registered = askPacks((channel, request) => pi.events.emit(channel, request));\n    return"
      replace: "const registered = early.length > 0 ? early : askPacks((channel, request) => pi.events.emit(channel, request));\n    return"

- caughtBy: role-packs/children-load-packages/launch-sees-pack-skill
  fault: Its children load no skills
  in: reference:role-packs
  edits:
    - file: launcher/child-options.ts
      find: "    ...args,"
      replace: '"--no-skills", ...args,'
