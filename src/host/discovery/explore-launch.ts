import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { PiPackage } from "../../installed/pi-package.ts";
import { atPointer } from "../../json-pointer.ts";
import { callTool } from "../../pi/calls/call-tool.ts";
import type { ToolInPi } from "../../pi/inside/probe-protocol.ts";
import type { PiSetup } from "../../pi/pi-setup.ts";
import { TargetFailure } from "../../pi/target.ts";
import { startWithHost } from "../live-host.ts";
import { answer, childReply, launchArguments, nextHostMessage } from "../roles/launch-role.ts";

export interface LaunchTrial {
  recipe: LaunchRecipe;
  /** Why no child's answer came back. */
  problem?: string;
}

const usualRefusal = "/details/error";

/** The first tool that takes a role and a task. */
export function guessLaunch(tools: ToolInPi[]): LaunchRecipe | undefined {
  for (const { name, parameters } of tools) {
    const keys = Object.keys(parameters.properties ?? {});
    const role = keys.find((key) => /^(agent|role|subagent_type|agent_?(name|type))$/i.test(key));
    const task = keys.find((key) => /^(task|prompt)$/i.test(key));
    if (!role || !task) continue;
    const required = Object.fromEntries((parameters.required ?? []).map((key) => [key, "Check"]));
    const foreground = Object.fromEntries(
      keys.filter((key) => /^async$|background$/i.test(key)).map((key) => [key, false]),
    );
    return { tool: name, arguments: { ...required, ...foreground, [role]: "{role}", [task]: "{task}" } };
  }
  return undefined;
}

/** Launches a planted role by the guess, and completes the recipe from what happens. */
export async function exploreLaunch(
  setup: PiSetup,
  hostPackage: PiPackage,
  guess: LaunchRecipe,
  role: string,
): Promise<LaunchTrial> {
  const first = await tryLaunch(setup, hostPackage, guess, role);
  const terminal = terminalAskedFor(first.problem ?? "");
  return terminal ? tryLaunch(setup, hostPackage, { ...first.recipe, ...terminal }, role) : first;
}

function terminalAskedFor(complaint: string): Pick<LaunchRecipe, "multiplexer" | "standIn"> | undefined {
  if (/\btmux\b/i.test(complaint)) return { multiplexer: "tmux" };
  return /\bherdr\b/i.test(complaint) ? { standIn: "herdr" } : undefined;
}

async function tryLaunch(
  setup: PiSetup,
  hostPackage: PiPackage,
  guess: LaunchRecipe,
  role: string,
): Promise<LaunchTrial> {
  const recipe = { ...guess };
  const session = await startWithHost(setup, hostPackage, guess);
  let said = "";
  try {
    const inParent = (await session.probe("names", {})).tools.map(({ name }) => name);
    let isFirstRequest = true;
    setup.model.onChild = (request) => {
      // A tool that the parent has too is no control tool, but a leak that the cases must see.
      const own = request.tools.filter((tool) => !piTools.includes(tool) && !inParent.includes(tool));
      const finishTool = own.find((tool) => /done|finish|complete/i.test(tool));
      if (own.length > 0) Object.assign(recipe, { controlTools: own, finishTool });
      request.reply(childReply(isFirstRequest ? finishTool : undefined));
      isFirstRequest = false;
    };
    const message = nextHostMessage(session);
    const result = await callTool(session, setup.model, guess.tool, launchArguments(guess, role));
    if (result.text.includes(answer)) return { recipe };

    said = `The host said: ${result.text}`;
    if (result.isError) return { recipe, problem: said };
    if (atPointer(result, usualRefusal))
      return { recipe: { ...recipe, refusedAt: usualRefusal }, problem: said };
    const later = await session.process.within("waiting for the child's result", message);
    if (later.includes(answer)) return { recipe: { ...recipe, result: "message" } };
    return { recipe, problem: `${said} Then: ${later}` };
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    return { recipe, problem: `${error.message} ${said}` };
  } finally {
    await session.process.stop();
  }
}
