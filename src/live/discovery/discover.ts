import { stringify } from "yaml";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { printable } from "../../base/printable.ts";
import { NotApplicable, NotObservable } from "../../rig/target.ts";
import { answersLater } from "../ranking/recipes.ts";
import { propertiesOf } from "../ranking/schemas.ts";
import { roleWords, saidWords } from "../ranking/words.ts";
import { answerFormats, finishBy, withAnswerRoute } from "./answer.ts";
import { proveTools } from "./control-tools.ts";
import { type FirstLaunch, type Known, LaunchSearch } from "./first-launch.ts";
import { findFolders, findRefresh, locationAt, usualFolders } from "./folders.ts";
import { findLimit } from "./limit.ts";
import { findListing } from "./listing.ts";
import { findMode } from "./modes.ts";
import { extraLines, saysHowToWrite, unattendedStyles, without } from "./role-styles.ts";
import { trialRole as role, type Trial, type TrialLaunches } from "./trial-launches.ts";

/** The search for a first launch ends after this many of a single operation's deadlines. */
const deadlines = 4;
const slowLaunchMs = 10_000;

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
  if (!first && !search.broken) return undrivable(trials, search, deadlineMs);
  if (!first) {
    // The cases then fail with the host's own error.
    driver.isInDoubt = true;
    Object.assign(host, { launch: search.broken, write: search.triedStyles[0], refresh: "restart" });
    host.locations = given.locations ?? usualFolders.map(locationAt);
    return undefined;
  }

  const { folder } = first.planted;
  const [plainest] = search.tried;
  const added = Object.keys(trials.launch.arguments).filter((key) => !plainest?.[0].includes(`"${key}"`));
  if (plainest?.[0].startsWith(`${trials.launch.tool} `) && added.length > 0)
    driver.notes.add(
      `Without ${added.join(" and ")}, no child started. The host said: ${excerpt(plainest[1])}`,
    );
  if (!saysHowToWrite(given.write)) await hasten(trials, first);
  const hasAnswer = await findAnswer(trials, first, given.launch);
  if (!given.refresh && !given.list?.refresh) await findRefresh(trials, folder);
  host.locations = [...new Set([...host.locations.map(({ path }) => path), folder])].map(locationAt);
  if (!saysHowToWrite(given.write)) await dropSpareKeys(trials, folder);
  const limited = await findLimit(trials, folder, first.trial, !saysHowToWrite(given.write));
  host.write = { ...host.write, keys: given.write?.keys };
  const guess = known.guess(search.tools);
  const likely = [...usualFolders, ...(guess?.locations.map(({ path }) => path) ?? [])];
  host.locations = given.locations ?? (await findFolders(trials, folder, likely));
  if (limited && !host.write.otherLimit) await proveTools(trials, limited.offered);
  if (!hasAnswer && answersLater(trials.launch) && !given.launch?.arguments) await preferForeground(trials);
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

/** False if no launch has brought the parent its answer. */
async function findAnswer(
  trials: TrialLaunches,
  { trial, planted }: FirstLaunch,
  given?: Partial<LaunchRecipe>,
): Promise<boolean> {
  const { host } = trials.driver;
  if (given?.result) return true;
  let hasCome = trial.hasAnswer || trial.hasAnswerInFile;
  const retry = async (recipe: LaunchRecipe, expectsAnswer?: boolean): Promise<Trial> => {
    host.launch = { ...recipe, result: "message" };
    const next = await trials.run([planted.name], {
      project: planted.folder.startsWith("{cwd}"),
      refresh: false,
      expectsAnswer,
    });
    hasCome ||= next.hasAnswer;
    return next;
  };
  const plain = trials.launch;
  const { prompt = "", messages = [] } = trial.jobs[0]?.child ?? {};
  const instructions = trial.hasAnswer || trial.hasAnswerInFile ? "" : [prompt, ...messages].join("\n");
  for (const answerFormat of answerFormats(instructions)) {
    const recipe = { ...plain, answerFormat };
    const next = await retry(recipe);
    if (!next.hasAnswer) continue;
    host.launch = await withAnswerRoute(trials, recipe, next, retry);
    return true;
  }
  let found = trial.failure ? undefined : await withAnswerRoute(trials, plain, trial, retry);
  if (!hasCome) {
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
    ...(saidWords.asksForAForm.test(instructions) && !hasCome && { result: "unknown" }),
  };
  return hasCome;
}

async function dropSpareKeys(trials: TrialLaunches, folder: string): Promise<void> {
  const { host } = trials.driver;
  let style = host.write ?? {};
  for (const line of extraLines(style).filter((each) => !roleWords.unattended.test(each))) {
    host.write = without(style, line);
    if ((await trials.launchNew(folder, role)).works) style = host.write;
  }
  host.write = style;
}

/** Where the usual launch gives no answer and the host can also wait for its child, the cases use that way. */
async function preferForeground(trials: TrialLaunches): Promise<void> {
  try {
    await findMode(trials, "foreground");
  } catch (error) {
    if (error instanceof NotApplicable || error instanceof NotObservable) return;
    throw error;
  }
  const {
    modes: { foreground, ...others } = {},
    tool,
    arguments: args,
    after,
    idAt,
    idPattern,
    result,
  } = trials.launch;
  const background = { tool, arguments: args, after, idAt, idPattern, result };
  trials.setLaunch({ ...foreground, modes: { ...others, background } });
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
  const lacks = [...search.paneProblems].map((problem) => `It asks for ${problem}`).concat(driver.lack ?? []);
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
    mayLoad: search.hasLoaded || search.paneProblems.size > 0,
  };
}
