import { join } from "node:path";
import type { McpServerConfig, McpServerEntry } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../../catalog/role.ts";
import { isRecord, valueAt } from "../../strict-roles/input-problem.ts";
import { readJsonFile } from "../../strict-roles/json-file.ts";

interface Scope {
  agentDir: string;
  cwd: string;
  trustsProject: boolean;
}

/** The named servers of Pi's mcp.json files, with their tools declared straight to the model. */
export function mcpServers(names: string[], { agentDir, cwd, trustsProject }: Scope): McpServerEntry[] {
  const userFile = join(agentDir, "mcp.json");
  const projectFile = join(cwd, ".pi", "mcp.json");
  return names.map((name) => {
    const user = entryIn(userFile, name);
    const project = trustsProject ? entryIn(projectFile, name) : undefined;
    const isProjects = project !== undefined && definesServer(project);
    // As in Pi, a project may switch the user's server off or hide tools, but never say where a login's token goes.
    const config = isProjects
      ? project
      : { ...user, ...pick(project, ["enabled", "exposure", "toolExposure"]) };
    const source = isProjects ? projectFile : userFile;
    if (!definesServer(config)) throw new Error(`The MCP server ${name} is not defined in ${userFile}.`);
    if (config.enabled === false) throw new Error(`The MCP server ${name} is disabled in mcp.json.`);
    if (isProjects && "auth" in config)
      throw new Error(`The MCP server ${name} may not use "auth" in ${source}.`);
    const exposure = config.exposure === "hidden" ? "hidden" : "direct";
    return {
      name,
      source,
      scope: isProjects ? "project" : "global",
      config: { ...config, exposure } as McpServerConfig,
    };
  });
}

function definesServer({ command, url }: Record<string, unknown>): boolean {
  return typeof command === "string" || typeof url === "string";
}

function pick(from: Record<string, unknown> | undefined, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(from ?? {}).filter(([key]) => keys.includes(key)));
}

function entryIn(file: string, name: string): Record<string, unknown> | undefined {
  try {
    const entry = valueAt(readJsonFile(file), ["mcpServers", name]);
    return isRecord(entry) ? entry : undefined;
  } catch (error) {
    throw new Error(`The MCP server ${name} cannot be read from ${file}: ${messageOf(error)}.`);
  }
}
