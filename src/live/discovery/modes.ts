// A host's other ways to launch, from its schemas. One counts once its children have come.

import { parse } from "yaml";
import type { ModeRecipe, Modes } from "../../../spec/generated/host-description.ts";
import { writingTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import type { ToolInPi } from "../../rig/inside/probe-protocol.ts";
import type { ModelRequest } from "../../rig/scripted-model.ts";
import { NotApplicable, NotObservable } from "../../rig/target.ts";
import {
  type IdKey,
  idCalls,
  idPlaces,
  isIgnored,
  roleCalls,
  type Template,
  unsetParameters,
  withParameter,
} from "../ranking/calls.ts";
import { visibleIdPlaces } from "../ranking/controls.ts";
import { answersLater } from "../ranking/recipes.ts";
import { choicesOf, hasType } from "../ranking/schemas.ts";
import { keyWords, toolWords } from "../ranking/words.ts";
import { learnFromChild, withAnswerRoute } from "./answer.ts";
import { proveTools } from "./control-tools.ts";
import { unique } from "./role-styles.ts";
import { trialRole as role, type Trial, type TrialLaunches } from "./trial-launches.ts";

const maxCandidates = 4;

export async function findMode(trials: TrialLaunches, mode: keyof Modes): Promise<void> {
  const { driver } = trials;
  const { modes } = trials.launch;
  const onStart = ({ definitions }: ModelRequest): void => learnFromChild(trials, definitions);
  const attempt = async (recipe: ModeRecipe, expectsAnswer?: boolean): Promise<Trial> => {
    trials.setLaunch({ modes: { ...modes, [mode]: { ...recipe, result: "message" } } });
    return trials.launchNew(trials.folder, role, { mode, onStart, expectsAnswer });
  };
  const candidates = unique(await modeCalls(trials, mode)).slice(0, maxCandidates);
  let refusal: string | undefined;
  for (const candidate of candidates) {
    const trial = await attempt(candidate);
    const [first, second] = trial.jobs;
    // A resumed child may have lost its role, which is for the cases to say. It must remember its first task.
    const works =
      mode === "resumed" ? second?.child?.messages.join().includes(first?.task ?? "") : trial.haveAllCome;
    // That a message does not wake a finished child only shows that the guess was wrong.
    if (!works && mode === "resumed" && isMessage(candidate)) continue;
    if (!works) {
      refusal ??= `${candidate.tool} ${JSON.stringify(candidate.arguments)} was answered: ${trial.told.at(-1)?.text.slice(0, 200) ?? trial.said}`;
      continue;
    }
    const recipe = await withAnswerRoute(trials, candidate, trial, attempt);
    if (
      (mode === "background" && recipe.result === "tool") ||
      (mode === "foreground" && recipe.result !== "tool" && !trial.hasWaited)
    )
      continue;
    trials.setLaunch({ modes: { ...modes, [mode]: recipe } });
    // A mode may have control tools of its own. Where it has lost the limit, the cases must see all that came with that.
    const isLimited =
      !driver.host.write?.otherLimit && !trial.offered.some(({ name }) => writingTools.includes(name));
    return isLimited ? proveTools(trials, trial.offered, mode) : undefined;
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

const isMessage = ({ tool }: { tool: string }): boolean =>
  toolWords.wakes.test(tool) && !toolWords.resumes.test(tool);

async function modeCalls(trials: TrialLaunches, mode: keyof Modes): Promise<ModeRecipe[]> {
  const { launch } = trials;
  const tools = await trials.offeredTools();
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
      .filter(([key]) => keyWords.folder.test(key))
      .filter(([, schema]) => !isIgnored(schema))
      .map(([key]) => changed(key, "{folder}"));
  if (mode === "resumed") {
    const named = idCalls(tools, toolWords.resumes, true);
    const byName = all
      .filter(([key, schema]) => keyWords.sessionName.test(key) && hasType(schema, "string"))
      .map(([key]) => changed(key, "check-{n}"));
    const byId =
      named.length + byName.length > 0
        ? named
        : idCalls(tools, toolWords.writesToChild, true).filter(isMessage);
    const calls = byId.map((call) => withLaunchArguments(call, plain));
    if (calls.length === 0) return byName;
    const { result, told } = await trials.launchNew(trials.folder, role);
    const seen = { text: told.map(({ text }) => text).join("\n"), details: result?.details };
    const ranked = calls.map(({ idKey, ...call }) => {
      const [place = { idAt: "/details/id" }, ...others] = idPlaces(seen, idKey).slice(0, 3);
      return [place, ...others].map((each) => ({ ...call, ...each }));
    });
    // Each call with the likeliest id, before any with another.
    const likeliest = ranked.flatMap((each) => each.slice(0, 1));
    const later = answersLater(launch) ? [] : await resumingBackground(trials, calls);
    return [
      ...likeliest.slice(0, 2),
      ...later,
      ...likeliest.slice(2),
      ...byName,
      ...ranked.flatMap((each) => each.slice(1)),
    ];
  }

  const isLater = mode === "background";
  const { later, now } = keyWords;
  const switches = all.flatMap(([key, schema]): ModeRecipe[] => {
    if (hasType(schema, "boolean"))
      return later.test(key) || now.test(key) ? [changed(key, later.test(key) === isLater)] : [];
    const choice = choicesOf(schema).find((each) => (isLater ? later : now).test(each));
    return choice && /mode|exec|run/i.test(key) ? [changed(key, choice)] : [];
  });
  const named = isLater ? toolWords.background : toolWords.foreground;
  const others = roleCalls(tools, role.name).filter(
    ({ tool, holder, isList, takesTask, score, isDoubtful }) =>
      (!isDoubtful || tool === plain.tool) &&
      takesTask &&
      !isList &&
      score > 7 &&
      (holder ? named.test(holder) : tool !== plain.tool && named.test(tool)),
  );
  // A sister tool needs what the plain launch needs, even where its schema calls that optional.
  const sisters = others.map(({ tool, holder, arguments: args }) => {
    const taken = holder ? {} : (tools.find(({ name }) => name === tool)?.parameters.properties ?? {});
    const shared = Object.entries(plain.arguments).filter(([key]) => key in taken);
    return { tool, arguments: { ...Object.fromEntries(shared), ...args } };
  });
  return [...switches, ...sisters];
}

/** A call of the launch tool itself needs all that a launch does. */
function withLaunchArguments(
  whole: Template & { idKey: IdKey },
  plain: Template,
): Template & { idKey: IdKey } {
  const { idKey, ...call } = whole;
  const isLaunch =
    call.tool === plain.tool &&
    !JSON.stringify(call).includes('"resume",') &&
    Object.entries(call.arguments).every(
      ([key, value]) => key === idKey.name || plain.arguments[key] === value,
    );
  return isLaunch ? { ...whole, arguments: { ...plain.arguments, ...call.arguments } } : whole;
}

/** A host may keep only its background children, and show no id for another. */
async function resumingBackground(
  trials: TrialLaunches,
  [first]: ReturnType<typeof idCalls>,
): Promise<ModeRecipe[]> {
  if (!first || !trials.launch.modes?.background) return [];
  const { idKey, ...call } = first;
  const { result = { text: "" } } = await trials.inBackground();
  return visibleIdPlaces(result, idKey)
    .slice(0, 1)
    .map((place) => ({ ...call, ...place, opensInBackground: true }));
}

export function listCalls(
  tools: ToolInPi[],
  plain: Template,
  own: ToolInPi,
  mode: "parallel" | "chain",
): ModeRecipe[] {
  const wanted = mode === "chain" ? toolWords.chain : toolWords.parallel;
  const fromSchemas = roleCalls(tools, role.name, wanted)
    .filter(
      ({ tool, isList, takesTask, score, isDoubtful }) =>
        isList && takesTask && score > 6 && (!isDoubtful || tool === plain.tool),
    )
    .filter(({ holder, tool }) => toolWords.chain.test(`${tool} ${holder}`) === (mode === "chain"))
    .map(({ tool, arguments: args }) => ({ tool, arguments: args }))
    // A host may take a list under the same action as a single task.
    .flatMap((call) => [
      call,
      { ...call, arguments: { ...call.arguments, ...(call.tool === plain.tool && actionOf(plain)) } },
    ]);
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

const actionOf = (call: Template): JsonObject =>
  Object.fromEntries(Object.entries(call.arguments).filter(([key]) => keyWords.action.test(key)));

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
