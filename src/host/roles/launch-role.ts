import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type { Launch } from "../../../spec/generated/operations.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { mapStrings } from "../../json.ts";
import { atPointer } from "../../json-pointer.ts";
import { callTool } from "../../pi/calls/call-tool.ts";
import { textOf } from "../../pi/message-text.ts";
import type { PiSession } from "../../pi/pi-session.ts";
import { hasTmux } from "../../pi/private-tmux.ts";
import type { ModelReply, ModelRequest } from "../../pi/scripted-model.ts";
import { type Input, NotObservable } from "../../pi/target.ts";
import type { LiveHost } from "../live-host.ts";

const task = "Say the password.";
export const answer = "The password is marmalade.";

export async function launchRole(
  live: LiveHost,
  { role, packs, parentOnlyModel }: Input<"launch">,
): Promise<Launch> {
  const recipe = live.host.launch;
  if (!recipe) throw new NotObservable(`The description of ${live.host.name} has no "launch" recipe.`);
  if (recipe.multiplexer && !hasTmux())
    throw new NotObservable(`${live.host.name} opens its children in tmux, which is not installed.`);
  if (recipe.standIn)
    live.notes.add(`Children were launched through a stand-in for ${recipe.standIn}, not the real program.`);
  const { model } = live.setup;
  const session = await live.sessionWithPacks(packs, true);
  live.restartAfterCase();
  if (parentOnlyModel) {
    const [provider = "", id = ""] = parentOnlyModel.split("/");
    await session.probe("addProvider", { provider, id, baseUrl: model.baseUrl });
  }

  let child: Launch["child"];
  model.onChild = (request) => {
    const finishes = !child && recipe.finishTool !== undefined && request.tools.includes(recipe.finishTool);
    child ??= describeChild(request, recipe);
    request.reply(childReply(finishes ? recipe.finishTool : undefined));
  };
  const message = recipe.result === "message" ? nextHostMessage(session) : undefined;

  const result = await callTool(session, model, recipe.tool, launchArguments(recipe, role));
  const refused =
    result.isError || (recipe.refusedAt !== undefined && Boolean(atPointer(result, recipe.refusedAt)));
  const said = [result.text];
  if (message && !refused) {
    const doing = `waiting for the child's result after ${JSON.stringify(result.text.slice(0, 200))}`;
    said.push(await session.process.within(doing, message));
  }
  await session.probe("hello", {});
  if (!parentOnlyModel && !message) live.newSessionAfterCase();
  return {
    child,
    refused,
    answered: said.some((text) => text.includes(answer)),
    said: [...said, ...session.takeNotices()].join("\n"),
  };
}

export function launchArguments(recipe: LaunchRecipe, role: string): object {
  return mapStrings(recipe.arguments, (text) =>
    text.replace(/\{(role|task)\}/g, (_, name) => (name === "role" ? role : task)),
  );
}

export function childReply(finishTool?: string): ModelReply {
  return { text: answer, ...(finishTool && { toolCall: { name: finishTool, arguments: {} } }) };
}

/** The text of the next message that an extension sends to the parent. */
export async function nextHostMessage(session: PiSession): Promise<string> {
  const record = await session.nextRecord(
    (each) => each.type === "message_end" && atPointer(each, "/message/role") === "custom",
  );
  return textOf(atPointer(record, "/message/content"));
}

function describeChild(
  { tools, messages, model }: ModelRequest,
  { controlTools = [] }: LaunchRecipe,
): Launch["child"] {
  return {
    // A description cannot excuse one of Pi's tools as the host's own.
    tools: tools.filter((tool) => piTools.includes(tool) || !controlTools.includes(tool)),
    prompt: messages.map(({ text }) => text).join("\n"),
    model,
  };
}
