version: 1
document: pi-herdr-roles compatibility
file: pi-herdr-roles-compatibility.md
statements:
  - lines: "3"
    says: The pack's version and status.
    leftOut: A fact about one release.
  - lines: "7-8"
    says: The baseline host ships no roles.
    requirements: [role-packs/bundles-no-roles]
  - lines: "8-9"
    says: It has neither `/plan` nor an `orchestrate` skill.
    requirements: [role-packs/leaves-pack-names-free]
  - lines: "9-11"
    says: The pack's peer range starts at that host, and is no wildcard.
    requirements: [role-packs/pack-declares-host-peer]
  - lines: "13-16"
    says: The revisions on which the pack was tested.
    leftOut: A record of past runs. Each report names the versions of its own.
  - lines: "18-19"
    says: Later hosts are allowed, which is not the same as tested.
    requirements: [role-packs/fails-outside-peer-range]
  - lines: "19-23"
    says: How to test against a checkout of the host.
    leftOut: An instruction for that repository. `test pack` reads the same variable.
  - lines: "25-26"
    says: Hosts up to 2.0.5 bundle the roles, and are unsupported.
    requirements: [role-packs/pack-declares-host-peer, role-packs/fails-beside-bundling-host]
  - lines: "30-31"
    says: The pack runs on Pi 1.0.3.
    requirements: [role-packs/pack-loads, catalog/host-loads]
  - lines: "31-32"
    says: Pi is a peer, and versions outside the range are untested.
    requirements: [role-packs/pack-declares-pi-peer, role-packs/fails-outside-peer-range]
  - lines: "36-37"
    says: The pack answers on the discovery channel.
    requirements:
      [role-packs/pack-answers-discovery, role-packs/discovery-request, role-packs/installed-packs-found]
  - lines: "36"
    says: It answers synchronously.
    requirements: [role-packs/pack-registers-synchronously, role-packs/synchronous-only]
  - lines: "37-38"
    says: It registers its folder for API version 1 alone.
    requirements: [role-packs/pack-checks-api-version, role-packs/registered-folder]
  - lines: "38-41"
    says: It unsubscribes at shutdown, though Pi would drop the listener too.
    requirements: [role-packs/pack-unsubscribes]
  - lines: "38-39"
    says: It imports nothing from the host.
    requirements: [role-packs/pack-imports-no-host]
  - lines: "41-42"
    says: User and project roles come before a pack's.
    requirements: [role-packs/overrides]
  - lines: "42-43"
    says: A name from two packs is disabled.
    requirements: [role-packs/duplicates-disabled, role-packs/fails-with-shared-role-name]
  - lines: "47-52"
    says: A bundling host refuses the pack's six roles, and keeps its own.
    requirements: [role-packs/fails-beside-bundling-host]
  - lines: "53"
    says: With its bundled roles off, that host lists them under the pack's name.
    requirements:
      [role-packs/fails-beside-bundling-host, role-packs/pack-roles-listed, role-packs/pack-identity]
  - lines: "54"
    says: Both `/plan` commands get numbers, and one `orchestrate` skill is lost.
    requirements: [role-packs/fails-beside-bundling-host, role-packs/pack-takes-no-host-names]
  - lines: "56-57"
    says: Switching the bundled roles off does not make the pair work.
    requirements: [role-packs/fails-beside-bundling-host]
  - lines: "57-58"
    says: The pack leaves the host's complaints as they are.
    leftOut: The protocol gives a pack no way to change them. The combination case sees that they appear.
  - lines: "62-63"
    says: A child loads the packages of its own settings.
    requirements: [role-packs/children-load-packages]
  - lines: "63-65"
    says: The pack must be where children find it, and `pi -e` does not show that.
    requirements: [role-packs/pack-in-child-scope]
  - lines: "65-67"
    says: The pack's own tests start no children.
    leftOut: A fact about that repository's tests.
