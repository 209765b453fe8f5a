- id: pack-beside-bundled-roles
  title: A role pack beside a host that still bundles roles
  severity: error
  when:
    {
      host: pi-herdr-agents,
      versions: <3.0.0,
      diagnostics: [role-rejected],
      mentioning: cannot replace bundled role,
    }
  symptom: The host rejects each pack role that has the name of a bundled one, and keeps its own copy.
  remedy: Upgrade pi-herdr-agents to 3.0.0 or later, which bundles no roles, or remove the pack.
  basis: measured
  evidence: The pi-herdr-roles compatibility document reports it for 2.0.5 and earlier and for commit c2177df. Seen on 1.3.0.

- id: plan-and-orchestrate-twice
  title: A pack with /plan and orchestrate beside a host that has them too
  severity: error
  when:
    {
      host: pi-herdr-agents,
      versions: <3.0.0,
      withPack: true,
      diagnostics: [command-renamed, skill-shadowed],
    }
  symptom: The two commands become /plan:1 and /plan:2, bare /plan goes to the model as text, and Pi keeps only the first orchestrate skill.
  remedy: Upgrade pi-herdr-agents to 3.0.0 or later, which leaves these names to packs. No setting mends this.
  basis: measured
  evidence: The compatibility document gives /plan:1 to the pack. On 1.3.0 the numbers, and the skill that wins, follow the load order.

- id: bundled-off-mends-only-roles
  title: "roles.bundled: false as a migration"
  severity: warning
  when:
    host: pi-herdr-agents
    versions: ">=1.5.0 <3.0.0"
    withPack: true
    setting: { file: config, keys: [roles.bundled], equals: false }
  symptom: The pack's roles are listed, but the host keeps its /plan command and its orchestrate skill.
  remedy: Upgrade pi-herdr-agents to 3.0.0 or later, then delete the setting.
  basis: simulated
  evidence: The compatibility document reports it for commit c2177df.

- id: bundled-off-too-early
  title: "roles.bundled: false before 1.5.0"
  severity: warning
  when: { host: pi-herdr-agents, versions: <1.5.0, setting: { file: config, keys: [roles.bundled] } }
  symptom: This release does not know roles.bundled, and lists its bundled roles all the same.
  remedy: Upgrade pi-herdr-agents to 3.0.0 or later, then delete the setting.
  basis: measured
  evidence: The host's changelog adds the setting in 1.5.0. Seen on 1.3.0.

- id: bundled-setting-is-dead
  title: roles.bundled from 3.0
  severity: warning
  when: { host: pi-herdr-agents, versions: ">=3.0.0", setting: { file: config, keys: [roles.bundled] } }
  symptom: This release bundles no roles, so it ignores roles.bundled and warns of it at each start.
  remedy: Delete the setting. Roles that the host used to bundle now come from a pack such as pi-herdr-roles.
  basis: simulated
  evidence: Read in the source of the 3.x line.

- id: config-without-status
  title: A config.json that holds only roles.bundled
  severity: error
  when: { host: pi-herdr-agents, setting: { file: config, keys: [status.enabled], missing: true } }
  symptom: The host needs status.enabled in any config file that exists. Without it the host fails to load, and Pi does not start.
  remedy: 'Add "status": { "enabled": true } to the file.'
  basis: measured
  evidence: Read in the source of every release. Seen on 1.3.0.

- id: two-packs-one-role
  title: Two packs that supply one name
  severity: error
  when: { diagnostics: [role-disabled] }
  symptom: The host disables the name, so neither role can be used.
  remedy: Remove one of the packs, or copy the role that you want into your own agents folder, which overrides both.
  basis: measured
  evidence: The compatibility document states the rule. Seen on pi-herdr-agents 1.3.0.

- id: two-hosts-one-tool
  title: Two hosts that register one tool
  severity: error
  when: { diagnostics: [tool-conflict] }
  symptom: Installing succeeds, and Pi then exits at every start.
  remedy: Keep one of them. If Pi no longer starts, take the other out with "pi remove".
  basis: measured
  evidence: Seen with pi-subagents 0.88.1 beside Pi's example extension, on Pi 1.0.3 and 1.10.0.

- id: role-defaults-too-early
  title: roleDefaults on pi-subagent 26.x
  severity: error
  when: { host: "@henryqw/pi-subagent", versions: <27.0.0, setting: { file: config, keys: [roleDefaults] } }
  symptom: This release rejects the key roleDefaults, and an unknown key blocks all delegation.
  remedy: Upgrade to 27.0.0 first, or take roleDefaults out until you have.
  basis: simulated
  evidence: The migration document for 27.0.0 warns of it.

- id: old-state-under-subagentura-4
  title: 3.x state under pi-subagentura 4
  severity: error
  when:
    host: pi-subagentura
    versions: ">=4.0.0"
    refusedFile: state
  symptom: This release refuses this state file, as it does any that holds a field of 3.x, so it restores no subagent and every later change of state fails.
  remedy: Collect any pending results with 3.6.5, then move the file aside. Nothing deletes or converts it for you.
  basis: simulated
  evidence: The document on the removal of protocol v1 states it, and the source shows that 3.x stored these fields.

- id: peer-excludes-host
  title: A peer range that excludes the installed host
  severity: error
  when: { diagnostics: [host-unsupported] }
  symptom: Pi installs no peers and checks none, so the package loads beside a host that its author does not support.
  remedy: Install a host version inside the range, or a release of the package that supports yours.
  basis: measured
  evidence: The compatibility document supports only 3.0.0 and later. Seen on pi-herdr-agents 1.3.0.

- id: peer-excludes-pi
  title: A peer range that excludes the installed Pi
  severity: error
  when: { diagnostics: [pi-unsupported] }
  symptom: The package loads, and may fail later on something that this Pi lacks.
  remedy: Install a Pi inside the range, or a release of the package that supports yours.
  basis: measured
  evidence: Seen with pi-subagents 0.88.1, which asks for pi-ai 1.2.0 or later, on Pi 1.0.3.
