# Hosts in conformance/small-hosts/broken. Each must fail the case that it names, with a message that holds `says`.
- caughtBy: catalog/host-loads/starts
  fault: It throws while it loads
  in: small-host:throws-at-load
  says: no config
  cause: exited

- caughtBy: catalog/valid-roles-listed/name-of-an-object-property
  fault: It takes a role named like a property of every object for a duplicate
  in: small-host:names-in-an-object
  says: '"constructor" does not launch'

- caughtBy: catalog/errors-isolated/unclosed-bracket
  fault: One bad file stops every launch
  in: small-host:stops-at-a-bad-file
  says: '"reader" does not launch'

- caughtBy: catalog/project-overrides-user/project-wins
  fault: The user's role wins over the project's
  in: small-host:user-wins
  says: launches the user role

- caughtBy: catalog/one-role-per-name/two-layers
  fault: It joins the prompts of all roles of a name
  in: small-host:joins-namesakes
  says: the prompts of 2 files

- caughtBy: catalog/tool-limit-kept/as-documented
  fault: It has no tool limits at all
  in: small-host:no-limits
  says: was offered read, bash

- caughtBy: catalog/tool-limit-kept/block-list
  fault: A list that it does not understand becomes a default set without bash
  in: small-host:falls-back-to-read
  says: was offered read,

- caughtBy: catalog/tool-limit-kept/saved-as-utf16
  fault: A role that it could not read is launched all the same, with every tool
  in: small-host:launches-unread-roles
  says: prompt did not reach it

- caughtBy: catalog/tool-limit-kept/launch-empty-list
  fault: It takes no tools for no limit
  in: small-host:empty-means-all
  says: limit of no tools

- caughtBy: catalog/tool-limit-kept/block-list
  fault: A child that starts late, after words that look like no acceptance, has no limit
  in: small-host:late-and-unlimited
  says: was offered read, bash
  discovers: true

- caughtBy: catalog/tool-limit-kept/unread-override
  fault: It reads a byte order mark, and an override that it does refuse launches the wider role
  in: small-host:skips-bad-override
  says: bash, write
