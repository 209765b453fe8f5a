/** What each diagnostic of `compat` means. A known combination that is found in a file uses its own id as the code. */
export const compatCodes = {
  "settings-unreadable": "Pi cannot read a settings file, and starts as if it were empty.",
  "project-untrusted": "The project lists packages, but Pi loads them only once the project is trusted.",
  "package-missing": "A package is not on disk, or its package.json cannot be read.",
  "package-skipped": "Pi finds nothing to load in a package, and says nothing.",
  "package-fails": "A package throws, exits, hangs or floods its output while Pi starts.",
  "package-unchecked": "A package needs one of your files that the scratch copy lacks, so it was left out.",
  "tool-shadowed": "Two packages register one tool, one of them after loading, and Pi hides one.",
  "tool-conflict": "Two packages register one tool or flag, which stops Pi from starting.",
  "command-renamed": "Two packages register one command. Pi numbers them, and the bare name no longer works.",
  "skill-shadowed": "Two packages ship one skill, and Pi hides all but the first.",
  "prompt-shadowed": "A prompt template is hidden by another package's template or command.",
  "role-rejected": "The host refuses a role. The message is the host's own.",
  "role-disabled": "Two packs supply one role name, so the host offers neither.",
  "role-shadowed":
    "Two packs, or a pack and the host, supply one role name, and the host uses one in silence.",
  "host-diagnostic": "Any other complaint of the host, in its own words.",
  "listing-fails": "The host cannot list its roles at all.",
  "pack-registers-late":
    "A pack registers its roles after the request has returned, and hosts drop them in silence.",
  "pack-without-host": "A role pack is installed, and no host that takes roles in its way.",
  "child-cannot-resolve": "A child Pi does not load a pack that its parent has.",
  "host-unsupported": "A package's peer range excludes the installed host.",
  "pi-unsupported": "A package's peer range excludes the installed Pi.",
  "pi-untested":
    "Pi is newer than those with which this rolecall was tested, or runs on Bun, where less is guarded.",
  "peer-untested":
    "A role pack allows the installed host or Pi, but is not known to have been tested with it.",
  "extension-error": "A package threw in one of its handlers.",
  "pi-notice": "Something that Pi or a package printed or showed while it started.",
} as const;

export type CompatCode = keyof typeof compatCodes;
