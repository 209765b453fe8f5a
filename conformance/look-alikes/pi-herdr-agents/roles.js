// Packs, then the user's roles, then the project's. Frontmatter is read line by line, and is not YAML.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";

function capabilityFault(lines, key) {
  const [line, second] = lines.filter((each) => new RegExp(`^\\s*(["']?)${key}\\1\\s*:`).test(each));
  if (line === undefined) return undefined;
  if (!line.startsWith(`${key}:`))
    return `${key} must use an unquoted, unindented key written exactly as ${key}:`;
  if (second) return `${key} may be declared only once.`;
  const value = line.slice(key.length + 1).trim();
  if (!key.endsWith("tools"))
    return /^(true|false)$/.test(value) ? undefined : `${key} must be true or false.`;
  const isPlain = !/^[[{|>]|[#"']/.test(value) && value.split(",").every((name) => name.trim());
  return isPlain ? undefined : `${key} must use a non-empty comma-separated scalar.`;
}

/** A role, a diagnostic, or nothing for a file without frontmatter. */
function readRole(path) {
  const [, block, body] = /^---\n(.*?)\n---(.*)/s.exec(readFileSync(path, "utf8")) ?? [];
  if (block === undefined) return {};
  const lines = block.split("\n");
  const value = (key) =>
    lines
      .find((line) => line.startsWith(`${key}:`))
      ?.slice(key.length + 1)
      .trim() || undefined;
  const name = value("name") ?? basename(path, ".md");
  const refused = (code, message) => ({
    diagnostic: { code, message: `Role "${name}" ${message}`, path, agentName: name },
  });
  if (value("cli"))
    return refused("external-cli-unsupported", `requests external CLI "${value("cli")}" in ${path}.`);
  const fault = ["tools", "deny-tools", "spawning", "self-spawn", "persistent"]
    .map((key) => capabilityFault(lines, key))
    .find(Boolean);
  if (fault)
    return refused(
      "invalid-capability-declaration",
      `has an invalid capability declaration in ${path}: ${fault}`,
    );
  const texts = ["description", "model", "thinking", "tools", "skills", "cwd"].map((key) => [
    key,
    value(key),
  ]);
  const role = {
    ...Object.fromEntries(texts),
    ...{ name, path, body: body.trim() || undefined, systemPromptMode: value("system-prompt") },
    autoExit: value("auto-exit") === "true",
    disableModelInvocation: value("disable-model-invocation")?.toLowerCase() === "true",
  };
  return { role };
}

const filesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(".md"))
    .sort((left, right) => left.localeCompare(right))
    .map((name) => join(folder, name));

function providerOf(folder) {
  const manifest = join(folder, "package.json");
  if (!existsSync(manifest)) return dirname(folder) === folder ? {} : providerOf(dirname(folder));
  try {
    const { name, version } = JSON.parse(readFileSync(manifest, "utf8"));
    const text = (value) => (typeof value === "string" ? value : undefined);
    return { provider: text(name), providerVersion: text(version) };
  } catch {
    return {};
  }
}

function readPackRole(path) {
  const stem = basename(path, ".md");
  const refused = (code, message) => ({ diagnostic: { code, message, path, agentName: stem } });
  let reading;
  try {
    reading = readRole(path);
  } catch (error) {
    return refused("unreadable-role-definition", `Cannot read role definition ${path}: ${error.message}`);
  }
  const { role, diagnostic } = reading;
  if (diagnostic) return reading;
  if (!role)
    return refused("invalid-role-definition", `Role definition must start with frontmatter: ${path}`);
  if (role.name !== stem)
    return refused("role-name-mismatch", `Role name "${role.name}" must match filename "${stem}" in ${path}`);
  return role.description
    ? reading
    : refused("missing-role-description", `Role "${stem}" must declare a description in ${path}`);
}

function packRoles(pi, diagnostics) {
  const paths = new Set();
  pi.events.emit("pi-herdr-subagents:roles:discover:v1", {
    apiVersion: 1,
    register(path) {
      if (typeof path === "string" && isAbsolute(path)) paths.add(resolve(path));
      else
        diagnostics.push({
          code: "invalid-role-pack-path",
          message: "Role packs must register an absolute file or directory path.",
        });
    },
  });
  return [...paths].flatMap((path) => {
    if (!existsSync(path)) {
      diagnostics.push({
        code: "missing-role-pack-path",
        message: `Registered role-pack path does not exist: ${path}`,
        path,
      });
      return [];
    }
    const isFolder = statSync(path).isDirectory();
    const pack = providerOf(isFolder ? path : dirname(path));
    if (!isFolder && !path.endsWith(".md")) {
      const message = `Registered role-pack file must use the .md extension: ${path}`;
      diagnostics.push({ code: "invalid-role-pack-file", message, path, provider: pack.provider });
      return [];
    }
    return (isFolder ? filesIn(path) : [path]).map(readPackRole).flatMap(({ role, diagnostic }) => {
      if (diagnostic) diagnostics.push({ ...diagnostic, provider: pack.provider });
      return role ? { ...role, ...pack, source: "package" } : [];
    });
  });
}

export function loadRoles(pi) {
  const diagnostics = [];
  const roles = new Map();
  for (const [name, namesakes] of Map.groupBy(packRoles(pi, diagnostics), (role) => role.name)) {
    const providers = namesakes
      .map(({ provider, path }) => provider ?? path)
      .sort()
      .join(", ");
    if (namesakes.length === 1) roles.set(name, namesakes[0]);
    else
      diagnostics.push({
        code: "duplicate-package-role",
        message: `Role "${name}" is contributed by multiple role packs: ${providers}.`,
        agentName: name,
      });
  }
  const layers = { global: join(getAgentDir(), "agents"), project: join(process.cwd(), ".pi", "agents") };
  for (const [source, folder] of Object.entries(layers)) {
    for (const { role, diagnostic } of existsSync(folder) ? filesIn(folder).map(readRole) : []) {
      if (role) roles.set(role.name, { ...role, source });
      if (diagnostic) diagnostics.push(diagnostic);
      if (diagnostic) roles.delete(diagnostic.agentName);
    }
  }
  return { roles, diagnostics };
}
