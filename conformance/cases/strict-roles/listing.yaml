version: 1
needs: [strict-roles/sources/built-ins-without-a-folder]
cases:
  - id: strict-roles/routes-and-resources-shown/each-roles-own
    requirement: strict-roles/routes-and-resources-shown
    given:
      strictRoles:
        - { name: reader, keys: { modelClass: fast, tools: [ls], skills: [a] } }
        - { name: finder, keys: { modelClass: frontier, extensions: [npm:b], mcps: [c] } }
    when: [{ setRoutes: { routes: { fast: rolecall/scripted, frontier: rolecall/other } } }, loadRoleCatalog]
    then:
      catalogHas:
        - { name: reader, model: rolecall/scripted, tools: [ls], extensions: [], skills: [a], mcps: [] }
        - { name: finder, model: rolecall/other, tools: [read], extensions: [npm:b], skills: [], mcps: [c] }
