import { writeSync } from "node:fs";
import { createMcpExtension, type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { gitReadName, registerGitRead } from "./git-read.ts";
import { mcpServers } from "./mcp-servers.ts";

export interface WorkerNeeds {
  role: string;
  tools: string[];
  mcps: string[];
  trustsProject: boolean;
}

const variable = "ROLECALL_DIRECT_WORKER";
const mcpResourceTools = ["list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource"];

export function workerNeedsEnv(needs: WorkerNeeds): Record<string, string> {
  return { [variable]: JSON.stringify(needs) };
}

/** Undefined in a parent. A Pi that the worker starts in turn is not a worker. */
export function takeWorkerNeeds(): WorkerNeeds | undefined {
  const needs = process.env[variable];
  delete process.env[variable];
  return needs ? JSON.parse(needs) : undefined;
}

/** Runs inside a worker: adds what Pi's flags cannot, and ends it before its task if anything is missing. */
export async function serveWorker(
  pi: ExtensionAPI,
  { role, tools, mcps, trustsProject }: WorkerNeeds,
): Promise<void> {
  const present = (): string[] => pi.getAllTools().map(({ name }) => name);
  function insist(kind: string, missing: string[]): void {
    if (missing.length === 0) return;
    writeSync(2, `Role "${role}" names the ${kind} ${missing.join(", ")}, which its worker did not get.\n`);
    process.exit(1);
  }

  if (tools.includes(gitReadName)) registerGitRead(pi);
  pi.on("session_start", () =>
    insist(
      "tool",
      tools.filter((tool) => !tool.startsWith("mcp__") && !present().includes(tool)),
    ),
  );
  if (mcps.length === 0) return;

  const servers = mcpServers(mcps, { agentDir: getAgentDir(), cwd: process.cwd(), trustsProject });
  await createMcpExtension({ loadConfig: () => ({ servers, errors: [], autoEnableCodemode: false }) })(pi);
  const prefixOf = (server: string): string => `mcp__${server.replace(/\W/g, "_")}__`;
  const isAllowed = (tool: string): boolean =>
    tools.includes(tool) ||
    mcpResourceTools.includes(tool) ||
    mcps.some((server) => tool.startsWith(prefixOf(server)));
  // This runs after the MCP extension's handler, which waits for the servers to connect.
  pi.on("before_agent_start", () => {
    insist(
      "MCP server",
      mcps.filter((server) => !present().some((tool) => tool.startsWith(prefixOf(server)))),
    );
    insist(
      "tool",
      tools.filter((tool) => !present().includes(tool)),
    );
    pi.setActiveTools([...new Set([...tools, ...pi.getActiveTools().filter(isAllowed)])]);
  });
  pi.on("tool_call", ({ toolName }) =>
    isAllowed(toolName) ? undefined : { block: true, reason: `Role "${role}" does not have ${toolName}.` },
  );
}
