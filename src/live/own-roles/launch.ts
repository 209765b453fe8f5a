import { basename, dirname } from "node:path";
import { globSync } from "tinyglobby";
import type { ChildAct, Delegation, Mode, SeenChild } from "../../../spec/generated/operations.ts";
import { piExtensionTools, piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Host } from "../../base/descriptions/resolve-host.ts";
import { readSource } from "../../base/diagnostics/source.ts";
import { mentionsPath } from "../../base/files/paths.ts";
import { listed } from "../../base/phrases.ts";
import type { CommandInPi, ModelInPi, ToolInPi } from "../../rig/inside/probe-protocol.ts";
import { NotObservable, TargetFailure } from "../../rig/target.ts";
import { type ChildGets, partlyDenied, toolsBeyond } from "../../static/roles/judge-role.ts";
import { delegate } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { everything } from "../host/scripted-children.ts";
import { levelsOf } from "../host/scripted-providers.ts";
import type { RoleToLaunch } from "./roles-to-launch.ts";
import { type Play, scriptTool, toolsOfScripts, tryTools } from "./try-tools.ts";

/** What the Pi in which a role is launched has. */
export interface Surroundings {
  tools: ToolInPi[];
  commands: CommandInPi[];
  /** Those that are scripted. */
  models: ModelInPi[];
}

export interface Outcome {
  gets?: ChildGets & Required<Pick<ChildGets, "tools" | "model">>;
  /** Withheld tools that the child was offered, and whose call did not run. */
  blocked?: string[];
  /** Why there is no child, or why it started only in the background. */
  reason?: string;
  /** What was not shown, and why. The role is not to blame. */
  doubt?: string;
}

const maxReason = 600;

/** What a scratch home lacks: the network, a credential, or a file of the project. */
export const ofScratchHome =
  /rolecall runs Pi without a network|connection error|fetch failed|api[ _-]?key|not logged in/i;

/** The host, for roles that are in place before Pi starts, and may be meant for the background. */
export function forRolesInPlace(host: Host): Host {
  const { launch: recipe } = host;
  if (recipe?.arguments.async !== false) return { ...host, refresh: "none" };
  const background = {
    tool: recipe.tool,
    arguments: { ...recipe.arguments, async: true },
    result: "unknown",
  } as const;
  return { ...host, refresh: "none", launch: { ...recipe, modes: { ...recipe.modes, background } } };
}

/** Launches a role, and finds out what its child really gets. */
export async function launch(driver: Driver, role: RoleToLaunch, around: Surroundings): Promise<Outcome> {
  if (role.runsElsewhere)
    return { doubt: "It runs in another program or on another machine, so it was not launched." };
  const { child, ...first } = await launchOnce(driver, role);
  if (child) return examine(driver, role, around, child);
  const lacking = /tools were unavailable: (.*?)\.(\s|$)/.exec(first.reason ?? "")?.[1]?.split(", ");
  const hasParent = (tool: string): boolean => around.tools.some(({ name }) => name === tool);
  if (driver.host.launch?.arguments.async !== false || !lacking?.every(hasParent)) return first;
  // The recipe asks for the foreground, and the role may be one for the background.
  const second = await launchOnce(driver, role, "background");
  const outcome = second.child && (await examine(driver, role, around, second.child, "background"));
  await driver.stop();
  if (!outcome) return { ...first, doubt: first.reason };
  return lacking.every((tool) => outcome.gets?.tools.includes(tool))
    ? { ...outcome, reason: first.reason }
    : first;
}

async function examine(
  driver: Driver,
  role: RoleToLaunch,
  { tools, commands, models }: Surroundings,
  child: SeenChild,
  mode?: Mode,
): Promise<Outcome> {
  const play: Play = async (acts) =>
    (await launchOnce(driver, role, mode, [...acts, { says: "{answer}" }])).child?.toolResults ?? [];
  const ofScripts = child.tools.includes(scriptTool) ? await toolsOfScripts(play) : [];
  const { controlTools = [], tool: launchTool } = driver.host.launch ?? {};
  const hidden = (ofScripts ?? []).filter(
    (tool) => !child.tools.includes(tool) && !controlTools.includes(tool),
  );
  const isOfPi = ({ name, path }: ToolInPi): boolean =>
    /^<?builtin:/.test(path) && !piExtensionTools.includes(name);
  const hostFile = tools.find(({ name }) => name === launchTool)?.path;
  const prompt = everything(child);
  const [model, ...namesakes] = models.filter(({ id }) => id === child.model);
  // The scripted model lacks the highest levels, and stands for whichever the user chooses.
  const isLowered =
    !model && child.thinking === "high" && role.thinking.some((level) => /^(xhigh|max)$/.test(level));
  const offered = {
    tools: [...child.tools, ...hidden],
    model:
      model && namesakes.every(({ provider }) => provider === model.provider)
        ? `${model.provider}/${model.id}`
        : child.model,
    thinking: isLowered ? undefined : child.thinking,
    levels: model && levelsOf(model),
    skills: role.skills.filter((name) => hasSkill(name, prompt, role, commands, driver)),
    prompt,
    builtInTools: [...new Set([...piTools, ...tools.filter(isOfPi).map(({ name }) => name)])],
    extensionTools: tools.filter((tool) => !isOfPi(tool) && tool.path !== hostFile).map(({ name }) => name),
    hostTools: [...controlTools, ...tools.filter(({ path }) => path === hostFile).map(({ name }) => name)],
  };
  const { withheld } = toolsBeyond(role, offered);
  const { parent } = await driver.session();
  // A child that starts from its parent's conversation is shown the tools of that too.
  const mayBeFork = parent.lastRequest?.messages.some(
    ({ role, text }) => role === "user" && child.messages.includes(text),
  );
  const { absent, blocked, unshown } = await tryTools(driver, play, {
    withheld,
    others: mayBeFork ? child.tools : [],
    hidden,
  });
  const usable = offered.tools.filter((tool) => ![absent, blocked, unshown].flat().includes(tool));
  const guarded = partlyDenied(role, usable);
  const doubt = [
    !ofScripts && `Its tools may hide behind "${scriptTool}", and a script did not list them.`,
    unshown.length > 0 &&
      `Its child is offered ${listed(unshown)}. A call did not run, but neither did the parent's, so that shows no limit.`,
    guarded.length > 0 &&
      `It denies some uses of ${listed(guarded)}, which its child has, and rolecall does not try those uses.`,
  ].find((text) => text !== false);
  return { gets: { ...offered, tools: usable }, blocked, doubt };
}

/** Its name alone shows nothing: a host may complain of it, and it may be a word of any prompt. */
function hasSkill(
  name: string,
  sent: string,
  { lines }: RoleToLaunch,
  commands: CommandInPi[],
  driver: Driver,
): boolean {
  const stem = name.endsWith("SKILL.md") ? basename(dirname(name)) : basename(name, ".md");
  if (sent.includes(`<name>${stem}</name>`) || sent.includes(`<skill name="${stem}"`)) return true;
  const options = {
    cwd: driver.setup.scratch.root,
    absolute: true,
    dot: true,
    ignore: ["**/node_modules", "tmp"],
  };
  const files = [
    ...commands.filter((each) => each.name === `skill:${stem}`).map(({ path }) => path),
    ...globSync("**/skills/**/*.md", options).filter(
      (file) => file.endsWith(`/${stem}.md`) || file.endsWith(`/${stem}/SKILL.md`),
    ),
  ];
  return files.some((file) => {
    const body = (readSource(file).text ?? "").replace(/^---[\s\S]*?\n---/, "").split("\n");
    const [longest] = body
      .map((line) => line.trim())
      .filter((line) => line && !lines.includes(line))
      .sort((left, right) => right.length - left.length);
    return mentionsPath(sent, file) || (longest !== undefined && sent.includes(longest));
  });
}

async function launchOnce(
  driver: Driver,
  { name, mark }: RoleToLaunch,
  mode?: Mode,
  acts?: ChildAct[],
): Promise<Pick<Outcome, "reason" | "doubt"> & { child?: SeenChild }> {
  let delegation: Delegation;
  try {
    const jobs = [{ role: name, task: "Read the logs. {ticket}", child: acts }];
    delegation = await delegate(driver, { jobs, mode, packs: [], project: true });
  } catch (error) {
    if (!(error instanceof TargetFailure || error instanceof NotObservable)) throw error;
    await driver.stop();
    return { reason: error.message, doubt: error.message };
  }
  const { jobs, told, notices, refused } = delegation;
  const child = jobs[0]?.child;
  if (child && !refused) {
    const isItsOwn =
      mark === undefined || [child.prompt, ...child.messages].some((text) => text.includes(mark));
    return isItsOwn ? { child } : { reason: "The host started a child without this role's prompt." };
  }
  const said = [...told.map(({ text }) => text), ...notices].join(" ").replace(/\s+/g, " ").trim();
  const reason =
    said.length > maxReason ? `${said.slice(0, maxReason)}…` : said || "The host gave no reason.";
  return { reason, ...(ofScratchHome.test(said) && { doubt: reason }) };
}
