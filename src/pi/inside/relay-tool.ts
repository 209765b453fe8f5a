import type { ExtensionAPI, ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { type ProbeOutput, relayToolName } from "./probe-protocol.ts";

/**
 * A tool that stays running, and through which other tools are called. Such a nested call passes
 * Pi's validation and hooks as a model's call does, at a fraction of the cost of a turn.
 */
export class RelayTool {
  private readonly pi: ExtensionAPI;
  private running?: { context: ExtensionToolContext; end: () => void };

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
  }

  /** Registered only on request, so that no child is ever offered it. */
  offer(): void {
    this.pi.registerTool({
      name: relayToolName,
      label: "rolecall",
      description: "Used by rolecall",
      parameters: { type: "object", properties: {} },
      execute: (_id, _input, _signal, onUpdate, context) =>
        new Promise((resolve) => {
          this.running = { context, end: () => resolve({ content: [], details: {} }) };
          onUpdate?.({ content: [], details: {} });
        }),
    });
  }

  /** Null for a tool that only a model may call. */
  async call(name: string, args: object): Promise<ProbeOutput<"relay">> {
    const context = this.running?.context;
    if (!context?.tools.some((tool) => tool.name === name)) return null;
    const { result, isError } = await context.executeTool(name, args);
    return { result, isError };
  }

  end(): void {
    this.running?.end();
    this.running = undefined;
    this.pi.setActiveTools(this.pi.getActiveTools().filter((name) => name !== relayToolName));
  }
}
