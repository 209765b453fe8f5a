import { clean, type Explanation, piSubagents, scoutWith, tintinweb } from "./explanation.ts";

const overriding = (name: string): string =>
  `{ "subagents": { "agentOverrides": { "${name}": { "thinking": "low" } } } }\n`;

export const referenceCodes = {
  "unknown-model": {
    severity: "warning",
    summary: "Neither Pi nor the set-up lists a model of this name.",
    reason:
      "pi-subagents refuses the launch, and @tintinweb/pi-subagents uses the parent's model. An extension can add models, so only `rolecall test roles` is certain.",
    command: piSubagents,
    bad: scoutWith("model: speedy"),
    good: scoutWith("model: inherit"),
  },
  "unknown-skill": {
    severity: "warning",
    summary: "The host finds no skill of this name in the set-up or the pack.",
    reason:
      "The child runs without it, or on some hosts does not start. Each host is held to the places where it looks. Nothing is reported while a package in Pi's settings is not installed.",
    command: piSubagents,
    bad: scoutWith("skills: knots"),
    good: { ...scoutWith("skills: knots"), ".pi/skills/knots/SKILL.md": "Tie a bowline.\n" },
  },
  "unknown-extension": {
    severity: "warning",
    summary: "An extension's path leads nowhere.",
    reason:
      "The child runs without it. On pi-subagents, a path with `./` or `../` starts from the role file's folder.",
    command: piSubagents,
    bad: scoutWith("subagentOnlyExtensions: ./guard.ts"),
    good: {
      ...scoutWith("subagentOnlyExtensions: ../guard.ts"),
      ".pi/guard.ts": "export default () => {};\n",
    },
  },
  "key-overridden": {
    severity: "warning",
    summary: "A flag of the role takes away what another of its keys asks for.",
    reason:
      "On @tintinweb/pi-subagents, a child with `isolated: true` gets no skill, no extension and no role to delegate to, whichever the file names. To keep out extensions alone, write `extensions: false`.",
    command: tintinweb,
    bad: scoutWith("isolated: true", "skills: true"),
    good: scoutWith("extensions: false", "skills: true"),
  },
  "not-checked": {
    severity: "info",
    summary: "Something was left out of the check.",
    reason:
      "A package in Pi's settings is not installed, a model may come from an extension, no Pi with a list of models was found, or the user's own roles lie outside the project. Each is said once in a run.",
    command: piSubagents,
    bad: { ...scoutWith("tools: read, tide_table"), ".pi/settings.json": '{ "packages": ["npm:tides"] }\n' },
    good: clean,
  },
  "unknown-role": {
    severity: "warning",
    summary: "Pi's settings override a role that does not exist, or a pack names one.",
    reason:
      "The host ignores the override. A name that is close to no role's may be for another project, and is only a note. A pack that names a role which it does not ship works only for users who have one.",
    command: piSubagents,
    bad: { ...clean, ".pi/settings.json": overriding("reveiwer") },
    good: { ...clean, ".pi/settings.json": overriding("reviewer") },
  },
} satisfies Record<string, Explanation>;
