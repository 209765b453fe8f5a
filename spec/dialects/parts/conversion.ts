/** What `rolecall convert` and `check` know beyond the host descriptions. */

/** The name under which `--from` takes Claude Code's agent files, which no Pi host reads. */
export const claudeCode = "claude-code";

/** Pi's tool for each of Claude Code's, by lower-case name, where it is not that same name. */
export const claudeTools = new Map([
  ["glob", "find"],
  ["multiedit", "edit"],
]);

/** Claude Code's model aliases, with a model that every supported Pi lists and the nearest model class. */
export const modelAliases = new Map([
  ["haiku", { model: "anthropic/claude-haiku-4-5", modelClass: "fast" }],
  ["sonnet", { model: "anthropic/claude-sonnet-5-5", modelClass: "balanced" }],
  ["opus", { model: "anthropic/claude-opus-5-5", modelClass: "frontier" }],
]);

/** The provider of a model that is named without one, by the start of its id. */
export const providerByPrefix = { "claude-": "anthropic" };

export const parentModelWord = "inherit";

/**
 * Keys of different dialects that set the same thing. Each maps its own words to common ones;
 * an empty map takes the value as it is.
 */
export const equivalentKeys = {
  promptMode: { "system-prompt": {}, systemPromptMode: {}, prompt_mode: {} },
  thinking: { thinking: { off: "off", false: "off" }, effort: {} },
  skills: { skills: {}, skill: {} },
  extensions: { extensions: {} },
  turns: { max_turns: {}, maxTurns: {} },
  background: { async: {}, run_in_background: {}, background: {} },
  context: {
    "session-mode": { standalone: "fresh" },
    defaultContext: {},
    inherit_context: { true: "fork", false: "fresh" },
  },
  delegates: { spawning: {}, allowNestedSubagents: {} },
  exits: { "auto-exit": {} },
  colour: { color: {} },
  output: { output: {} },
} satisfies Record<string, Record<string, Record<string, string>>>;

export type Setting = keyof typeof equivalentKeys;

/** Pi's own list; the usual folders and the literal paths of every manifest; or five folders, without links. */
export type SkillSearch = "as-pi" | "manifests" | "fixed-folders";

export interface DialectHabits {
  /** What holds where a file does not say. */
  implied?: Partial<Record<Setting, string>>;
  /** A model is found by its whole id, or by any part of one. Absent where that is not known. */
  findsModels?: "by-id" | "by-part";
  findsSkills?: SkillSearch;
  /** The key and value by which a child gets its parent's prompt, and so Pi's list of skills. */
  parentsPromptBy?: [key: string, value: string];
  /** The skills without which a role does not start: any, or only these, which no child ever gets. */
  fatalSkills?: "any" | string[];
  /** A name outside Pi's rules for skills stops the launch. */
  needsPlainSkillNames?: boolean;
  /** A role is not found in another letter case. */
  needsExactRoleNames?: boolean;
  /** The key that names the roles to which a child may delegate. */
  rolesKey?: string;
  /** Keys that name skills, and keys whose relative paths start from the role file. */
  skillKeys?: string[];
  extensionPathKeys?: string[];
  /** A child in the foreground fails without a listed tool, and has none from the parent's extensions. */
  needsToolsInForeground?: boolean;
  /** A child with a skill that the host finds gets `read`, unless its list is empty. */
  skillsBringRead?: boolean;
  /** The key for a memory, which brings the tools to keep it. */
  memoryKey?: string;
  /** Flags that take away what these other keys ask for. Of the tool list, they take the selectors. */
  overrides?: Record<string, string[]>;
  /** Keys that the host parses and does not act on. */
  idleKeys?: string[];
  /** The tool list governs only Pi's own tools. These keys keep those of extensions out as well. */
  extensionToolsOffBy?: Record<string, string>;
  /** Keys that narrow the tools of extensions, each with a pattern of the values that do. */
  narrowsExtensionTools?: Record<string, string>;
}

const unattended = { delegates: "false", exits: "true" };

const piSubagents: DialectHabits = {
  implied: { ...unattended, promptMode: "replace" },
  narrowsExtensionTools: { extensions: "" },
  idleKeys: ["interactive"],
  findsModels: "by-id",
  findsSkills: "manifests",
  fatalSkills: ["pi-subagents"],
  needsExactRoleNames: true,
  rolesKey: "allowedAgents",
  skillKeys: ["skills", "skill"],
  extensionPathKeys: ["extensions", "subagentOnlyExtensions"],
  needsToolsInForeground: true,
  skillsBringRead: true,
};

/** By dialect. One that is absent has none. */
export const dialectHabits: Record<string, DialectHabits> = {
  [claudeCode]: { implied: { ...unattended, promptMode: "replace" } },
  "role-pi-subagents": piSubagents,
  "role-pi-subagents-older": piSubagents,
  "role-pi-example": { implied: { exits: "true", promptMode: "append" } },
  "role-henryqw-26": { implied: unattended },
  "role-henryqw-27": { implied: unattended },
  "role-henryqw-27-later": { findsSkills: "as-pi", fatalSkills: "any", skillKeys: ["skills"] },
  "role-pi-herdr-agents-3": {
    findsSkills: "as-pi",
    needsPlainSkillNames: true,
    skillKeys: ["skills", "skill"],
  },
  "role-tintinweb": {
    implied: { ...unattended, promptMode: "replace" },
    findsModels: "by-part",
    findsSkills: "fixed-folders",
    parentsPromptBy: ["prompt_mode", "append"],
    rolesKey: "allowed_subagents",
    skillKeys: ["skills"],
    memoryKey: "memory",
    overrides: {
      isolated: [
        "skills",
        "inherit_skills",
        "extensions",
        "inherit_extensions",
        "allowed_subagents",
        "tools",
      ],
    },
    extensionToolsOffBy: { extensions: "false" },
    narrowsExtensionTools: {
      extensions: "^(?!true$)",
      inherit_extensions: "^(?!true$)",
      exclude_extensions: "",
      isolated: "^true$",
    },
  },
};
