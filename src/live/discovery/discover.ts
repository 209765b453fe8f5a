import { stringify } from "yaml";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { printable } from "../../base/printable.ts";
import { propertiesOf } from "../ranking/schemas.ts";
import { answerFormats, asksForAForm, finishBy, withAnswerRoute } from "./answer.ts";
import { type FirstLaunch, type Known, LaunchSearch } from "./first-launch.ts";
import { findFolders, findRefresh, locationAt, usualFolders } from "./folders.ts";
import { findListing } from "./listing.ts";
import {
  extraLines,
  limitStyles,
  saysHowToWrite,
  unattended,
  unattendedStyles,
  without,
} from "./role-styles.ts";
import { trialRole as role, type Trial, type TrialLaunches, trialLimit } from "./trial-launches.ts";

/** The search for a first launch ends after this many of a single operation's deadlines. */
const deadlines = 4;
const slowLaunchMs = 10_000;
const maxLimitStyles = 6;

export interface Undrivable {
  message: string;
  /** The first few lines of the message that say what was tried, and what came of it. */
  attempts: string[];
  /** Pi started with the host in some attempt, or might have with a program that is missing. */
  mayLoad: boolean;
}

/** Fills in the driver's description from the running host. Where no launch works, returns what to tell its author. */
export async function discover(trials: TrialLaunches, known: Known): Promise<Undrivable | undefined> {
  const { driver } = trials;
  const { host } = driver;
  const { given } = known;
  const deadlineMs = deadlines * driver.setup.options.timeoutMs;
  const search = new LaunchSearch(trials, known, deadlineMs);
  const first = await search.run();
  if (!first) return undrivable(trials, search, deadlineMs);

  const { folder } = first.planted;
  const [plainest] = search.tried;
  const added = Object.keys(trials.launch.arguments).filter((key) => !plainest?.[0].includes(`"${key}"`));
  if (plainest?.[0].startsWith(`${trials.launch.tool} `) && added.length > 0)
    driver.notes.add(
      `Without ${added.join(" and ")}, no child started. The host said: ${excerpt(plainest[1])}`,
    );
  if (!saysHowToWrite(given.write)) await hasten(trials, first);
  await findAnswer(trials, first, given.launch);
  if (!given.refresh && !given.list?.refresh) await findRefresh(trials, folder);
  if (!saysHowToWrite(given.write)) await findStyle(trials, first);
  host.write = { ...host.write, keys: given.write?.keys };
  const guess = known.guess(search.tools);
  const likely = [...usualFolders, ...(guess?.locations.map(({ path }) => path) ?? [])];
  host.locations = given.locations ?? (await findFolders(trials, folder, likely));
  host.list = given.list ?? (await findListing(trials, guess?.list));
  return undefined;
}

/** A suite of two hundred launches would take an hour on a host that waits for a user at each one. */
async function hasten(trials: TrialLaunches, first: FirstLaunch): Promise<void> {
  const { host } = trials.driver;
  const { write = {} } = host;
  for (const style of first.trial.ms > slowLaunchMs ? unattendedStyles(write, trials.shipped) : []) {
    host.write = style;
    const trial = await trials.launchNew(first.planted.folder, { name: first.planted.name });
    if (trial.works && trial.ms < first.trial.ms / 2) {
      first.trial = trial;
      return;
    }
  }
  host.write = write;
}

async function findAnswer(
  trials: TrialLaunches,
  { trial, planted }: FirstLaunch,
  given?: Partial<LaunchRecipe>,
): Promise<void> {
  const { host } = trials.driver;
  if (given?.result) return;
  const retry = (recipe: LaunchRecipe): Promise<Trial> => {
    host.launch = { ...recipe, result: "message" };
    return trials.run([planted.name], { project: planted.folder.startsWith("{cwd}"), refresh: false });
  };
  const plain = trials.launch;
  const { prompt = "", messages = [] } = trial.jobs[0]?.child ?? {};
  const instructions = trial.hasAnswer || trial.hasAnswerInFile ? "" : [prompt, ...messages].join("\n");
  for (const answerFormat of answerFormats(instructions)) {
    const recipe = { ...plain, answerFormat };
    const next = await retry(recipe);
    if (!next.hasAnswer) continue;
    host.launch = await withAnswerRoute(trials, recipe, next, retry);
    return;
  }
  let found = trial.failure ? undefined : await withAnswerRoute(trials, plain, trial, retry);
  if (!(trial.hasAnswer || trial.hasAnswerInFile || found?.collect) && plain.controlTools) {
    // The child may have to hand in its answer through a tool of another name.
    const inParent = (await trials.tools()).map(({ name }) => name);
    const others = trial.offered.filter(
      ({ name }) => ![...piTools, ...inParent, plain.finishTool].includes(name),
    );
    for (const tool of others.slice(0, 2)) {
      const recipe = { ...plain, ...finishBy(tool) };
      const next = await retry(recipe);
      if (!next.hasAnswer) continue;
      found = await withAnswerRoute(trials, recipe, next, retry);
      break;
    }
  }
  host.launch = {
    ...(found ?? { ...plain, result: "tool" }),
    answerInFile: trial.hasAnswerInFile || undefined,
    // The host cannot be blamed for losing an answer that was not in the form that it asked for.
    ...(asksForAForm.test(instructions) &&
      !found?.collect &&
      found?.finishTool === plain.finishTool && { result: "unknown" }),
  };
}

/** Drops each key that a role does not need, and finds the key and the spelling that limit its tools. */
async function findStyle(trials: TrialLaunches, { planted: { folder }, trial }: FirstLaunch): Promise<void> {
  const { host } = trials.driver;
  host.locations = [...new Set([...host.locations.map(({ path }) => path), folder])].map(locationAt);
  let style = host.write ?? {};
  for (const line of extraLines(style).filter((each) => !unattended.test(each))) {
    host.write = without(style, line);
    if ((await trials.launchNew(folder, role)).works) style = host.write;
  }
  const misfit = ({ jobs }: Trial): number => {
    const tools = jobs[0]?.child?.tools.filter((tool) => piTools.includes(tool)) ?? piTools;
    return (
      10 * trialLimit.filter((tool) => !tools.includes(tool)).length +
      tools.filter((tool) => !trialLimit.includes(tool)).length
    );
  };
  let best = { style, misfit: misfit(trial) };
  const others = limitStyles(style, trials.shipped).filter(
    (each) => JSON.stringify(each) !== JSON.stringify(style),
  );
  for (const other of others.slice(0, maxLimitStyles)) {
    if (best.misfit === 0) break;
    host.write = other;
    const next = await trials.launchNew(folder, role);
    if (next.works && misfit(next) < best.misfit) best = { style: other, misfit: misfit(next) };
  }
  host.write = best.style;
}

function excerpt(said: string): string {
  const text = said.replace(/\s+/g, " ").trim();
  return text.length > 400 ? `${text.slice(0, 400)}…` : text || "nothing";
}

function undrivable({ driver }: TrialLaunches, search: LaunchSearch, deadlineMs: number): Undrivable {
  const { tools, tried, triedStyles, triedPanes, folders, atStart, isOutOfTime } = search;
  const panes = triedPanes.map(({ multiplexer }) => (multiplexer ? "tmux" : "a stand-in for Herdr"));
  const signatures = tools.map(
    ({ name, parameters }) =>
      `${name}(${propertiesOf(parameters)
        .map(([key]) => key)
        .join(", ")})`,
  );
  const cause =
    tools.length === 0
      ? "It registered no tool, so it does not seem to be a host."
      : tried.size === 0
        ? "None of its tools seems to take a role and a task, so it may not be a host."
        : `No call launched a role that rolecall had written${isOutOfTime ? `, within ${deadlineMs / 1000} s` : ""}.`;
  const [, tool = tools[0]?.name ?? "TOOL", args = '{"ROLE":"{role}","TASK":"{task}"}'] =
    /^(\S+) (.*)/.exec([...tried.keys()][0] ?? "") ?? [];
  const start = {
    locations: [locationAt(usualFolders[0] ?? "")],
    launch: { tool, arguments: JSON.parse(args) },
  };
  const lacks = search.lacksTmux ? ["It asks for tmux, which is not installed."] : [];
  const unsimulated = [...new Set(driver.everUnsimulated)].join(", ");
  if (unsimulated) lacks.push(`It ran what rolecall's stand-in does not simulate: ${unsimulated}.`);
  const calls = [...tried]
    .slice(0, 6)
    .flatMap(([call, said]) => [`Tried ${call}`, `  It said: ${excerpt(said)}`]);
  const lines = [
    `rolecall could not drive ${driver.hostPackage.name}, so it gives no verdict. ${cause}`,
    ...(signatures.length > 0 ? [`Its tools: ${signatures.join(", ")}`] : []),
    `Roles were written in ${[...folders].join(", ")}, in ${new Set(triedStyles).size} forms${panes.length > 0 ? `, also with ${panes.join(" and ")}` : ""}.`,
    ...lacks,
    ...(atStart ? [`While Pi started: ${excerpt(atStart)}`] : []),
    ...calls,
    "Save what it needs as rolecall-host.yaml beside its package.json. Every key is optional, and docs/host-descriptions.md has the others, such as env, plant and write. For a start:",
    ...stringify(start, { flowCollectionPadding: true })
      .trimEnd()
      .split("\n")
      .map((line) => `  ${line}`),
  ];
  const shown = (line: string): string => printable(driver.setup.scratch.abbreviate(line));
  return {
    message: lines.map(shown).join("\n"),
    attempts: [...lacks, ...calls].slice(0, 3).map(shown),
    mayLoad: search.hasLoaded || search.lacksTmux,
  };
}
