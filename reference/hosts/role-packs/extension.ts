import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import type { Catalog } from "../../catalog/catalog.ts";
import { askPacks } from "../../role-packs/discovery.ts";
import { listingOf, loadCatalog } from "../../role-packs/load-catalog.ts";
import { delegate } from "./delegate.ts";
import { listingText } from "./listing-text.ts";
import { requireRole } from "./require-role.ts";

const delegateParameters = {
  type: "object",
  properties: {
    agent: { type: "string", description: "The role's name, from subagents_list." },
    task: {
      type: "string",
      description: "The whole task. The subagent sees nothing else of this conversation.",
    },
  },
  required: ["agent", "task"],
  additionalProperties: false,
} as const;

export default function rolePacksHost(pi: ExtensionAPI): void {
  function catalogFor(context: ExtensionContext): Catalog {
    const registered = askPacks((channel, request) => pi.events.emit(channel, request));
    return loadCatalog({
      registered,
      agentDir: getAgentDir(),
      cwd: context.isProjectTrusted() ? context.cwd : undefined,
    });
  }

  pi.registerTool({
    name: "subagents_list",
    label: "List roles",
    description: "List the roles that a task can be delegated to, and any role file that was refused.",
    parameters: { type: "object", properties: {} },
    async execute(_id, _input, _signal, _onUpdate, context) {
      const listing = listingOf(catalogFor(context));
      return { content: [{ type: "text", text: listingText(listing) }], details: listing };
    },
  });

  pi.registerTool({
    name: "subagent",
    label: "Delegate",
    description:
      "Delegate one task to a role. It runs in a child Pi with that role's prompt and tools, and returns its answer.",
    parameters: delegateParameters,
    async execute(_id, input, signal, _onUpdate, context) {
      const { agent, task } = input as { agent: string; task: string };
      const answer = await delegate(pi, context, requireRole(catalogFor(context), agent), task, signal);
      return { content: [{ type: "text", text: answer }], details: { agent } };
    },
  });

  pi.registerCommand("subagent", {
    description: "List the roles",
    handler: async (_arguments, context) =>
      context.ui.notify(listingText(listingOf(catalogFor(context))), "info"),
  });
}
