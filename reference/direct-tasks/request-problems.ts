import type { SchemaProblem, Validator } from "../../spec/validator.ts";
import { directRequestTables } from "../generated/direct-request.ts";
import { validateDirectRequest } from "../generated/validators/direct-request.ts";
import { type InputProblem, isRecord, type JsonPath, pathOf, shown } from "../strict-roles/input-problem.ts";

export interface RequestRules {
  validate: Validator<unknown>;
  keys: readonly string[];
}

interface PlacedTask {
  path: JsonPath;
  fields: Record<string, unknown>;
}

export const contractRequestRules: RequestRules = {
  validate: validateDirectRequest,
  keys: directRequestTables.keys,
};

const listKeys = ["tasks", "chain"];
const isTaskKey = (key: string): boolean => key !== "mode" && !listKeys.includes(key);
const isAccess = (value: unknown): boolean => directRequestTables.enums.access.some((each) => each === value);

/** Everything wrong with a direct request, one problem for each value, in the order that hosts report. */
export function requestProblems(request: unknown, rules = contractRequestRules): InputProblem[] {
  if (!isRecord(request)) return [{ path: [], message: "direct workflow must be a JSON object." }];
  const looseKey = directRequestTables.keys.find((key) => isTaskKey(key) && key in request);
  const shapeKeys = listKeys.filter((key) => key in request).concat(looseKey ?? []);
  if (shapeKeys.length !== 1) {
    const hint = looseKey ? ` Put "${looseKey}" inside each task.` : "";
    const message = `direct workflow must select exactly one of single, tasks, or chain.${hint}`;
    return [{ path: shapeKeys.slice(-1), message }];
  }

  const tasks = placedTasks(request);
  const mismatches = rules.validate(request) ? [] : (rules.validate.errors ?? []);
  return firstOfEachValue([
    ...(rules.keys.includes("access") ? tasks.flatMap(accessProblems) : []),
    // The conditions that choose a shape blame the whole request for a key that has a problem of its own.
    ...mismatches.map((each) => schemaProblem(each, rules)).filter(({ path }) => path.length > 0),
    ...tasks.flatMap(blankProblems),
    ...repeatedContinuations(tasks),
  ]);
}

function firstOfEachValue(problems: InputProblem[]): InputProblem[] {
  const byPath = new Map<string, InputProblem>();
  for (const problem of problems) {
    const key = JSON.stringify(problem.path);
    if (!byPath.has(key)) byPath.set(key, problem);
  }
  return [...byPath.values()];
}

/** A path as messages write it: `workflow.role`, `tasks[1].access`. */
export function placeOf(path: JsonPath): string {
  const [start, ...parts] = listKeys.includes(String(path[0])) ? path : ["workflow", ...path];
  return start + parts.map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`)).join("");
}

/** The tasks of a request of any one shape. An item that is no object is left out. */
export function placedTasks(request: Record<string, unknown>): PlacedTask[] {
  const listKey = listKeys.find((key) => key in request);
  if (!listKey) return [{ path: [], fields: request }];
  const items = request[listKey];
  if (!Array.isArray(items)) return [];
  return items.flatMap((fields, index) => (isRecord(fields) ? [{ path: [listKey, index], fields }] : []));
}

function problemAt(path: JsonPath, reason: string): InputProblem {
  return { path, message: `${placeOf(path)} ${reason}` };
}

function accessProblems({ path, fields: { access } }: PlacedTask): InputProblem[] {
  if (isAccess(access)) return [];
  const found = access === undefined ? " (missing)" : `, got ${shown(access)}`;
  const guidance = 'Use "write" if the task might change files, Git state or anything outside, else "read".';
  return [problemAt([...path, "access"], `must be "read" or "write"${found}. ${guidance}`)];
}

function schemaProblem(problem: SchemaProblem, { keys }: RequestRules): InputProblem {
  const path = pathOf(problem);
  const because = (reason: string | undefined): InputProblem => ({
    path,
    message: `direct workflow must match the declared tool schema at /${path.join("/")}: ${placeOf(path)} ${reason}.`,
  });
  switch (problem.keyword) {
    case "additionalProperties": {
      const expectedKeys = path.length > 1 ? keys.filter(isTaskKey) : keys;
      return { ...because(`is not a known field; expected ${expectedKeys.join(", ")}`), expectedKeys };
    }
    case "required":
      return because("is required");
    case "enum":
      return because(`must be one of ${(problem.params.allowedValues as string[]).join(", ")}`);
    case "pattern":
      return path.at(-1) === "continueFrom"
        ? because("must be a worker's reference, such as D7.1")
        : because("must not contain control characters");
    default:
      return because(problem.message?.toLowerCase());
  }
}

function blankProblems({ path, fields }: PlacedTask): InputProblem[] {
  return ["role", "name", "task", "model"].flatMap((key) => {
    const value = fields[key];
    if (typeof value !== "string" || (value.trim() !== "" && !value.includes("\0"))) return [];
    return [problemAt([...path, key], `must be non-empty text${key === "name" ? "" : " without NUL"}.`)];
  });
}

function repeatedContinuations(tasks: PlacedTask[]): InputProblem[] {
  const seen = new Set<unknown>();
  return tasks.flatMap(({ path: taskPath, fields: { continueFrom } }) => {
    const isRepeat = continueFrom !== undefined && seen.has(continueFrom);
    seen.add(continueFrom);
    const path = [...taskPath, "continueFrom"];
    const message = `A direct request may continue each worker at most once. ${placeOf(path)} repeats ${continueFrom}.`;
    return isRepeat ? [{ path, message }] : [];
  });
}
