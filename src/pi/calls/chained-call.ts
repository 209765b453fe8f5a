import type { PiSession } from "../pi-session.ts";
import type { ModelRequest, ScriptedModel } from "../scripted-model.ts";
import { type ToolResult, toToolResult } from "./tool-result.ts";

/** The parent's request that follows a tool result, left unanswered until there is another call to make. */
const waiting = new WeakMap<PiSession, ModelRequest>();

let calls = 0;

/** Has the parent's model call a tool that only reads. One call follows another in the same turn. */
export async function chainedCall(
  session: PiSession,
  model: ScriptedModel,
  name: string,
  args: object,
): Promise<ToolResult> {
  const doing = `running the tool ${name}`;
  const { onParent } = model;
  const nextRequest = (): Promise<ModelRequest> =>
    new Promise((resolve) => {
      model.onParent = (request) => {
        model.onParent = onParent;
        resolve(request);
      };
    });

  let request = waiting.get(session);
  if (!request) {
    await session.becomeIdle();
    await session.probe("activateTool", { name });
    const first = nextRequest();
    await session.prompt("Go on.", doing);
    request = await session.process.within(doing, first);
  }
  waiting.delete(session);
  session.endOpenTurn = undefined;
  session.chainedCalls++;

  const id = `rolecall_chained_${++calls}`;
  const ended = session.nextRecord(
    ({ type, toolCallId }) => type === "tool_execution_end" && toolCallId === id,
  );
  const following = nextRequest();
  // A tool can end the turn itself, and then no request follows.
  let isHeld = false;
  const settled = session.nextRecord(({ type }) => isHeld || type === "agent_settled").then(() => undefined);
  request.reply({ toolCall: { id, name, arguments: args } });
  const [end, next] = await session.process.within(
    doing,
    Promise.all([ended, Promise.race([following, settled])]),
  );
  isHeld = true;
  model.onParent = onParent;
  if (next) hold(session, next);
  return toToolResult(end);
}

function hold(session: PiSession, request: ModelRequest): void {
  waiting.set(session, request);
  session.endOpenTurn = async () => {
    waiting.delete(session);
    const settled = session.nextRecord(({ type }) => type === "agent_settled");
    request.reply({ text: "Noted." });
    await session.process.within("ending a turn", settled);
  };
}
