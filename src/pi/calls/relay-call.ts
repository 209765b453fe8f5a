import { relayToolName } from "../inside/probe-protocol.ts";
import type { PiSession } from "../pi-session.ts";
import type { ScriptedModel } from "../scripted-model.ts";
import { scriptToolCall } from "./call-tool.ts";
import { chainedCall } from "./chained-call.ts";
import { type ToolResult, toToolResult } from "./tool-result.ts";

// The tool that each Pi would not relay, because only a model may call it.
const modelOnly = new WeakMap<PiSession, string>();

/** Calls a tool that only reads. Many such calls share one turn of the parent, which stays open between them. */
export async function relayCall(
  session: PiSession,
  model: ScriptedModel,
  name: string,
  args: object,
): Promise<ToolResult> {
  if (modelOnly.get(session) === name) return chainedCall(session, model, name, args);
  if (!session.endOpenTurn) await openRelay(session, model);
  const outcome = await session.probe("relay", { name, arguments: args }, `running the tool ${name}`);
  if (!outcome) modelOnly.set(session, name);
  return outcome ? toToolResult(outcome) : chainedCall(session, model, name, args);
}

async function openRelay(session: PiSession, model: ScriptedModel): Promise<void> {
  const doing = "starting a turn";
  await session.probe("offerRelay", {});
  await session.probe("activateTool", { name: relayToolName });
  const id = scriptToolCall(model, relayToolName, {});
  // It ends at once if a package blocks it, and every call then takes a turn of its own.
  const running = session.nextRecord(
    ({ type, toolCallId }) => toolCallId === id && /^tool_execution_(update|end)$/.test(String(type)),
  );
  const settled = session.nextRecord(({ type }) => type === "agent_settled");
  await session.prompt("Go on.", doing);
  await session.process.within(doing, running);
  session.endOpenTurn = async () => {
    await session.probe("endRelay", {});
    await session.process.within("ending a turn", settled);
  };
}
