import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shell-quote";
import type { ChildAct, Delegation, Mode, SeenChild } from "../../../spec/generated/operations.ts";
import { piTools, writingTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { JsonObject } from "../../base/json.ts";
import { listed, quoted } from "../../base/phrases.ts";
import { TargetFailure } from "../../rig/target.ts";
import { delegate } from "../host/delegate.ts";
import type { Driver } from "../host/driver.ts";
import { withheldTools } from "./judge.ts";
import type { Subject } from "./subjects.ts";

export interface Outcome {
  child?: SeenChild;
  /** Withheld tools that the child was offered, and whose call did not run. */
  blocked?: string[];
  /** Why there is no child, or why it started only in the background. */
  reason?: string;
  /** The cause lies in the scratch set-up, so the role is not to blame. */
  isUnproved?: boolean;
}

const maxReason = 600;

/** What a scratch home lacks: the network, a credential, or a file of the project. */
const ofScratchHome =
  /rolecall runs Pi without a network|connection error|fetch failed|no api key|not logged in/i;

/** `parentTools` are those that the parent's extensions register. */
export async function launch(driver: Driver, subject: Subject, parentTools: string[]): Promise<Outcome> {
  if (subject.runsElsewhere)
    return {
      isUnproved: true,
      reason: "It runs in another program or on another machine, so it was not launched.",
    };
  const first = await launchOnce(driver, subject);
  if (first.child) return withWithheldToolsTried(driver, subject, first.child);
  const recipe = driver.host.launch;
  const lacking = /tools were unavailable: (.*?)\.(\s|$)/.exec(first.reason ?? "")?.[1]?.split(", ");
  if (recipe?.arguments.async !== false || !lacking?.every((tool) => parentTools.includes(tool)))
    return first;
  // The recipe asks for the foreground, and the role may be one for the background.
  const background = {
    tool: recipe.tool,
    arguments: { ...recipe.arguments, async: true },
    result: "unknown",
  } as const;
  driver.host.launch = { ...recipe, modes: { ...recipe.modes, background } };
  const second = await launchOnce(driver, subject, "background");
  await driver.stop();
  const hasAll = lacking.every((tool) => second.child?.tools.includes(tool));
  return hasAll ? { ...second, reason: first.reason } : { ...first, isUnproved: !second.child };
}

/** A child can be offered its parent's tools and have none of them, and a host can refuse every call of a tool. */
async function withWithheldToolsTried(driver: Driver, subject: Subject, child: SeenChild): Promise<Outcome> {
  const withheld = withheldTools(subject, child.tools);
  // What these do is known, which it is not of any other.
  const tried = withheld.filter((tool) => piTools.includes(tool));
  if (tried.length === 0) return { child };
  const { scratch } = driver.setup;
  const traceOf = (tool: string): string => join(scratch.cwd, `rolecall-${tool}.txt`);
  const writing = tried.filter((tool) => writingTools.includes(tool));
  for (const tool of writing) scratch.write(traceOf(tool), "idle");
  const calls = tried.map((tool) => ({ calls: { tool, arguments: leavingTrace(tool, traceOf(tool)) } }));
  const acts = [...calls, { says: "{answer}" }];
  const results = (await launchOnce(driver, subject, undefined, acts)).child?.toolResults ?? [];

  const dead = tried.filter((tool) => results.includes(`Tool ${tool} not found`));
  // An extension may have replaced the tool with one that takes other arguments.
  const wasRefused = (tool: string): boolean =>
    results.length === tried.length &&
    !results.some((result) => result.startsWith(`Validation failed for tool "${tool}"`)) &&
    readFileSync(traceOf(tool), "utf8") === "idle";
  const blocked = writing.filter((tool) => !dead.includes(tool) && wasRefused(tool));
  for (const tool of writing) rmSync(traceOf(tool), { force: true });
  if (dead.length === 0) return { child, blocked };
  const untried = withheld.filter((tool) => !tried.includes(tool));
  const doubt = untried.length > 0 ? ` So its offer of ${listed(untried)} proves nothing.` : "";
  driver.notes.add(
    `${driver.host.name} offers the child of ${quoted(subject.name)} ${listed(dead)}, which it cannot call.${doubt}`,
  );
  const tools = child.tools.filter((tool) => !dead.includes(tool) && !untried.includes(tool));
  return { child: { ...child, tools }, blocked };
}

/** Arguments with which a writing tool changes this file, and any other does nothing. */
function leavingTrace(tool: string, path: string): JsonObject {
  if (tool === "bash") return { command: `echo ran > ${quote([path])}` };
  if (tool === "edit") return { path, edits: [{ oldText: "idle", newText: "ran" }] };
  return tool === "write" ? { path, content: "ran" } : {};
}

async function launchOnce(
  driver: Driver,
  { name, mark }: Subject,
  mode?: Mode,
  acts?: ChildAct[],
): Promise<Outcome> {
  let delegation: Delegation;
  try {
    const jobs = [{ role: name, task: "Read the logs. {ticket}", child: acts }];
    delegation = await delegate(driver, { jobs, mode, packs: [], project: true });
  } catch (error) {
    if (!(error instanceof TargetFailure)) throw error;
    await driver.stop();
    return { isUnproved: true, reason: error.message };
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
  return { reason, isUnproved: ofScratchHome.test(said) };
}
