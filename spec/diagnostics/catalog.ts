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
} from "./explanation.ts";
import { pack } from "./packs.ts";

const roles = "roles --host pi-herdr-agents --agent-dir agent";

export const catalogCodes = {
  "duplicate-name": {
    severity: "error",
    summary: "Two files of one layer give the same name.",
    reason: "The host keeps one of them without a message, or makes the name unavailable.",
    command: piSubagents,
    bad: { ...clean, ".pi/agents/old/scout.md": cleanText },
    good: clean,
  },
  "packs-not-read": {
    severity: "info",
    summary: "Pi's settings install packages whose roles are not in this list.",
    reason:
      "Only running a package shows which roles it registers, and `roles` runs none. Name a pack with `--pack`, or use `rolecall compat`.",
    command: roles,
    bad: { ...clean, "agent/settings.json": '{ "packages": ["npm:pi-herdr-agents", "npm:some-roles"] }\n' },
    good: { ...clean, "agent/settings.json": '{ "packages": ["npm:pi-herdr-agents"] }\n' },
  },
  "name-mismatch": {
    severity: "info",
    summary: "The role's name is not its file's name.",
    reason:
      "The role is listed and launched under its `name`. In a pack for pi-herdr-agents the two must be equal, and a difference is an error.",
    command: herdr,
    bad: { ".pi/agents/finder.md": cleanText },
    good: clean,
  },
  "builtin-collision": {
    severity: "error",
    summary: "A pack role has the name of a built-in role.",
    reason:
      "This host keeps its own role and refuses the pack's. Rename the role, or require a release of the host that bundles none.",
    command: "check",
    bad: pack({ peerDependencies: { "pi-herdr-agents": "^2.0.0" } }),
    good: pack(),
  },
  "role-overridden": {
    severity: "info",
    summary: "A stronger layer replaces or removes this role.",
    reason:
      "Project roles replace user roles, which replace those of packs and the host. On some hosts a refused file removes the weaker role too.",
    command: roles,
    bad: { ...clean, "agent/agents/scout.md": cleanText },
    good: clean,
  },
  "role-hidden": {
    severity: "info",
    summary: "The role hides itself from listings, or the host's settings disable it.",
    reason: "The host does not offer it to the model, nor any weaker role of its name.",
    command: roles,
    bad: { [rolePath]: roleText(...named, "disable-model-invocation: true") },
    good: scoutWith(),
  },
} satisfies Record<string, Explanation>;
