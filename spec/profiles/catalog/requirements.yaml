- id: catalog/host-loads
  profile: catalog
  subject: host
  level: MUST
  area: roles
  text: Pi starts with the host installed, and the host registers its tools.
  source: pi-herdr-roles compatibility, Pi runtime

- id: catalog/valid-roles-listed
  profile: catalog
  subject: host
  level: MUST
  area: roles
  text: A valid role file in the host's folders can be launched under its name. Where the host lists its roles, it is shown with its description.
  source: pi-subagent 27 migration, Role errors are reported per file

- id: catalog/errors-isolated
  profile: catalog
  subject: host
  level: MUST
  area: roles
  section: files-that-cannot-be-read
  text: "Each role file loads on its own: a bad file never keeps a valid role from being launched or listed."
  source: pi-subagent 27 migration, Role errors are reported per file

- id: catalog/project-overrides-user
  profile: catalog
  subject: host
  level: MUST
  area: roles
  section: layers
  text: A project's role replaces the user's role of the same name. Nothing of the user's role is kept.
  source: pi-herdr-agents source, layers

- id: catalog/one-role-per-name
  profile: catalog
  subject: host
  level: MUST
  area: roles
  section: names
  text: A name stands for at most one role.
  source: pi-subagent 27 migration, Role errors are reported per file
  note: "@henryqw/pi-subagent makes a duplicated name unavailable, and pi-herdr-agents lets the later file win. Either keeps this requirement."

- id: catalog/tool-limit-kept
  profile: catalog
  subject: host
  level: MUST
  area: limits
  text: "A declared tool limit is never widened: the role gets no tool beyond those that its file names, or is refused."
  source: rolecall

- id: catalog/tool-list-read
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: A list of tools, in any ordinary spelling, gives the child exactly those tools, or the host refuses the role and names its file.
  source: rolecall, from users' bug reports

- id: catalog/empty-list-means-none
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: An empty list of tools means no tools, and a role without the key has no limit. A host that does not read them so refuses the role and names its file.
  source: rolecall, from users' bug reports

- id: catalog/misspelt-limit-named
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: Where a tool limit stands under a key that is not the host's own, the host honours it, or gives a diagnostic with that key and the right one.
  source: rolecall, from users' bug reports

- id: catalog/wildcard-defined
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: A wildcard such as `all` in place of tool names means no limit, or the host refuses the role and names its file.
  source: rolecall, from users' bug reports

- id: catalog/crlf
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: files-as-people-save-them
  text: A file with CRLF line ends reads as the same file with LF.
  source: rolecall, from users' bug reports

- id: catalog/bom
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: files-as-people-save-them
  text: A file that starts with a UTF-8 byte order mark reads as the same file without it.
  source: rolecall, from users' bug reports

- id: catalog/description-kept
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: files-as-people-save-them
  text: A description reaches the listing as its author wrote it, or a diagnostic names the file.
  source: rolecall, from users' bug reports

- id: catalog/dropped-files-named
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: files-that-cannot-be-read
  text: A file that is meant as a role either becomes the role that its author meant, or is named in a diagnostic. The host never skips it, or loses its keys, in silence.
  source: rolecall, from users' bug reports
  note: "@henryqw/pi-subagent promises this for its strict format. pi-herdr-agents skips some files in silence by design, so it is not a MUST for every host."

- id: catalog/duplicates-named
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: names
  text: Two files that give one name in one layer are reported with both paths.
  source: rolecall, from users' bug reports

- id: catalog/one-identity
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: names
  text: A role has one name, under which it is both listed and launched.
  source: rolecall, from users' bug reports

- id: catalog/every-location-read
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: Every folder that the host documents is read, whatever the others hold, and links are followed.
  source: rolecall, from users' bug reports

- id: catalog/changes-noticed
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: A role that is added, changed or deleted is listed accordingly, after at most the refresh that the host documents.
  source: rolecall

- id: catalog/launch-as-listed
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: listing-roles
  text: A child gets the prompt, model and tools of its role, and its answer reaches the parent. What a listing shows of a role agrees with what a launch of it does.
  source: rolecall, from users' bug reports

- id: catalog/launch-names-problems
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  section: the-launch-tool
  text: The host refuses a launch whose role or model it cannot give to a child, and names that role or model. Where a role lists a tool that does not exist, the host names the tool and the role. It names a missing skill too.
  source: rolecall, from users' bug reports
