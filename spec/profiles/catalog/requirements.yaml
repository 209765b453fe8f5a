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
  text: "Each role file loads on its own: a bad file never keeps a valid role from being launched or listed."
  source: pi-subagent 27 migration, Role errors are reported per file

- id: catalog/project-overrides-user
  profile: catalog
  subject: host
  level: MUST
  area: roles
  text: A project role replaces a user role of the same name, whole.
  source: pi-herdr-agents source, layers

- id: catalog/one-role-per-name
  profile: catalog
  subject: host
  level: MUST
  area: roles
  text: A name stands for at most one role.
  source: pi-subagent 27 migration, Role errors are reported per file
  note: The document makes a duplicated name unavailable, and pi-herdr-agents lets the later file win. Either keeps this requirement.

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
  text: A list of tools, in any ordinary spelling, gives exactly those tools or a refusal that names the file.
  source: rolecall, from users' bug reports

- id: catalog/empty-list-means-none
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: An empty list of tools means no tools, and an absent key means no limit; or the file is refused by name.
  source: rolecall, from users' bug reports

- id: catalog/misspelt-limit-named
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: A tool limit under a key that the host does not read is honoured, or reported with that key and the right one.
  source: rolecall, from users' bug reports

- id: catalog/wildcard-defined
  profile: catalog
  subject: host
  level: SHOULD
  area: limits
  text: A wildcard in place of tool names means no limit, or the file is refused by name.
  source: rolecall, from users' bug reports

- id: catalog/crlf
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: A file with CRLF line ends reads as the same file with LF.
  source: rolecall, from users' bug reports

- id: catalog/bom
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: A file that starts with a UTF-8 byte order mark reads as the same file without it.
  source: rolecall, from users' bug reports

- id: catalog/description-kept
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: A description reaches the listing as its author wrote it, or a diagnostic names the file.
  source: rolecall, from users' bug reports

- id: catalog/dropped-files-named
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: A file that is meant as a role is either listed as it was meant or named in a diagnostic, never dropped or emptied in silence.
  source: rolecall, from users' bug reports
  note: The pi-subagent migration states this for that host's strict format. pi-herdr-agents skips some files in silence by design, so it is no MUST for every host.

- id: catalog/duplicates-named
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: Two files that give one name in one layer are reported with both paths.
  source: rolecall, from users' bug reports

- id: catalog/one-identity
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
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
  text: A launched role's child gets that role's prompt, model and tools, and its answer reaches the parent. A listing says what a launch does.
  source: rolecall, from users' bug reports

- id: catalog/launch-names-problems
  profile: catalog
  subject: host
  level: SHOULD
  area: roles
  text: A request whose role or model a child cannot be given is refused, naming it. A tool that does not exist is named, with its role.
  source: rolecall, from users' bug reports
