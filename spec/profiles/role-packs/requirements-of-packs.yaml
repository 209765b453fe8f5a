- id: role-packs/pack-loads
  profile: role-packs
  subject: pack
  level: MUST
  text: Pi starts with the pack, also as npm would publish it, and finds its extension if it declares one.
  source: pi-herdr-roles compatibility, Pi runtime

- id: role-packs/pack-manifest-paths
  profile: role-packs
  subject: pack
  level: MUST
  text: Each path that the manifest names for extensions, skills or roles exists within the package, and those for roles are folders that hold some.
  source: pi-subagents source, package agents; Pi's documentation of packages
  note: Pi and the host skip any other in silence.

- id: role-packs/pack-answers-discovery
  profile: role-packs
  subject: pack
  level: MUST
  text: A pack for the discovery event listens on its channel and registers its roles.
  source: pi-herdr-roles compatibility, Role-pack protocol

- id: role-packs/pack-registers-synchronously
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack registers before the emit returns.
  source: pi-herdr-roles compatibility, Role-pack protocol

- id: role-packs/pack-paths-absolute
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack registers only absolute path strings.
  source: pi-herdr-agents source, discovery

- id: role-packs/pack-paths-exist
  profile: role-packs
  subject: pack
  level: MUST
  text: Each registered path is a `.md` file or a folder that holds one.
  source: pi-herdr-agents source, discovery

- id: role-packs/pack-paths-portable
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack finds its roles wherever it is installed, names no path of its author's machine, and copies roles to the agent folder that Pi uses.
  source: rolecall

- id: role-packs/pack-checks-api-version
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack registers only for `apiVersion === 1`.
  source: pi-herdr-roles compatibility, Role-pack protocol

- id: role-packs/pack-answers-again
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack answers every request with the same roles, also after a reload or a new session.
  source: pi-herdr-agents source, discovery

- id: role-packs/pack-unsubscribes
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack unsubscribes on `session_shutdown`.
  source: pi-herdr-roles compatibility, Role-pack protocol
  note: Pi drops listeners itself on reload, so this is tested between the pack's shutdown handler and that moment.

- id: role-packs/pack-imports-no-host
  profile: role-packs
  subject: pack
  level: MUST
  text: A pack for the discovery event imports no module of the host that emits it.
  source: pi-herdr-roles compatibility, Role-pack protocol
  note: Type-only imports never run, and are allowed. Imports are read from the source, so a computed specifier is not seen.

- id: role-packs/pack-roles-listed
  profile: role-packs
  subject: pack
  level: MUST
  text: Each host takes the pack and lists every role of it, under the pack's name where the listing names packs.
  source: pi-herdr-roles compatibility, Known incompatible combination

- id: role-packs/pack-roles-start
  profile: role-packs
  subject: pack
  level: MUST
  text: Every role of the installed pack starts on each host.
  source: rolecall

- id: role-packs/pack-children-as-meant
  profile: role-packs
  subject: pack
  level: MUST
  text: On each host, a role's child gets the tools, prompt, skills, model and thinking level that its file means.
  source: rolecall

- id: role-packs/pack-delivers-every-role
  profile: role-packs
  subject: pack
  level: SHOULD
  text: The pack delivers every role that lies among those which it delivers.
  source: rolecall
  note: A pack may keep a draft or a template there on purpose.

- id: role-packs/pack-roles-read-as-meant
  profile: role-packs
  subject: pack
  level: MUST
  text: Every host release in the pack's peer range reads each role as its author meant it.
  source: rolecall; pi-herdr-agents source
  note: Judged by a model of each release's own parser, not by the lenient reference.

- id: role-packs/pack-declares-host-peer
  profile: role-packs
  subject: pack
  level: MUST
  text: A pack for the discovery event declares a host peer whose range admits no release that bundles roles.
  source: pi-herdr-roles compatibility, Host baseline

- id: role-packs/pack-declares-pi-peer
  profile: role-packs
  subject: pack
  level: SHOULD
  text: The pack has Pi as no dependency, and declares it as a peer if it imports Pi or uses the discovery event.
  source: pi-herdr-roles compatibility, Pi runtime
  note: The document states its own range, and leaves other packs free.

- id: role-packs/pack-publishes-content
  profile: role-packs
  subject: pack
  level: MUST
  text: What `npm pack` would publish holds the pack's roles, its skills with the files that they name, and its code, and declares what that code imports.
  source: pi-herdr-agents source, discovery
  note: Otherwise the installed pack registers a missing path. An import whose failure the code catches need not be declared. Lifecycle scripts are not run, so build first.

- id: role-packs/pack-in-child-scope
  profile: role-packs
  subject: pack
  level: MUST
  text: A child Pi, started as a host of the discovery event starts one, can resolve the pack's roles and `/skill:` names.
  source: pi-herdr-roles compatibility, Child sessions

- id: role-packs/pack-takes-no-host-names
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack takes no tool, command, skill or prompt name that a host in its peer range, or a package beside it, has.
  source: pi-herdr-roles compatibility, Known incompatible combination
