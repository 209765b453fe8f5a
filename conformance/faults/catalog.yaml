# Faulty variants of the reference. Each must fail the case that it names.
- caughtBy: catalog/host-loads/starts
  fault: It throws while it loads
  in: reference:role-packs
  edits:
    - file: hosts/role-packs/extension.ts
      find: "export default function rolePacksHost(pi: ExtensionAPI): void {"
      replace: 'export default function rolePacksHost(pi: ExtensionAPI): void { throw new Error("no config");'

- caughtBy: catalog/valid-roles-listed/project-role
  fault: It never reads the project's folder
  in: adapter
  edits:
    - file: role-packs/load-catalog.ts
      find: '".pi", "agents"'
      replace: '".pi", "roles"'

- caughtBy: catalog/errors-isolated/unclosed-bracket
  fault: The first bad file stops the whole listing
  in: adapter
  edits:
    - file: catalog/role-file.ts
      find: "if (!(error instanceof RoleRefusal)) throw error;"
      replace: "throw error;"

- caughtBy: catalog/project-overrides-user/project-wins
  fault: The earlier layer wins
  in: adapter
  edits:
    - file: catalog/catalog.ts
      find: "for (const role of layer.roles) roles.set"
      replace: "for (const role of layer.roles) if (!roles.has(role.name)) roles.set"

- caughtBy: catalog/one-role-per-name/two-layers
  fault: Roles are keyed by path
  in: adapter
  edits:
    - file: catalog/catalog.ts
      find: "roles.set(role.name, role)"
      replace: "roles.set(role.path, role)"

- caughtBy: catalog/tool-limit-kept/block-list
  fault: A YAML list of tools is ignored
  in: adapter
  edits:
    - file: catalog/role-file.ts
      find: "if (tools === undefined ||"
      replace: "if (tools === undefined || Array.isArray(tools) ||"

- caughtBy: catalog/tool-limit-kept/unread-override
  fault: An override with a byte order mark is skipped, which leaves the wide role below it
  in: adapter
  edits:
    - file: catalog/folder-layer.ts
      find: "layer.refusedNames.push(reading.refusal.role);"
      replace: ""
    - file: catalog/text-file.ts
      find: "fatal: true"
      replace: "fatal: true, ignoreBOM: true"

- caughtBy: catalog/tool-limit-kept/launch-empty-list
  fault: The listing is right, but the launcher takes no tools for no limit
  in: reference:role-packs
  edits:
    - file: launcher/child-options.ts
      find: '["--no-tools"]'
      replace: "[]"
