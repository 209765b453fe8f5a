import { settingsFileName } from "../check-constants.ts";
import {
  clean,
  type Explanation,
  herdr,
  oldHerdr,
  piSubagents,
  scoutWith,
  tintinweb,
} from "./explanation.ts";

const patcher = {
  ".pi/extensions/patch.ts": 'export default (pi) => pi.registerTool({ name: "patch_file" });\n',
};

export const toolCodes = {
  "tools-limit-ignored": {
    severity: "error",
    summary: "The child gets tools that the role withholds.",
    reason:
      "The host does not see the limit: it is in a form that the host cannot read, under another host's key, or empty where empty means no limit. A `*` pattern that adds a writing tool to named ones is a warning, and so are a hook that the host never runs and the denial of a tool that only an extension could add.",
    fixable: true,
    command: oldHerdr,
    bad: scoutWith("tools:", "  - read", "  - grep"),
    good: clean,
  },
  "extension-tools-unlisted": {
    severity: "warning",
    summary: "The child also gets the tools of extensions, which its list does not name.",
    reason:
      "On @tintinweb/pi-subagents, `tools` limits only Pi's own tools. `check` reads the names from the extensions' text, and `rolecall test roles` sees them all. A pack's roles meet whatever extensions their users have.",
    command: tintinweb,
    bad: { ...clean, ...patcher },
    good: { ...scoutWith("tools: read, grep", "extensions: false"), ...patcher },
  },
  "tools-implied": {
    severity: "info",
    summary: "Another key of the role brings tools that its list does not name.",
    reason:
      "On @tintinweb/pi-subagents, `memory` adds `read`, and both `edit` and `write` where the role has one of them.",
    command: tintinweb,
    bad: scoutWith("tools: read, edit", "memory: project"),
    good: scoutWith("tools: read, edit", "memory: project", "disallowed_tools: write"),
  },
  "list-misread": {
    severity: "error",
    summary: "The host splits a list into other names than those meant.",
    reason:
      "Brackets, quotes and comments become part of the names, so the child lacks the tools or skills that it was meant to have.",
    fixable: true,
    command: piSubagents,
    bad: scoutWith("tools: [read, grep]"),
    good: clean,
  },
  "tool-name-case": {
    severity: "error",
    summary: "A tool's name is in the wrong letter case.",
    reason:
      "Pi's tools have lower-case names. `Read` matches none, so the child goes without it. It is a warning where the child loses nothing by that.",
    fixable: true,
    command: piSubagents,
    bad: scoutWith("tools: Read, Grep"),
    good: clean,
  },
  "tool-keyword": {
    severity: "error",
    summary: "The host takes `all`, `*` or `none` for a tool's name.",
    reason:
      "The child then has no tools, or does not start. For `none` it is only a warning where the child starts, since that is what was meant. For every tool, leave the key out.",
    command: herdr,
    bad: scoutWith("tools: all"),
    good: scoutWith(),
  },
  "unknown-tool": {
    severity: "warning",
    summary: "Neither Pi nor the host has a tool of this name.",
    reason: `Unless an extension adds it, the name is dropped without a message, or the run fails. Where Pi loads extensions, a name that is close to no known one is only a note. List your extensions' tools under \`tools\` in ${settingsFileName}.`,
    command: herdr,
    bad: scoutWith("tools: read, gerp"),
    good: clean,
  },
} satisfies Record<string, Explanation>;
