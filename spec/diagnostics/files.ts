import { roleLimits, settingsFileName } from "../check-constants.ts";
import { yamlLimits } from "../profiles/catalog/yaml-limits.ts";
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

const herdrConfig = '{ "status": { "enabled": true } }\n';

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
      "Every host reads its files as UTF-8. It finds no frontmatter or JSON in UTF-16. It replaces each invalid byte with a placeholder, or refuses the file.",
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
    reason: `rolecall refuses a file over ${roleLimits.fileBytes / 2 ** 20} MiB, frontmatter over ${roleLimits.frontmatterLength / 1024} KiB or ${roleLimits.keys} keys, and YAML with more than ${yamlLimits.nesting} levels, ${yamlLimits.items} items or ${yamlLimits.aliases} aliases.`,
    command: tintinweb,
    bad: scoutWith(`skills: ${"[".repeat(roleLimits.nesting)}${"]".repeat(roleLimits.nesting)}`),
    good: scoutWith("tools: [read]"),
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
  "path-spelling": {
    severity: "warning",
    summary: "A config's path differs in letter case from the one that the host opens.",
    reason:
      "The usual disks of macOS and Windows take both for one file. On Linux the host finds none, and uses its defaults without a message.",
    command: "check herdr-agents",
    bad: { "herdr-agents/Config.json": herdrConfig },
    good: { "herdr-agents/config.json": herdrConfig },
  },
  "file-unknown": {
    severity: "error",
    summary: "A JSON, YAML or TOML file is of no kind that rolecall knows.",
    reason:
      "A config, request, state file or log is known by its name, place or keys. For any other, `--kind` says what it is.",
    command: "check saved.json",
    bad: { "saved.json": '{ "turns": 3 }\n' },
    good: { "saved.json": '{ "maxTurns": 3 }\n' },
  },
  "settings-invalid": {
    severity: "error",
    summary: `A ${settingsFileName} cannot be read, or breaks its schema.`,
    reason:
      "The language server then checks files without it, and shows this on each. A command that would use the file stops with exit code 2.",
    command: `check team/${settingsFileName}`,
    bad: { [`team/${settingsFileName}`]: '{ "host": "pi-subagents" }\n' },
    good: { [`team/${settingsFileName}`]: '{ "hosts": ["pi-subagents"] }\n' },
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
