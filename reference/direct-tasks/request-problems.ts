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
  const lists = listKeys.filter((key) => key in request);
  const looseKey = directRequestTables.keys.find((key) => isTaskKey(key) && key in request);
  if (lists.length + (looseKey ? 1 : 0) !== 1) {
    const key = looseKey ?? lists.at(-1);
    const hint = looseKey ? ` Put "${looseKey}" inside each task.` : "";
    const message = `direct workflow must select exactly one of single, tasks, or chain.${hint}`;
    return [{ path: key ? [key] : [], message }];
  }

  const tasks = placedTasks(request, lists[0]);
  const mismatches = rules.validate(request) ? [] : (rules.validate.errors ?? []);
  const problems = [
    ...(rules.keys.includes("access") ? tasks.flatMap(accessProblems) : []),
    ...mismatches.filter((each) => !isEcho(each)).map((each) => schemaProblem(each, rules)),
    ...tasks.flatMap(blankProblems),
    ...repeatedContinuations(tasks),
  ];
  const seen = new Set<string>();
  return problems.filter(({ path }) => !seen.has(path.join("/")) && seen.add(path.join("/")));
}

/** A path as messages write it: `workflow.role`, `tasks[1].access`. */
export function placeOf(path: JsonPath): string {
  const full = listKeys.includes(String(path[0])) ? path : ["workflow", ...path];
  return full
    .map((part) => (typeof part === "number" ? `[${part}]` : `.${part}`))
    .join("")
    .slice(1);
}

function placedTasks(request: Record<string, unknown>, listKey: string | undefined): PlacedTask[] {
  if (!listKey) return [{ path: [], fields: request }];
  const items: unknown[] = Array.isArray(request[listKey]) ? request[listKey] : [];
  return items.flatMap((fields, index) => (isRecord(fields) ? [{ path: [listKey, index], fields }] : []));
}

function accessProblems({ path, fields: { access } }: PlacedTask): InputProblem[] {
  if (isAccess(access)) return [];
  const found = access === undefined ? " (missing)" : `, got ${shown(access)}`;
  const guidance = 'Use "write" if the task might change files, Git state or anything outside, else "read".';
  return [
    {
      path: [...path, "access"],
      message: `${placeOf(path)}.access must be "read" or "write"${found}. ${guidance}`,
    },
  ];
}

/** The conditions that choose a shape complain again, and less clearly, of a key that is unknown anyway. */
function isEcho({ keyword, instancePath }: SchemaProblem): boolean {
  return keyword === "if" || keyword === "propertyNames" || (keyword === "enum" && instancePath === "");
}

function schemaProblem(problem: SchemaProblem, { keys }: RequestRules): InputProblem {
  const path = pathOf(problem);
  const expectedKeys = path.length > 1 ? keys.filter(isTaskKey) : keys;
  const reasons: Record<string, string> = {
    additionalProperties: `is not a known field; expected ${expectedKeys.join(", ")}`,
    required: "is required",
    enum: `must be one of ${[problem.params.allowedValues].flat().join(", ")}`,
    pattern:
      path.at(-1) === "continueFrom"
        ? "must be a worker's reference, such as D7.1"
        : "must not contain control characters",
  };
  const reason = reasons[problem.keyword] ?? problem.message?.replace("NOT", "not");
  return {
    path,
    message: `direct workflow must match the declared tool schema at /${path.join("/")}: ${placeOf(path)} ${reason}.`,
    ...(problem.keyword === "additionalProperties" && { expectedKeys }),
  };
}

function blankProblems({ path, fields }: PlacedTask): InputProblem[] {
  return ["role", "name", "task", "model"].flatMap((key) => {
    const value = fields[key];
    if (typeof value !== "string" || (value.trim() !== "" && !value.includes("\0"))) return [];
    const message = `${placeOf(path)}.${key} must be non-empty text${key === "name" ? "" : " without NUL"}.`;
    return [{ path: [...path, key], message }];
  });
}

function repeatedContinuations(tasks: PlacedTask[]): InputProblem[] {
  const seen = new Set<unknown>();
  return tasks.flatMap(({ path, fields: { continueFrom } }) => {
    const isRepeat = continueFrom !== undefined && seen.has(continueFrom);
    seen.add(continueFrom);
    const message = `A direct request may continue each worker at most once. ${placeOf(path)}.continueFrom repeats ${continueFrom}.`;
    return isRepeat ? [{ path: [...path, "continueFrom"], message }] : [];
  });
}
