import type { AgentToolResult, ExtensionAPI } from "@earendil-works/pi-coding-agent";
import querySchema from "../../../spec/schemas/artifact-query.json" with { type: "json" };
import spawnSchema from "../../../spec/schemas/spawn-request.json" with { type: "json" };
import { messageOf } from "../../catalog/role.ts";
import { readSpawnRequest } from "../../delivery/spawn-request.ts";
import type { ArtifactQuery } from "../../generated/artifact-query.ts";
import type { Parent } from "./parent.ts";

const { id } = querySchema.properties;

function parameters(properties: object, required: string[], additionalProperties = false): object {
  return { type: "object", properties, required, additionalProperties };
}

function answer(text: string, details: object): AgentToolResult<object> {
  return { content: [{ type: "text", text }], details };
}

function notStarted<T>(start: () => T): T {
  try {
    return start();
  } catch (cause) {
    throw new Error(`Sub-agent not started: ${messageOf(cause)}`, { cause });
  }
}

export function registerTools(pi: ExtensionAPI, parent: () => Parent): void {
  pi.registerTool({
    name: "subagent_interactive",
    label: "Start a subagent",
    description:
      "Start a subagent in the background. A manifest tells you when its result is ready, so do not poll for it. Subagents that you start in one turn with the same completionGroupId are announced together.",
    parameters: parameters(spawnSchema.properties, spawnSchema.required),
    // Pi's own validation would come first, and does not say what replaced a removed parameter.
    prepareArguments: (input) => notStarted(() => readSpawnRequest(input)),
    async execute(_call, input, _signal, _onUpdate, context) {
      const entry = notStarted(() => parent().spawn(readSpawnRequest(input), context));
      return answer(`Started sub-agent ${entry.id}.`, { id: entry.id, artifactDir: entry.artifactDir });
    },
  });

  pi.registerTool({
    name: "send_interactive_subagent_message",
    label: "Message a subagent",
    description: "Send a follow-up to a running subagent. It becomes a new turn, with a result of its own.",
    parameters: parameters({ id, message: { type: "string", minLength: 1 } }, ["id", "message"]),
    async execute(_call, input) {
      const { id, message } = input as { id: string; message: string };
      parent().child(id).send(`Follow-up: ${message}`);
      return answer(`Sent to sub-agent ${id}.`, { id });
    },
  });

  pi.registerTool({
    name: "cancel_interactive_subagent",
    label: "Stop a subagent",
    description: "Stop a subagent's process. Its finished turns stay readable.",
    parameters: parameters({ id }, ["id"]),
    async execute(_call, input) {
      const { id } = input as { id: string };
      await parent()
        .child(id)
        .cancel({ cancellationOrigin: "cancel_interactive_subagent" })
        .catch((cause) => {
          throw new Error(
            `Sub-agent ${id} was stopped, but that could not be recorded: ${messageOf(cause)}`,
            { cause },
          );
        });
      return answer(`Stopped sub-agent ${id}.`, { id });
    },
  });

  pi.registerTool({
    name: "read_subagent_artifact",
    label: "Read a subagent's result",
    description:
      "Read a subagent's events and output. Give turnId for the immutable result of one finished turn.",
    parameters: parameters(querySchema.properties, querySchema.required, true),
    async execute(_call, input) {
      const { text, details, summary, isError } = parent().subagents.read(input as ArtifactQuery);
      return { ...answer(text, details), structuredContent: JSON.parse(JSON.stringify(summary)), isError };
    },
  });
}
