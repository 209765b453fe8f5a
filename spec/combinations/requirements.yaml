- id: role-packs/fails-beside-bundling-host
  profile: role-packs
  subject: combination
  level: MUST
  text: A pack with the six role names, /plan and orchestrate fails as documented beside a host that bundles them, whatever roles.bundled says.
  source: pi-herdr-roles compatibility, Known incompatible combination
  note: The document gives /plan:1 to the pack. That follows the load order, so the cases ask only that both numbered names exist.

- id: role-packs/fails-with-shared-role-name
  profile: role-packs
  subject: combination
  level: MUST
  text: A role that two packs supply is lost.
  source: pi-herdr-roles compatibility, Role-pack protocol

- id: role-packs/fails-outside-peer-range
  profile: role-packs
  subject: combination
  level: MUST
  text: A package loads beside a host or Pi that its peer range excludes, with no word from Pi. A version that is only allowed is not called tested.
  source: pi-herdr-roles compatibility, Host baseline and Pi runtime

- id: catalog/fails-with-shared-tool-name
  profile: catalog
  subject: combination
  level: MUST
  text: Two hosts that register one tool keep Pi from starting.
  source: rolecall, from users' bug reports

- id: strict-roles/fails-with-role-defaults-on-26
  profile: strict-roles
  subject: combination
  level: MUST
  text: roleDefaults in the config blocks all delegation on pi-subagent 26.x.
  source: pi-subagent 27 migration, New roleDefaults setting

- id: delivery/fails-with-state-of-3
  profile: delivery
  subject: combination
  level: MUST
  text: State that pi-subagentura 3.x wrote blocks every change of state under 4.
  source: pi-subagentura v1 removal, User-data behavior and rollback
