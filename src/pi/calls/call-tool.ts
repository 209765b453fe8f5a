import type { PiSession } from "../pi-session.ts";
import type { ScriptedModel } from "../scripted-model.ts";
import { type ToolResult, toToolResult } from "./tool-result.ts";

let calls = 0;

/** Has the parent's model call a tool, as a real one would, and waits until the parent is idle again. */
export async function callTool(
  session: PiSession,
  model: ScriptedModel,
  name: string,
  args: object,
): Promise<ToolResult> {
  const doing = `running the tool ${name}`;
  await session.becomeIdle();
  // Some hosts keep a tool inactive until the model searches for it.
  await session.probe("activateTool", { name });

  const id = scriptToolCall(model, name, args);
  let end: Record<string, unknown> | undefined;
  const settled = session.nextRecord((record) => {
    if (record.type === "tool_execution_end" && record.toolCallId === id) end = record;
    return record.type === "agent_settled" && end !== undefined;
  });
  await session.prompt("Go on.", doing);
  await session.process.within(doing, settled);

  return toToolResult(end ?? {});
}

/** Makes this call the parent model's next reply, and returns the call's id. */
export function scriptToolCall(model: ScriptedModel, name: string, args: object): string {
  const id = `rolecall_${++calls}`;
  const { onParent } = model;
  model.onParent = (request) => {
    model.onParent = onParent;
    request.reply({ toolCall: { id, name, arguments: args } });
  };
  return id;
}
