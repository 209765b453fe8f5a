/** Words that people write in role files, whichever host they write for. */

export const thinkingLevels = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

export const piTools = ["read", "bash", "powershell", "edit", "write", "grep", "find", "ls"];

/** What Pi's built-in extensions add. The tools of MCP servers start with `mcpToolPrefix`. */
export const piExtensionTools = [
  "codemode",
  "tool_search",
  "list_mcp_resources",
  "list_mcp_resource_templates",
  "read_mcp_resource",
];
export const mcpToolPrefix = "mcp__";

/** Pi's nearest tool to those of other coding agents, by lower-case name. */
export const foreignTools = new Map([
  ["glob", "find"],
  ["multiedit", "edit"],
  ["shell", "bash"],
  ["search", "grep"],
  ["list", "ls"],
]);

export const everyToolWords = ["*", "all"];
export const noToolWords = ["none"];

/** Keys that evidently list the only tools allowed, in lower case and without `-` or `_`. */
export const allowListKeys = ["tools", "tool", "allowedtools", "allowtools", "enabledtools", "toolsallowed"];

/** The same for keys that evidently take tools away. */
export const denyListKeys = [
  "denytools",
  "deniedtools",
  "disallowedtools",
  "disallowtools",
  "disabledtools",
  "excludetools",
  "excludedtools",
  "blockedtools",
];

const inAnySpelling = (word: string): string =>
  [...word]
    .map((letter) => `[${letter}${letter.toUpperCase()}][-_ ]*`)
    .join("")
    .replace(/\[sS\]\[-_ \]\*$/, "($&)?");

/** Matches the keys of both lists in any case, with any separators, and with `tool` for `tools`. */
export const limitKeyPattern = (): string =>
  `^[-_ ]*(${[...allowListKeys, ...denyListKeys].map(inAnySpelling).join("|")})$`;

/** The default tools that can change something. */
export const writingTools = ["bash", "edit", "write"];

/** What a session has unless the setting `defaultTools` changes it. */
export const piDefaultTools = ["read", ...writingTools];

/** Keys of other programs that forbid writing when true, and that map tools to `deny`. */
export const readOnlyKeys = ["readonly"];
export const permissionKeys = ["permission", "permissions"];

/** Keys of other programs that guard the writing tools, or may guard any, each with the values that do. */
export const writingGuards = new Map([
  ["permissionmode", /plan|dontask/i],
  ["sandboxmode", /read[-_ ]?only/i],
]);
export const toolGuards = new Map([
  ["hooks", /pre_?tool_?use|before_?tool|permission_?request/i],
  ["toolbudget", /(?:)/],
  ["runner", /external/],
  ...permissionKeys.map((key): [string, RegExp] => [key, /\b(deny|ask|false|read[-_ ]?only)\b/i]),
]);

/** Other agents' names for tools that write, beyond `foreignTools`. They count in a denial, and never in a grant. */
export const foreignWritingTools = new Map([
  ["bash", /^(run_?(shell|terminal)_?c\w*|execute(_command)?|terminal|powershell|run_?commands?)$/],
  ["edit", /^(apply_?patch|patch|replace|str_replace\w*|edit_?files?)$/],
  ["write", /^(apply_?patch|(write|create)_?(to_)?file|create)$/],
]);

/** Keys by which programs turn a role off, with the values that do. */
export const offValues = new Map([
  ["enabled", /^(false|no|off)$/i],
  ["disabled", /^(true|yes|on)$/i],
]);

/** Keys that show a block to be a role's frontmatter. */
export const coreKeys = ["name", "description", "tools", "model", "thinking"];

/** Keys of other programs that only look like a misspelling. */
export const foreignKeys = ["mode", "type", "role", "tags"];
