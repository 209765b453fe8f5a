import type { SchemaProblem, Validator } from "../../spec/validator.ts";
import { directRequestTables } from "../generated/direct-request.ts";
import { validateDirectRequest } from "../generated/validators/direct-request.ts";
import {
  type InputProblem,
  isRecord,
  type JsonPath,
  pathOf,
  shown,
  valueAt,
} from "../strict-roles/input-problem.ts";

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

const mismatchPrefix = "direct workflow must match the declared tool schema";
const listKeys = ["tasks", "chain"];
const isTaskKey = (key: string): boolean => key !== "mode" && !listKeys.includes(key);

/** Everything wrong with a direct request, one problem for each value, in the order that hosts report. */
export function requestProblems(request: unknown, rules = contractRequestRules): InputProblem[] {
  const mismatches = rules.validate(request) ? [] : (rules.validate.errors ?? []);
  if (!isRecord(request)) return [{ path: [], message: "direct workflow must be a JSON object." }];
  const shape = mismatches.length > 0 && shapeProblem(request, mismatches, rules);
  if (shape) return [shape];
  const problems = mismatches
    .map((each) => schemaProblem(each, request, rules))
    // The conditions that choose a shape blame the whole request for a key that has a problem of its own.
    .filter(({ path }) => path.length > 0);
  const isAboutAccess = ({ path, expectedKeys }: InputProblem): boolean =>
    path.at(-1) === "access" && !expectedKeys;
  return firstOfEachValue([
    ...problems.filter(isAboutAccess),
    ...problems.filter(({ message }) => message.startsWith(mismatchPrefix)),
    ...problems,
    ...repeatedContinuations(placedTasks(request)),
  ]);
}

/** For a request with no shape or several, the schema's own complaints would only confuse. */
function shapeProblem(
  request: object,
  mismatches: SchemaProblem[],
  { keys }: RequestRules,
): InputProblem | undefined {
  const lists = listKeys.filter((key) => key in request);
  const isMisplaced = (key: string): boolean => mismatches.some(({ params }) => params.propertyName === key);
  const looseKey = keys.find(
    (key) => isTaskKey(key) && (lists.length > 0 ? isMisplaced(key) : key in request),
  );
  const shapeKeys = lists.concat(looseKey ?? []);
  if (shapeKeys.length === 1) return undefined;
  const hint = looseKey ? ` Put "${looseKey}" inside each task.` : "";
  const message = `direct workflow must select exactly one of single, tasks, or chain.${hint}`;
  return { path: shapeKeys.slice(-1), message };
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

function accessProblem(path: JsonPath, access: unknown): InputProblem {
  const found = access === undefined ? " (missing)" : `, got ${shown(access)}`;
  const guidance = 'Use "write" if the task might change files, Git state or anything outside, else "read".';
  return problemAt(path, `must be "read" or "write"${found}. ${guidance}`);
}

function schemaProblem(problem: SchemaProblem, request: unknown, { keys }: RequestRules): InputProblem {
  const path = pathOf(problem);
  const [key, value] = [path.at(-1), valueAt(request, path)];
  const because = (reason: string | undefined): InputProblem => ({
    path,
    message: `${mismatchPrefix} at /${path.join("/")}: ${placeOf(path)} ${reason}.`,
  });
  if (problem.keyword === "additionalProperties") {
    const expectedKeys = path.length > 1 ? keys.filter(isTaskKey) : keys;
    return { ...because(`is not a known field; expected ${expectedKeys.join(", ")}`), expectedKeys };
  }
  if (key === "access")
    return value === "read"
      ? problemAt([...path.slice(0, -1), "paths"], 'requires access "write".')
      : accessProblem(path, value);
  switch (problem.keyword) {
    case "required":
      return because("is required");
    case "enum":
      return because(`must be one of ${(problem.params.allowedValues as string[]).join(", ")}`);
    case "not":
      return problemAt(path, "must be a glob below the repository's root, without .. segments.");
    case "pattern":
      if (key === "continueFrom") return because("must be a worker's reference, such as D7.1");
      return key !== "task" && /\p{Cc}/u.test(String(value))
        ? because("must not contain control characters")
        : problemAt(path, `must be non-empty text${key === "name" ? "" : " without NUL"}.`);
    default:
      return because(problem.message?.toLowerCase());
  }
}

/** The rule `direct-request/continues-once`. */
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
