- id: role-packs/pack-loads
  profile: role-packs
  subject: pack
  level: MUST
  text: Pi finds the pack's extension and starts with it.
  source: pi-herdr-roles compatibility, Pi runtime

- id: role-packs/pack-answers-discovery
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack listens on the discovery channel and registers its roles.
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
  text: The pack answers every request, also after a reload or a new session.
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
  text: The pack imports no module of a host.
  source: pi-herdr-roles compatibility, Role-pack protocol
  note: Type-only imports never run, and are allowed. Imports are read from the source, so a computed specifier is not seen.

- id: role-packs/pack-roles-listed
  profile: role-packs
  subject: pack
  level: MUST
  text: A host lists every role of the pack under the pack's name.
  source: pi-herdr-roles compatibility, Known incompatible combination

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
  text: The pack declares a host peer whose range admits no release that bundles roles.
  source: pi-herdr-roles compatibility, Host baseline

- id: role-packs/pack-declares-pi-peer
  profile: role-packs
  subject: pack
  level: SHOULD
  text: The pack declares Pi as a peer, not as a dependency.
  source: pi-herdr-roles compatibility, Pi runtime
  note: The document states its own range, and leaves other packs free.

- id: role-packs/pack-publishes-content
  profile: role-packs
  subject: pack
  level: MUST
  text: What `npm pack` would publish holds the pack's roles, its skills with the files that they name, and its code, and declares what that code imports.
  source: pi-herdr-agents source, discovery
  note: Otherwise the installed pack registers a missing path. Lifecycle scripts are not run, so build first.

- id: role-packs/pack-in-child-scope
  profile: role-packs
  subject: pack
  level: MUST
  text: A child Pi, started as the host starts one, can resolve the pack's roles and `/skill:` names.
  source: pi-herdr-roles compatibility, Child sessions

- id: role-packs/pack-takes-no-host-names
  profile: role-packs
  subject: pack
  level: MUST
  text: The pack takes no tool, command, skill or prompt name that a host in its peer range, or a package beside it, has.
  source: pi-herdr-roles compatibility, Known incompatible combination
