// Checks a test's options, and turns them into files, settings and arguments.
import { chmodSync } from "node:fs";
import { basename, resolve } from "node:path";
import { inspect } from "node:util";
import { thinkingLevels } from "../../../spec/profiles/catalog/vocabulary.ts";
import { CannotRunError, messageOf, UsageError } from "../../base/errors.ts";
import { isPresent, pathBelow, resolveTyped } from "../../base/files/paths.ts";
import { openPackage, type PiPackage } from "../../base/installed/pi-package.ts";
import { isObject, mapStrings } from "../../base/json.ts";
import { only } from "../../base/options.ts";
import { abortsVariable, screenVariable } from "../../rig/inside/probe-protocol.ts";
import { paneProblem } from "../../rig/panes.ts";
import type { Scratch } from "../../rig/scratch.ts";
import { scriptedModelIds, scriptedProvider } from "../../rig/scripted-model.ts";
import { installedFor, npmName } from "../../static/packs/dependencies.ts";
import type { Driver, OwnStart } from "../host/driver.ts";
import { scriptProviders } from "../host/scripted-providers.ts";
import type { FileContent, PiOptions, StartOptions } from "./types.ts";

export const screenFile = "{scratch}/screen";

type Kind = [what: string, fits: (value: unknown) => boolean];

const isText = (value: unknown): value is string => typeof value === "string";
const listOf = (fits: Kind[1]) => (value: unknown) => Array.isArray(value) && value.every(fits);
const mapOf = (fits: Kind[1]) => (value: unknown) => isObject(value) && Object.values(value).every(fits);
const isModel = (value: unknown): boolean =>
  isText(value) &&
  (scriptedModelIds.some((id) => [id, `${scriptedProvider}/${id}`].includes(value)) ||
    (/^[^/]+\/./.test(value) && !value.startsWith(`${scriptedProvider}/`)));

export const kinds = {
  text: ["a text", isText],
  texts: ["a list of texts", listOf(isText)],
  object: ["an object", isObject],
  positive: ["a number above 0", (value) => typeof value === "number" && value > 0 && value < 2 ** 31],
  count: ["a whole number from 0", (value) => Number.isInteger(value) && Number(value) >= 0],
  status: [
    "an HTTP status from 400 to 599",
    (value) => Number.isInteger(value) && /^[45]\d\d$/.test(`${value}`),
  ],
  oneOf: (values: readonly unknown[]): Kind => [
    `one of ${values.join(", ")}`,
    (value) => values.includes(value),
  ],
} satisfies Record<string, Kind | ((values: readonly unknown[]) => Kind)>;

/** A caller in JavaScript, or a case file, has no compiler to catch a wrong value. */
export function check(name: string, value: unknown, [what, fits]: Kind): void {
  if (!fits(value))
    throw new UsageError(
      `${name} must be ${what}, and is ${inspect(value, { depth: 1, breakLength: Infinity })}.`,
    );
}

export function checkOptions<Options extends object>(
  options: Options,
  expected: NoInfer<Record<keyof Options, Kind>>,
): void {
  for (const [key, value] of Object.entries(only<object>(options, expected)))
    if (value !== undefined) check(`The option "${key}"`, value, expected[key as keyof Options]);
}

const startKinds: Record<keyof StartOptions, Kind> = {
  packages: kinds.texts,
  files: [
    "an object of paths and their contents",
    mapOf((value) => isText(value) || Object(value) === value),
  ],
  settings: kinds.object,
  env: ["an object of texts", mapOf(isText)],
  model: ["a name such as anthropic/claude-haiku-4-5", isModel],
  models: ["a list of names such as anthropic/claude-haiku-4-5", listOf(isModel)],
  thinking: kinds.oneOf(thinkingLevels),
  tools: kinds.texts,
  args: kinds.texts,
  pane: kinds.oneOf(["tmux", "herdr"]),
  dialogs: [
    "a list of { matches, answer }, in which matches is a text",
    listOf((each) => isObject(each) && isText(each.matches) && /string|boolean/.test(typeof each.answer)),
  ],
  terminal: kinds.oneOf([true, false]),
  everyRequest: kinds.oneOf([true, false]),
  pi: kinds.text,
  timeoutMs: kinds.positive,
  trace: kinds.text,
  test: [
    "the context that vitest or node:test gives a test",
    (value) => ["onTestFinished", "after"].some((hook) => hook in Object(value)),
  ],
};

export function checkStartOptions(options: StartOptions): void {
  checkOptions(options, startKinds);
  for (const { matches } of options.dialogs ?? []) {
    try {
      new RegExp(matches);
    } catch (error) {
      throw new UsageError(`The option "dialogs": ${messageOf(error)}`);
    }
  }
  const problem = paneProblem(options.pane);
  if (problem) throw new CannotRunError(`The option "pane" asks for ${problem}`);
}

export function openPackages({ packages = [] }: PiOptions): PiPackage[] {
  return packages.map((given) => {
    const isName = npmName.test(given) && !isPresent(resolveTyped(".", given));
    return openPackage((isName && installedFor({ folder: process.cwd() }, given)) || given);
  });
}

export function scratchPath(scratch: Scratch, path: string): string {
  check("A path", path, kinds.text);
  const places = scratch.places().map(([name]) => name);
  if (!path.startsWith("{")) return resolve(scratch.cwd, path);
  if (places.some((name) => path.startsWith(name))) return scratch.expand(path);
  throw new UsageError(`The path ${path} starts with none of ${places.join(", ")}.`);
}

const optionOfFile: Record<string, string> = { "settings.json": "settings", "models.json": "models" };

export function writeFile(scratch: Scratch, path: string, content: FileContent): void {
  const file = scratchPath(scratch, path);
  if (!pathBelow(scratch.root, file))
    throw new UsageError(`${path} lies outside the scratch folder, and rolecall writes nothing there.`);
  const option = file === resolve(scratch.agentDir, basename(file)) && optionOfFile[basename(file)];
  if (option) throw new UsageError(`rolecall writes ${path} itself. Use the option "${option}".`);
  const bytes = Buffer.from(
    isText(content) || content instanceof Uint8Array ? content : JSON.stringify(content, null, 2),
  );
  scratch.write(file, bytes);
  if (bytes.subarray(0, 2).toString() === "#!") chmodSync(file, 0o755);
  scratch.recorder.add({ kind: "file", path: file, content: bytes.toString() });
}

/** Writes the models that the options name, and gives the rest as the driver takes it. */
export function ownStartOf(driver: Driver, options: PiOptions): Omit<OwnStart, "onSession" | "packages"> {
  const { settings, env = {}, model, models = [], thinking, tools, args = [], pane, dialogs = [] } = options;
  const named = [model ?? [], models].flat().flatMap((name) => {
    const [provider = "", id] = name.split(/\/(.*)/);
    const thinkingLevelMap = { xhigh: "xhigh", max: "max" };
    return id ? { provider, id, reasoning: true, thinkingLevelMap } : [];
  });
  if (named.length > 0) scriptProviders(driver.setup, [], named, []);
  const chosen = model && (model.includes("/") ? model : `${scriptedProvider}/${model}`);
  const expanded = <Value>(value: Value): Value => mapStrings(value, (text) => driver.expand(text));
  return {
    settings: expanded({ ...settings, ...(tools && { defaultTools: tools }) }),
    env: {
      ...expanded(env),
      [abortsVariable]: "1",
      ...(options.terminal && { [screenVariable]: driver.setup.scratch.expand(screenFile) }),
    },
    args: [
      ...(chosen ? ["--model", chosen] : []),
      ...(thinking ? ["--thinking", thinking] : []),
      ...expanded(args),
    ],
    pane,
    dialogs,
  };
}
