import { createHash } from "node:crypto";
import { lstatSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { ArtifactRecipe } from "../../../../../spec/generated/host-description.ts";
import type { DeliveryProblem, ProblemCause } from "../../../../../spec/generated/operations.ts";
import { customTypes } from "../../../../../spec/profiles/delivery/protocol.ts";
import { isObject, type JsonObject, mapStrings, objectsIn } from "../../../../base/json.ts";
import { atPointer } from "../../../../base/json-pointer.ts";
import { textOf } from "../../../../rig/message-text.ts";
import { paneProblem } from "../../../../rig/panes.ts";
import type { ToolResult } from "../../../../rig/parent.ts";
import type { PiSession } from "../../../../rig/pi-session.ts";
import { NotObservable, type OperationHandlers, TargetFailure } from "../../../../rig/target.ts";
import type { Driver } from "../../../host/driver.ts";
import { DrivenChildren } from "./driven-children.ts";
import { SavedSession } from "./saved-session.ts";

interface Stage {
  recipe: ArtifactRecipe;
  stateFile: string;
  saved: SavedSession;
  children: DrivenChildren;
}

const stages = new WeakMap<Driver, Stage>();

function stageOf(driver: Driver): Stage {
  const stage = stages.get(driver);
  if (!stage) throw new Error('An operation came before "artifactPlaces".');
  return stage;
}

/** Pi's error for a tool that does not exist must not pass for the host's refusal. */
async function callTool(driver: Driver, tool: string, args: object): Promise<ToolResult> {
  const { recipe, saved } = stageOf(driver);
  const parent = await saved.parent();
  const result = await parent.call(tool, args);
  if (!result.isError || parent.lastRequest?.tools.includes(tool)) return result;
  const message = `${driver.host.name} has no tool ${tool}, which its description names.`;
  // The contract asks only for the read tool. The others are rolecall's way to get at a child.
  throw tool === recipe.readTool ? new TargetFailure("reported-error", message) : new NotObservable(message);
}

function problemsIn(text: string, { causes }: ArtifactRecipe): DeliveryProblem[] {
  return Object.entries(causes).flatMap(([cause, pattern]) =>
    new RegExp(pattern).test(text) ? [{ cause: cause as ProblemCause, message: text }] : [],
  );
}

function problemsOf({ isError, text }: ToolResult, recipe: ArtifactRecipe): DeliveryProblem[] {
  if (!isError) return [];
  const known = problemsIn(text, recipe);
  return known.length > 0 ? known : [{ cause: "other", message: text || "An error with no text." }];
}

const filled = (template: JsonObject, id: string): JsonObject =>
  mapStrings(template, (text) => text.replace("{id}", id).replace("{message}", "Do one more thing."));

async function poll(
  session: PiSession,
  { pollCommand, pollIntervalMs: periodMs, pollMs }: ArtifactRecipe,
): Promise<void> {
  if (pollCommand) await session.prompt(pollCommand, "collecting completions");
  else if (!periodMs || (await session.probe("runIntervals", { periodMs })) === 0) await delay(pollMs);
}

/** A poll may take one batch of a log and find nothing to deliver in it, and then only its cursor shows progress. */
function cursorsIn(stateFile: string): string {
  const isFile = lstatSync(stateFile, { throwIfNoEntry: false })?.isFile();
  return String(isFile && readFileSync(stateFile, "utf8").match(/"eventByteCursor":\s*\d+/g));
}

export const artifactOperations: OperationHandlers<Driver> = {
  async artifactPlaces(driver) {
    const { artifacts: recipe, files: { state: stateFile } = {}, name } = driver.host;
    if (!recipe || !stateFile)
      throw new NotObservable(`The description of ${name} needs "artifacts" and "files.state".`);
    const saved = new SavedSession(driver);
    const children = new DrivenChildren(saved, driver.children);
    await saved.open();
    const { sessionId, sessionFile } = saved.first;
    const expand = (template: string): string => {
      const path = template.replace(
        "{sessionHash}",
        createHash("sha256").update(sessionId).digest("hex").slice(0, 16),
      );
      const belowSessions = path.replace(/^\{sessionDir\}/, "");
      return belowSessions === path
        ? driver.setup.scratch.expand(path)
        : join(dirname(sessionFile), belowSessions);
    };
    const { root, receiptLedger, entryKeys = {} } = recipe;
    // A host may write to the last case's artifacts as it leaves that session.
    rmSync(expand(root), { recursive: true, force: true });
    stages.set(driver, { recipe, stateFile: expand(stateFile), saved, children });
    return {
      sessionId,
      artifactRoot: expand(root),
      stateFile: expand(stateFile),
      receiptLedger: expand(receiptLedger),
      entryKeys,
    };
  },

  async readArtifact(driver, { query }) {
    const { recipe } = stageOf(driver);
    const result = await callTool(driver, recipe.readTool, query);
    const summary = atPointer(result, "/raw/structuredContent");
    if (summary === undefined && !result.isError)
      throw new NotObservable(
        `${recipe.readTool} gives no structuredContent, so its reading cannot be judged.`,
      );
    return {
      isError: result.isError,
      text: result.text,
      summary: isObject(summary) ? summary : {},
      events: objectsIn(atPointer(result, "/details/events")),
      outputHistory: objectsIn(atPointer(result, "/details/outputHistory")),
      problems: problemsOf(result, recipe),
    };
  },

  async deliver(driver) {
    const { recipe, stateFile, saved } = stageOf(driver);
    const session = await saved.session();
    let entries = await saved.entries();
    const progress = (): string => `${entries.length} ${recipe.pollCommand ?? cursorsIn(stateFile)}`;
    // The turn that one manifest starts may be followed by another.
    for (let known = ""; known !== progress(); entries = await saved.entries()) {
      known = progress();
      await poll(session, recipe);
      await session.parent.untilIdle();
    }
    const ofKind = (type: string, customType: string): JsonObject[] =>
      entries.filter((entry) => entry.type === type && entry.customType === customType);
    const dataOf = (customType: string): JsonObject[] =>
      objectsIn(ofKind("custom", customType).map(({ data }) => data));
    return {
      entries: dataOf(customTypes.entry),
      receipts: dataOf(customTypes.receipt),
      manifests: ofKind("custom_message", customTypes.manifest).map(
        ({ customType, display, content, details }) => ({
          customType,
          display,
          content: textOf(content),
          details,
        }),
      ),
      problems: session.takeNotices().flatMap((notice) => problemsIn(notice, recipe)),
    };
  },

  async driveParent(driver, { action }) {
    const { saved } = stageOf(driver);
    const session = await saved.session();
    if (action === "busy") {
      driver.restartAfterCase();
      await session.parent.startTurn();
      return {};
    }
    await session.parent.endTurn();
    if (action === "reload") await session.reload();
    if (action === "other-session") await saved.resumeOther();
    if (action === "first-session") await saved.resumeFirst();
    await session.probe("hello", {});
    return {};
  },

  async spawnSubagent(driver, { arguments: args, source = "interactive", failsAtStart }) {
    if (source !== "interactive") throw new NotObservable(`No recipe starts a ${source} subagent.`);
    const { recipe, children } = stageOf(driver);
    const { scratch } = driver.setup;
    const problem = paneProblem(recipe.multiplexer);
    if (problem) throw new NotObservable(`${driver.host.name} opens its children in ${problem}`);
    // The parent has loaded its extensions already, so only the child meets this one.
    const brokenExtension = join(scratch.agentDir, "extensions", "fails-at-start.js");
    if (failsAtStart) scratch.write(brokenExtension, 'throw new Error("This child cannot start.");\n');
    const child = children.expect();
    const result = await callTool(driver, recipe.spawnTool, {
      task: child.task,
      ...recipe.spawnArguments,
      ...args,
    });
    const id = atPointer(result, recipe.idAt);
    if (result.isError || typeof id !== "string")
      return { problems: problemsOf({ ...result, isError: true }, recipe) };
    driver.restartAfterCase();
    child.folder = String(atPointer(result, recipe.folderAt));
    children.byId.set(id, child);
    await (failsAtStart ? children.untilLogged(child, "process_exited", 1) : children.untilAsking(child));
    rmSync(brokenExtension, { force: true });
    return { id, folder: child.folder, problems: [] };
  },

  async endSubagentTurn(driver, ending) {
    const { recipe, children } = stageOf(driver);
    await children.endTurn(ending, recipe.childWritesOutput);
    return {};
  },

  async messageSubagent(driver, { id }) {
    const { recipe, children } = stageOf(driver);
    const { messageTool, messageArguments = { id, message: "{message}" } } = recipe;
    const result = await callTool(driver, messageTool, filled(messageArguments, id));
    if (!result.isError) await children.untilAsking(children.get(id));
    return { problems: problemsOf(result, recipe) };
  },

  async cancelSubagent(driver, { id }) {
    const { recipe, children } = stageOf(driver);
    const request = children.get(id).agent?.held;
    const result = await callTool(driver, recipe.cancelTool, filled(recipe.cancelArguments ?? { id }, id));
    // A host may answer before the process has ended, and one that refuses never ends it.
    const patienceMs = result.isError ? 1000 : driver.setup.options.timeoutMs;
    const isGone = await Promise.race([
      request?.closed.then(() => true) ?? true,
      delay(patienceMs, false, { ref: false }),
    ]);
    return { isGone, problems: problemsOf(result, recipe) };
  },
};
