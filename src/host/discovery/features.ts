// A host's further ways to launch, and the further keys that it reads. Each is looked for when a case first needs it.
import { mkdirSync } from "node:fs";
import { parse } from "yaml";
import type { Feature, GivenKeys } from "../../../spec/generated/case-file.ts";
import type { ModeRecipe, Modes } from "../../../spec/generated/host-description.ts";
import type { SeenChild } from "../../../spec/generated/operations.ts";
import type { Host } from "../../descriptions/resolve-host.ts";
import { isObject, type JsonObject } from "../../json.ts";
import type { ToolInPi } from "../../pi/inside/probe-protocol.ts";
import { type ModelRequest, scriptedProvider } from "../../pi/scripted-model.ts";
import { NotApplicable, NotObservable, TargetFailure } from "../../pi/target.ts";
import { launchRecipeOf, otherFolder } from "../delegate.ts";
import type { Driver } from "../driver.ts";
import { recipeFor } from "../recipes.ts";
import { learnFromChild, withAnswerRoute } from "./answer.ts";
import {
  choicesOf,
  hasType,
  idCalls,
  idPlaces,
  roleCalls,
  type Template,
  unsetParameters,
  withParameter,
} from "./calls.ts";
import { denyKey, unique } from "./role-styles.ts";
import { namesTools } from "./shipped.ts";
import type { Trial, Trials } from "./trials.ts";

const role = { name: "lookout" };
const inOrder = /chain|step|sequen|pipeline|serial/i;
const maxCandidates = 3;

export class Features {
  private readonly trials: Trials;
  private readonly searches = new Map<Feature, Promise<void>>();

  constructor(trials: Trials) {
    this.trials = trials;
  }

  /** Throws, with the evidence, unless the host has it. */
  require(feature: Feature): Promise<void> {
    const search = this.searches.get(feature) ?? this.search(feature);
    this.searches.set(feature, search);
    return search;
  }

  /** Pi may die of what an earlier case left behind, and that is no fault of this feature's cases. */
  private async search(feature: Feature, isFirstTry = true): Promise<void> {
    try {
      await this.find(feature);
    } catch (error) {
      if (!(error instanceof TargetFailure)) throw error;
      if (!isFirstTry) throw new NotObservable(`rolecall could not look for "${feature}". ${error.message}`);
      await this.trials.driver.stop();
      await this.search(feature, false);
    }
  }

  private async find(feature: Feature): Promise<void> {
    const { driver } = this.trials;
    const launch = launchRecipeOf(driver);
    switch (feature) {
      case "concurrent":
      case "unlimited": {
        const isFree = feature === "unlimited";
        const trial = await this.trials.launchNew(
          folderOf(this.trials),
          { ...role, ...(isFree && { omit: ["tools"] }) },
          isFree ? {} : { mode: feature },
        );
        const refusal = trial.told.find(
          ({ text }) => !trial.jobs.some(({ answer }) => text.includes(answer)),
        );
        // A child that starts and then goes wrong is for the cases to judge.
        return need(
          trial.jobs.every(({ child }) => child),
          `The host refuses ${isFree ? "a role without a limit" : "two calls at once"}: ${driver.setup.scratch.abbreviate(refusal?.text ?? "").slice(0, 200)}`,
        );
      }
      case "packs":
        return need(
          driver.host.profiles.includes("role-packs"),
          "The host does not claim to take role packs.",
        );
      case "inherits":
        return need(
          launch.childFollows !== "settings",
          "Its description says that a child follows the settings.",
        );
      case "previous": {
        await this.require("chain");
        const tool = (await this.trials.tools()).find(
          ({ name }) => name === this.trials.launch.modes?.chain?.tool,
        );
        return need(
          JSON.stringify(tool ?? "").includes("{previous}"),
          "Its chain's tool does not mention {previous}.",
        );
      }
      case "model":
      case "thinking":
      case "skills":
      case "denies":
      case "staysAlone":
        return driver.host.write?.keys?.[feature] ? undefined : findKey(this.trials, feature);
      default:
        return recipeFor(launch, feature) ? undefined : findMode(this.trials, feature);
    }
  }
}

function need(isThere: boolean, otherwise: string): void {
  if (!isThere) throw new NotApplicable(otherwise);
}

function folderOf({ driver }: Trials): string {
  const { locations } = driver.host;
  return (locations.findLast(({ layer }) => layer === "user") ?? locations.at(-1))?.path ?? "";
}

async function findMode(trials: Trials, mode: keyof Modes): Promise<void> {
  const { driver } = trials;
  const { modes } = trials.launch;
  const inParent = (await trials.tools()).map(({ name }) => name);
  // A mode may have control tools of its own. One that the parent has too is a leak, which the cases must see.
  const onStart = ({ definitions }: ModelRequest): void =>
    learnFromChild(
      trials,
      definitions.filter(({ name }) => !inParent.includes(name)),
    );
  const attempt = async (recipe: ModeRecipe): Promise<Trial & { works: boolean }> => {
    trials.setLaunch({ modes: { ...modes, [mode]: { ...recipe, result: "message" } } });
    const prepare = (): unknown => mkdirSync(driver.expand(otherFolder), { recursive: true });
    return trials.launchNew(folderOf(trials), role, { mode, prepare, onStart });
  };
  const candidates = unique(await modeCalls(trials, mode)).slice(0, maxCandidates);
  let refusal: string | undefined;
  for (const candidate of candidates) {
    const trial = await attempt(candidate);
    const [first, second] = trial.jobs;
    // A resumed child may have lost its role, which is for the cases to say. It must remember its first task.
    const works =
      mode === "resumed"
        ? second?.child?.messages.join().includes(first?.task ?? "")
        : trial.jobs.length > 0 && trial.jobs.every(({ child }) => child);
    if (!works) {
      refusal ??= `${candidate.tool} ${JSON.stringify(candidate.arguments)} was answered: ${trial.told.at(-1)?.text.slice(0, 200) ?? trial.said}`;
      continue;
    }
    const recipe = await withAnswerRoute(trials, candidate, trial, attempt);
    if (
      (mode === "background" && recipe.result === "tool") ||
      (mode === "foreground" && recipe.result !== "tool")
    )
      continue;
    return trials.setLaunch({ modes: { ...modes, [mode]: recipe } });
  }
  trials.setLaunch({ modes });
  if (refusal)
    throw new NotObservable(
      `rolecall could not drive the mode "${mode}". ${driver.setup.scratch.abbreviate(refusal)}`,
    );
  throw new NotApplicable(
    `The schemas of ${(await trials.tools()).map(({ name }) => name).join(", ")} show no mode "${mode}".`,
  );
}

async function modeCalls(trials: Trials, mode: keyof Modes): Promise<ModeRecipe[]> {
  const { launch } = trials;
  await trials.driver.beginCase();
  const { parent } = await trials.driver.sessionWithPacks([], true);
  for (const { tool, arguments: args } of launch.before ?? []) await parent.call(tool, args);
  // A tool that the model is not offered is no way to launch.
  const { tools: offered } = await parent.listenOnce();
  const tools = (await trials.tools()).filter(({ name }) => name === launch.tool || offered.includes(name));
  const own = tools.find(({ name }) => name === launch.tool);
  if (!own) return [];
  const plain = { tool: launch.tool, arguments: launch.arguments };
  const following = { after: launch.after, idAt: launch.idAt, idPattern: launch.idPattern };
  const all = [...unsetParameters({ ...plain, arguments: {} }, own), ...unsetParameters(plain, own)];
  const changed = (key: string, value: unknown): ModeRecipe => ({
    ...withParameter(plain, own, key, value),
    ...following,
  });

  if (mode === "parallel" || mode === "chain") return listCalls(tools, plain, own, mode);
  if (mode === "elsewhere")
    return all
      .filter(([key]) => /^(cwd|workdir|working_?dir(ectory)?)$/i.test(key))
      .map(([key]) => changed(key, "{folder}"));
  if (mode === "resumed") {
    const calls = idCalls(tools, /resume|continue|follow/i, true);
    if (calls.length === 0) return [];
    const { result, told } = await trials.launchNew(folderOf(trials), role);
    const seen = { text: told.map(({ text }) => text).join("\n"), details: result?.details };
    return calls.flatMap(({ idKey, ...call }) => {
      const [place = { idAt: "/details/id" }, ...others] = idPlaces(seen, idKey);
      const isOwn = call.tool === plain.tool && !JSON.stringify(call).includes('"resume",');
      const args =
        isOwn &&
        Object.keys(call.arguments).every(
          (key) => key === idKey.name || plain.arguments[key] === call.arguments[key],
        )
          ? { ...plain.arguments, ...call.arguments }
          : call.arguments;
      return [place, ...others].map((each) => ({ tool: call.tool, arguments: args, ...each }));
    });
  }

  const isLater = mode === "background";
  const later = /^(async|background|run_?in_?background|detach(ed)?)$/i;
  const now = /^(wait|block(ing)?|sync|foreground)$/i;
  const switches = all.flatMap(([key, schema]): ModeRecipe[] => {
    if (hasType(schema, "boolean"))
      return later.test(key) || now.test(key) ? [changed(key, later.test(key) === isLater)] : [];
    const choice = choicesOf(schema).find((each) => (isLater ? later : now).test(each));
    return choice && /mode|exec|run/i.test(key) ? [changed(key, choice)] : [];
  });
  const named = isLater ? /dispatch|spawn|background|async|start/i : /run|sync|foreground/i;
  const others = roleCalls(tools, role.name).filter(
    ({ tool, holder, isList, takesTask, score }) =>
      takesTask &&
      !isList &&
      score > 7 &&
      (holder ? named.test(holder) : tool !== plain.tool && named.test(tool)),
  );
  return [...switches, ...others.map(({ tool, arguments: args }) => ({ tool, arguments: args }))];
}

function listCalls(
  tools: ToolInPi[],
  plain: Template,
  own: ToolInPi,
  mode: "parallel" | "chain",
): ModeRecipe[] {
  const wanted = mode === "chain" ? inOrder : /parallel|batch|many|fan/i;
  const fromSchemas = roleCalls(tools, role.name, wanted)
    .filter(({ isList, takesTask, score }) => isList && takesTask && score > 6)
    .filter(({ holder, tool }) => inOrder.test(`${tool} ${holder}`) === (mode === "chain"))
    .map(({ tool, arguments: args }) => ({ tool, arguments: args }));
  // What the plain launch needs beside its role and task, such as a backend, these need too.
  const needed = Object.entries(plain.arguments).filter(
    ([, value]) => !/\{|A short check/.test(JSON.stringify(value)),
  );
  return [
    ...fromSchemas,
    ...examplesIn(own).filter((call) => wanted.test(JSON.stringify(call.arguments))),
  ].map((call) =>
    call.tool === plain.tool
      ? {
          ...call,
          arguments: {
            ...Object.fromEntries(
              needed.filter(([key]) => !JSON.stringify(call.arguments).includes(`"${key}":`)),
            ),
            ...call.arguments,
          },
        }
      : call,
  );
}

/** A tool whose schema says only "an object" may spell its calls out in its description, as `{tasks:[{agent,task}]}`. */
function examplesIn({ name, description }: ToolInPi): Template[] {
  const examples = description.match(/\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}/g) ?? [];
  return examples.flatMap((example) => {
    const text = example
      .replace(/,\s*(\w+\?|\.\.\.|…)/g, "")
      .replace(
        /(?<=[{,]\s*)(agent|role|task|prompt)(?=\s*[,}])/g,
        (key) => `${key}:"{${/agent|role/.test(key) ? "role" : "task"}}"`,
      )
      .replace(/(?<=\w):/g, ": ");
    try {
      const args: unknown = parse(text, { logLevel: "error" });
      return isObject(args) && /\[.*"\{role\}"/.test(text)
        ? [{ tool: name, arguments: args as JsonObject }]
        : [];
    } catch {
      return [];
    }
  });
}

interface KeySearch {
  /** Lines that the host's own examples show. One counts even if it has no effect, which is then a failure. */
  documented: string[];
  others: string[];
  given: GivenKeys;
  hasEffect(child: SeenChild): boolean;
}

function keySearch({ shipped }: Trials, key: keyof GivenKeys): KeySearch {
  const shown = (matches: (name: string, line: string) => boolean): string[] =>
    shipped.lines(matches).map(([name]) => `${name}: {value}`);
  switch (key) {
    case "model": {
      const whole = `model: ${scriptedProvider}/{value}`;
      return {
        documented: shown((name, line) => name === "model" && /^model: *["']?[\w-]+\/\w/.test(line)).map(
          () => whole,
        ),
        others: [whole, `provider: ${scriptedProvider}\nmodel: {value}`, "model: {value}"],
        given: { model: "other" },
        hasEffect: ({ model }) => model === "other",
      };
    }
    case "thinking":
      return {
        documented: shown(
          (name, line) => /thinking|effort|reasoning/i.test(name) && /: *["']?(low|medium|high)\b/.test(line),
        ),
        others: ["thinking: {value}"],
        given: { thinking: "high" },
        hasEffect: ({ thinking }) => thinking === "high",
      };
    case "skills":
      return {
        documented: [],
        others: shipped.words(/skills/).length > 0 ? ["skills: {value}"] : [],
        given: { skills: ["knots"] },
        hasEffect: ({ prompt, messages }) => [prompt, ...messages].join().includes("knots"),
      };
    case "denies":
      return {
        documented: shown((name, line) => denyKey.test(name) && namesTools(line)),
        others: [
          ...shown((name) => denyKey.test(name)),
          ...shipped.words(denyKey).map((name) => `${name}: {value}`),
        ],
        given: { denies: ["bash"] },
        hasEffect: ({ tools }) => tools.includes("read") && !tools.includes("bash"),
      };
    case "staysAlone":
      return {
        documented: shipped
          .lines((name) =>
            /^(spawning|can_?(spawn|delegate)|allow_?(subagents|delegation|spawn))$/i.test(name),
          )
          .map(([name]) => `${name}: false`),
        others: [],
        given: { staysAlone: true },
        hasEffect: () => true,
      };
  }
}

async function findKey(trials: Trials, key: keyof GivenKeys): Promise<void> {
  const { driver } = trials;
  const { write } = driver.host;
  const { documented, others, given, hasEffect } = keySearch(trials, key);
  const use = (line: string): void => {
    driver.host.write = { ...write, keys: { ...write?.keys, [key]: line } };
  };
  const lines = [...new Set([...documented, ...others])].slice(0, maxCandidates);
  for (const line of lines) {
    use(line);
    const prepare = (): void =>
      driver.setup.scratch.write(...skillFile(driver.expand("{agentDir}"), "knots"));
    const { works, jobs } = await trials.launchNew(
      folderOf(trials),
      { ...role, tools: ["read", "bash"], keys: given },
      { prepare },
    );
    if (works && jobs[0]?.child && hasEffect(jobs[0].child)) return;
  }
  if (documented[0]) return use(documented[0]);
  driver.host.write = write;
  const tried = lines.map((line) => JSON.stringify(line)).join(", ");
  throw new NotApplicable(
    `The host's own roles show no key for "${key}"${tried && `, and these had no effect: ${tried}`}.`,
  );
}

export function skillFile(agentDir: string, name: string): [path: string, text: string] {
  return [
    `${agentDir}/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A skill\n---\nMind the lore of ${name}.\n`,
  ];
}

/** A description with the modes and keys that other drivers of the same host have found. */
export function withFeaturesOf(drivers: Driver[], host: Host): Host {
  const { launch, write } = host;
  const merged = <Part extends object>(
    own: Part | undefined,
    of: (other: Host) => Part | undefined,
  ): Part | undefined => {
    const others = drivers.map((driver) => of(driver.host)).filter((part) => part !== own);
    return others.length > 0 ? Object.assign({}, own, ...others) : own;
  };
  return {
    ...host,
    launch: launch && { ...launch, modes: merged(launch.modes, (other) => other.launch?.modes) },
    write: { ...write, keys: merged(write?.keys, (other) => other.write?.keys) },
  };
}
