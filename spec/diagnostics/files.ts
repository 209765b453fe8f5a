import { roleLimits } from "../check-constants.ts";
import {
  clean,
  cleanText,
  type Explanation,
  herdr,
  named,
  piSubagents,
  rolePath,
  roleText,
  scoutWith,
  tintinweb,
} from "./explanation.ts";

export const fileCodes = {
  "file-unreadable": {
    severity: "error",
    summary: "The path is not a file that can be read.",
    reason:
      "A dangling link, a link loop, a folder named like a role or a file without read permission gives no role. Some hosts then list no roles at all.",
    command: herdr,
    bad: { [rolePath]: { linkTo: "moved.md" } },
    good: clean,
  },
  "file-encoding": {
    severity: "error",
    summary: "The file is UTF-16, binary, or not valid UTF-8.",
    reason:
      "Every host reads role files as UTF-8. It finds no frontmatter in UTF-16, and replaces each invalid byte with a placeholder.",
    fixable: true,
    command: herdr,
    bad: { [rolePath]: { text: `\ufeff${cleanText}`, encoding: "utf16le" } },
    good: clean,
  },
  "file-empty": {
    severity: "error",
    summary: "The file is empty.",
    reason: "A host skips an empty file, or loads it as a role with no prompt and every tool.",
    command: tintinweb,
    bad: { [rolePath]: "" },
    good: clean,
  },
  "limit-exceeded": {
    severity: "error",
    summary: "The file is too large or too deeply nested to check.",
    reason: `rolecall refuses a file over ${roleLimits.fileBytes / 2 ** 20} MiB, frontmatter over ${roleLimits.frontmatterLength / 1024} KiB or ${roleLimits.keys} keys, YAML nested past ${roleLimits.nesting} levels, and aliases that expand without bound.`,
    command: tintinweb,
    bad: scoutWith(`skills: ${"[".repeat(roleLimits.nesting)}${"]".repeat(roleLimits.nesting)}`),
    good: scoutWith("skills: [search]"),
  },
  "file-not-searched": {
    severity: "error",
    summary: "The host never opens this file.",
    reason:
      "Hosts read only names that end in lower-case `.md`, and most do not look into subfolders. They say nothing about the rest.",
    command: herdr,
    bad: { ".pi/agents/team/scout.md": cleanText },
    good: clean,
  },
  "fix-not-written": {
    severity: "error",
    summary: "A repair could not be saved.",
    reason:
      "`--fix` replaces a file in one step or not at all. It leaves alone a file that is read-only, or that changed while it was being checked.",
    command: `${piSubagents} --fix`,
    bad: { [rolePath]: { text: roleText(...named, "tools: [read]"), readOnly: true } },
    good: scoutWith("tools: [read]"),
  },
} satisfies Record<string, Explanation>;
