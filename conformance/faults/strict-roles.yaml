# Faulty variants of the reference. Each must fail the case that it names.
- caughtBy: strict-roles/sources/all-three
  fault: It shows an override as an ordinary user Role
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: 'isBuiltin ? "user override" : "user"'
      replace: '"user"'

- caughtBy: strict-roles/overrides-whole/nothing-is-inherited
  fault: An override keeps the built-in Role's tools too
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: "roles.set(name, reading.role);"
      replace: "roles.set(name, { ...reading.role, tools: [...reading.role.tools, ...(roles.get(name)?.tools ?? [])] });"

- caughtBy: strict-roles/seven-keys/color-example
  fault: As in 26.x, other keys have no effect
  in: adapter
  edits:
    - file: strict-roles/role.ts
      find: if (!validateStrictRole(fields))
      replace: "for (const key in fields) if (!strictRoleTables.keys.includes(key)) delete fields[key];\nif (!validateStrictRole(fields))"

- caughtBy: strict-roles/model-class/a-model-name
  fault: It drops a class that it does not know
  in: adapter
  edits:
    - file: strict-roles/role.ts
      find: if (!validateStrictRole(fields))
      replace: "if (!strictRoleTables.enums.modelClass.includes(fields.modelClass)) delete fields.modelClass;\nif (!validateStrictRole(fields))"

- caughtBy: strict-roles/field-rules/no-skills
  fault: It takes a missing list for an empty one
  in: adapter
  edits:
    - file: strict-roles/role.ts
      find: if (!validateStrictRole(fields))
      replace: "fields.skills ??= [];\nif (!validateStrictRole(fields))"

- caughtBy: strict-roles/errors-per-file/valid-roles-on-both-sides
  fault: As in 26.x, one invalid file stops all Roles
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: "errors.push(reading.error);"
      replace: "throw new Error(reading.error.message);"

- caughtBy: strict-roles/invalid-role-unavailable/broken-override-hides-the-built-in
  fault: A broken override falls back to the built-in Role
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: "for (const { name } of errors) roles.delete(name);"
      replace: ""

- caughtBy: strict-roles/duplicates-unavailable/both-files-are-named
  fault: The later file wins
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: "if (files.length === 1) continue;"
      replace: "continue;"

- caughtBy: strict-roles/find-role/throws-the-file-error
  fault: It calls an invalid Role unknown
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: "if (reasons.length > 0)"
      replace: "if (false)"

- caughtBy: strict-roles/role-defaults/defaults-come-first
  fault: The defaults come last
  in: adapter
  edits:
    - file: strict-roles/catalog.ts
      find: "[...roleDefaults[key], ...role[key]]"
      replace: "[...role[key], ...roleDefaults[key]]"

- caughtBy: strict-roles/bad-config-blocks/unknown-key
  fault: As in later 27.x, it goes on past an unknown key
  in: adapter
  edits:
    - file: strict-roles/config.ts
      find: "configProblems(value)"
      replace: "configProblems(value).filter((each) => !each.expectedKeys)"

- caughtBy: strict-roles/routes-and-resources-shown/each-roles-own
  fault: It shows every Role with the default route
  in: adapter
  edits:
    - file: direct-tasks/routes.ts
      find: "task.modelClass ?? role.modelClass ?? defaultClass"
      replace: "task.modelClass ?? defaultClass"
