// The Role catalog, config.json, and the routes that another package of the same author keeps.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { getAgentDir, parseFrontmatter } from "@earendil-works/pi-coding-agent";

export const modelClasses = ["fast", "balanced", "frontier", "fav"];
const roleKeys = ["name", "description", "modelClass", "tools", "extensions", "skills", "mcps"];
const defaultKeys = ["extensions", "tools", "skills"];
const builtinExtensions = ["builtin:codemode", "builtin:tool-search", "builtin:llama.cpp"];
const builtinTools = {
  implementer: ["read", "bash", "edit", "write", "grep", "find", "ls"],
  reviewer: ["read", "grep", "find", "ls", "git_read"],
  scout: ["read", "grep", "find", "ls"],
};

const folder = () => join(getAgentDir(), "config", "pi-subagent");
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isText = (value) => typeof value === "string" && value.trim() !== "" && !value.includes("\0");

export function demand(condition, message) {
  if (!condition) throw new Error(message);
}

function line(key, value) {
  demand(
    typeof value !== "string" || !/\p{Cc}/u.test(value),
    `${key} must not contain C0/C1 control characters.`,
  );
  demand(isText(value), `${key} must be non-empty text.`);
  return value.trim();
}

function list(key, value) {
  demand(value !== undefined, `${key} is required.`);
  demand(Array.isArray(value) && value.every(isText), `${key} must be an array of strings.`);
  const items = value.map((item) => item.trim());
  for (const source of key === "extensions" ? items : []) {
    demand(
      source !== "builtin:mcp",
      "must select MCP servers with mcps instead of loading builtin:mcp directly.",
    );
    if (source.startsWith("builtin:"))
      demand(
        builtinExtensions.includes(source),
        `unknown built-in extension ${source}; use ${builtinExtensions.join(", ")}.`,
      );
    else
      demand(
        /^(\/|~[/\\]|file:\/\/|(npm|git|github|https?|ssh):)/.test(source),
        "extensions entries must be absolute paths, package sources, or builtin:<name>.",
      );
  }
  return items;
}

function toRole({ frontmatter: keys, body }) {
  demand(
    keys.isolation === undefined,
    'Role isolation is retired; select mode "isolated" on delegate_task instead.',
  );
  for (const key of Object.keys(keys))
    demand(roleKeys.includes(key), `unknown Role frontmatter key "${key}"; expected ${roleKeys.join(", ")}.`);
  const { modelClass } = keys;
  demand(
    [undefined, ...modelClasses].includes(modelClass),
    `modelClass must be one of ${modelClasses.join(", ")}.`,
  );
  const role = {
    name: line("name", keys.name),
    description: line("description", keys.description),
    modelClass,
    tools: list("tools", keys.tools),
    extensions: list("extensions", keys.extensions),
    skills: list("skills", keys.skills),
    mcps: list("mcps", keys.mcps ?? []),
    prompt: body.trim(),
  };
  demand(new Set(role.mcps).size === role.mcps.length, "mcps contains duplicate MCP server names.");
  demand(isText(body), "system prompt must be non-empty text.");
  return role;
}

function readRole(file) {
  let name = basename(file, ".md");
  try {
    const parsed = parseFrontmatter(readFileSync(file, "utf8"));
    if (isText(parsed.frontmatter.name)) name = parsed.frontmatter.name.trim();
    return { file, name, role: toRole(parsed) };
  } catch (error) {
    return { file, name, error: `${file}: ${error.message}` };
  }
}

function fromConfig(read) {
  const path = join(folder(), "config.json");
  try {
    const config = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
    demand(isObject(config), "must be a JSON object");
    return read(config);
  } catch (error) {
    throw new Error(`${path}: ${error.message}; delegation is blocked until this file is corrected.`);
  }
}

function defaultsOf({ roleDefaults = {} }) {
  demand(isObject(roleDefaults), "roleDefaults must be a JSON object.");
  try {
    for (const key of Object.keys(roleDefaults))
      demand(defaultKeys.includes(key), `unknown key "${key}"; expected ${defaultKeys.join(", ")}.`);
    return defaultKeys.map((key) => [key, key in roleDefaults ? list(key, roleDefaults[key]) : []]);
  } catch (error) {
    throw new Error(`roleDefaults: ${error.message}`);
  }
}

/** Of the config it reads only `roleDefaults`, so a bad limit blocks delegation and leaves the listing. */
export function loadCatalog() {
  const defaults = fromConfig(defaultsOf);
  const files = (existsSync(folder()) ? readdirSync(folder(), { withFileTypes: true }) : [])
    .filter((entry) => entry.name.endsWith(".md") && !entry.isDirectory())
    .map(({ name }) => name)
    .sort((left, right) => left.localeCompare(right))
    .map((name) => readRole(join(folder(), name)));
  const roles = new Map(
    Object.entries(builtinTools).map(([name, tools]) => [
      name,
      {
        name,
        tools,
        extensions: [],
        skills: [],
        mcps: [],
        prompt: `Work as the ${name}.`,
        source: "built-in",
      },
    ]),
  );
  const errors = files.filter(({ error }) => error);
  for (const { file, name, role } of files.filter((each) => each.role)) {
    const namesakes = files.filter((each) => each.role && each.name === name).map((each) => each.file);
    if (namesakes.length > 1)
      errors.push({ name, error: `${file}: Duplicate Subagent role: ${name} (${namesakes.join(", ")}).` });
    roles.set(name, { ...role, source: Object.hasOwn(builtinTools, name) ? "user override" : "user" });
  }
  for (const { name } of errors) roles.delete(name);
  for (const role of roles.values())
    for (const [key, first] of defaults) role[key] = [...new Set([...first, ...role[key]])];
  return { roles, errors };
}

export function findRole(name) {
  const { roles, errors } = loadCatalog();
  const reasons = errors.filter((each) => each.name === name).map(({ error }) => error);
  demand(reasons.length === 0, `Subagent role ${name} is unavailable: ${reasons.join("; ")}`);
  demand(
    roles.has(name),
    `Unknown Subagent role: ${name}. Available roles: ${[...roles.keys()].join(", ")}.`,
  );
  return roles.get(name);
}

const leastOf = { maxSubagents: 1, maxTurns: 1, maxTokens: 1, maxCorrections: 0 };

export const loadLimits = () =>
  fromConfig(({ timeout = {}, roleDefaults: _defaults, ...counts }) => {
    demand(isObject(timeout), "timeout must be a JSON object");
    const { idleMinutes = 10, maxMinutes = 30, ...others } = timeout;
    const problems = Object.keys(others).map(
      (key) => `unknown timeout key "${key}"; expected idleMinutes, maxMinutes`,
    );
    for (const [key, value] of Object.entries(counts)) {
      if (!Object.hasOwn(leastOf, key))
        problems.push(
          `unknown config key "${key}"; expected ${Object.keys(leastOf).join(", ")}, timeout, roleDefaults`,
        );
      else if (!Number.isSafeInteger(value) || value < leastOf[key])
        problems.push(`${key} must be a safe integer >= ${leastOf[key]}, got ${JSON.stringify(value)}`);
    }
    const badMinutes = Object.entries({ idleMinutes, maxMinutes }).filter(
      ([, value]) => typeof value !== "number" || value <= 0 || value * 60_000 >= 2 ** 31,
    );
    for (const [key, value] of badMinutes)
      problems.push(`timeout.${key} must be a positive number of minutes, got ${JSON.stringify(value)}`);
    if (badMinutes.length === 0 && maxMinutes <= idleMinutes)
      problems.push(
        `timeout.maxMinutes (${maxMinutes}) must be greater than timeout.idleMinutes (${idleMinutes})`,
      );
    demand(problems.length === 0, problems.join("; "));
    return { maxSubagents: counts.maxSubagents ?? 5, idleMs: idleMinutes * 60_000 };
  });

export function routeOf(modelClass = "fast") {
  const path = join(getAgentDir(), "config", "pi-task-models", "config.json");
  const route = existsSync(path) && JSON.parse(readFileSync(path, "utf8")).profiles?.[modelClass]?.primary;
  demand(route, `No ${modelClass} task model profile is configured. Run /task-models.`);
  demand(
    route.model?.includes("/") && route.thinkingLevel,
    `No usable ${modelClass} task model route. Run /task-models.`,
  );
  return route;
}

export function listing() {
  let catalog;
  try {
    catalog = loadCatalog();
  } catch (error) {
    return `Role catalog unavailable: ${error.message}`;
  }
  const lines = [...catalog.roles.values()].flatMap((role) => {
    let route;
    try {
      const { model, thinkingLevel } = routeOf(role.modelClass);
      route = `${model} · thinking ${thinkingLevel}`;
    } catch (error) {
      route = `route error: ${error.message}`;
    }
    const resources = roleKeys.slice(3).map((key) => `${key}: ${role[key].join(", ") || "none"}`);
    return [
      `${role.name} · ${role.source} · ${role.modelClass ?? "default route"} → ${route}`,
      `  ${resources.join(" · ")}`,
    ];
  });
  const errors = catalog.errors.map(({ error }) => `- ${error}`);
  return [...lines, ...(errors.length > 0 ? [`Invalid Role files (${errors.length}):`, ...errors] : [])].join(
    "\n",
  );
}
