import type { ListRecipe } from "../../../spec/generated/host-description.ts";
import type { JsonObject } from "../../json.ts";
import { relayCall } from "../../pi/calls/relay-call.ts";
import type { PiSession } from "../../pi/pi-session.ts";
import type { ScriptedModel } from "../../pi/scripted-model.ts";
import { type Input, NotObservable, type Output, TargetFailure } from "../../pi/target.ts";
import type { LiveHost } from "../live-host.ts";
import { extractListing } from "./extract-listing.ts";

export async function listRoles(live: LiveHost, { packs, refresh }: Input<"list">): Promise<Output<"list">> {
  const recipe = live.host.list;
  if (!recipe) throw new NotObservable(`The description of ${live.host.name} has no "list" recipe.`);
  return listIn(await live.sessionWithPacks(packs, refresh), live.setup.model, recipe);
}

export async function listIn(
  session: PiSession,
  model: ScriptedModel,
  recipe: ListRecipe,
): Promise<Output<"list">> {
  const answer = await ask(model, session, recipe);
  // Its reply follows, on standard error, whatever the host printed there.
  await session.probe("hello", {});
  return extractListing({ ...answer, notices: session.takeNotices().join("\n") }, recipe);
}

async function ask(model: ScriptedModel, session: PiSession, recipe: ListRecipe): Promise<JsonObject> {
  if (recipe.tool) {
    const { text, details, isError } = await relayCall(session, model, recipe.tool, recipe.arguments ?? {});
    if (isError && !(recipe.errorIsAnswer && text.includes(recipe.roles.after ?? ""))) {
      throw new TargetFailure("reported-error", `The whole listing failed: ${text.slice(0, 600)}`);
    }
    return { text, details };
  }
  if (recipe.command) {
    const { handled } = await session.prompt(recipe.command, `running ${recipe.command}`);
    if (!handled) throw new TargetFailure("reported-error", `No extension handles ${recipe.command}.`);
    return {};
  }
  const tool = (await session.probe("names", {})).tools.find(({ name }) => name === recipe.definition);
  if (!tool) throw new TargetFailure("reported-error", `The host registered no tool ${recipe.definition}.`);
  return { ...tool };
}
