import Type, { type TProperties, type TSchema, type TSchemaOptions } from "typebox";
import { choice, closed, list, optional, text } from "../../building-blocks.ts";
import { henryqwKeys, nonBlankPattern, oneLinePattern } from "../../dialects/parts/henryqw.ts";
import { allOptional } from "../../dialects/parts/values.ts";

const oneLine = { pattern: oneLinePattern };

export const workerReference = { pattern: "^D[1-9][0-9]*\\.[1-9][0-9]*$" };

export const ModelClass = henryqwKeys.modelClass as TSchema;

export const taskKeys26: TProperties = {
  role: text("The name of the Role that does the task.", oneLine),
  name: text("A short label for the task.", { ...oneLine, maxLength: 29 }),
  task: text(
    "The whole task: the worker sees nothing else of the conversation. In a chain, {previous} is the answer of the step before.",
    { pattern: nonBlankPattern },
  ),
  kind: optional(choice(["text"], "Direct tasks return text.")),
  model: optional(text("A model as provider/modelId. It replaces the route's model.", oneLine)),
  modelClass: ModelClass,
};

export const taskKeys27: TProperties = {
  ...taskKeys26,
  access: choice(
    ["read", "write"],
    'Set on every task. "write" if it might change files, Git state or anything outside; otherwise "read". It decides scheduling and is no sandbox.',
  ),
  continueFrom: optional(
    text(
      "The newest reference of a finished worker of the same Role, such as D7.1. The task resumes that worker's session.",
      workerReference,
    ),
  ),
};

/** One flat object, as tool schemas must be; the conditions let it take exactly one of its three shapes. */
export function directRequest(
  task: TProperties,
  options: TSchemaOptions,
  others: TProperties = {},
  ofEachTask: TSchemaOptions = {},
): TSchema {
  const tasks = (description: string): TSchema =>
    optional(list(closed(task, ofEachTask), description, { minItems: 1, maxItems: 8 }));
  const alone = (key: string): object => ({
    if: { required: [key] },
    then: { propertyNames: { enum: ["mode", key, ...Object.keys(others)] } },
  });
  return closed(
    {
      mode: choice(["direct"], "Workers run in the current checkout."),
      ...allOptional(task),
      tasks: tasks("Instead of one task: independent tasks. They run at the same time if none writes."),
      chain: tasks("Instead of one task: steps that run in order. A failure skips the rest."),
      ...others,
    },
    {
      ...options,
      ...ofEachTask,
      ...alone("tasks"),
      else: { ...alone("chain"), else: { required: Type.Object(task).required } },
    },
  );
}

export const exampleTask = { role: "scout", name: "Find the parser", task: "Say where dates are parsed." };
