import { fileURLToPath } from "node:url";
import { startPi } from "../../src/testing.ts";
import { piPath } from "../support/real-packages.ts";

const host = fileURLToPath(new URL("../../dist/reference/hosts/direct", import.meta.url));

export const startHost = (options = {}) =>
  startPi({ packages: [host], pi: piPath(), timeoutMs: 60_000, ...options });

/** The parent, or another Pi that a test plays as a child, asks for this. */
export const delegate = (agent, request) => agent.call("delegate_task", { mode: "direct", ...request });

export function writeRole(pi, name, keys) {
  const frontmatter = { name, description: "Reads", tools: ["read"], extensions: [], skills: [], ...keys };
  pi.write(`{agentDir}/config/pi-subagent/${name}.md`, `---\n${JSON.stringify(frontmatter)}\n---\nLook.\n`);
}

/** Settles once the parent has answered the next result. */
export async function nextResult(pi) {
  const message = await pi.nextMessage();
  await pi.until(
    () => pi.events.findLast(({ type }) => /^agent_(start|settled)$/.test(type)).type === "agent_settled",
  );
  return message;
}
