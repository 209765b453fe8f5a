- id: rolecall-check
  name: rolecall check
  description: Check Pi role files and role packs as their hosts will read them.
  entry: rolecall check
  language: node
  # The whole package or project is checked, because a duplicate name involves a file that did not change.
  pass_filenames: false
  files: (\.md|package\.json|rolecall\.config\.json)$
