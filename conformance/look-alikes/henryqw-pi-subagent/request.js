// The parameters of `delegate_task`. Most refusals are in the words of Pi's own TypeBox.
import { Type } from "typebox";
import { Errors } from "typebox/value";
import { demand, modelClasses } from "./roles.js";

const label = (options) =>
  Type.String({ minLength: 1, pattern: "^[^\\u0000-\\u001f\\u007f-\\u009f]*$", ...options });
const oneOf = (values) => Type.Unsafe({ type: "string", enum: values });
const closed = { additionalProperties: false };

const Task = Type.Object(
  {
    role: label(),
    name: label({ maxLength: 29 }),
    task: Type.String({ minLength: 1 }),
    access: oneOf(["read", "write"]),
    continueFrom: Type.Optional(Type.String({ pattern: "^D[1-9][0-9]*\\.[1-9][0-9]*$" })),
    kind: Type.Optional(oneOf(["text"])),
    model: Type.Optional(label()),
    modelClass: Type.Optional(oneOf(modelClasses)),
  },
  closed,
);
const Tasks = Type.Optional(Type.Array(Task, { minItems: 1, maxItems: 8 }));

export const Request = Type.Object(
  { mode: Type.Literal("direct"), ...Type.Partial(Task).properties, tasks: Tasks, chain: Tasks },
  closed,
);

export function parseRequest(request) {
  demand(request.mode !== "isolated", "The look-alike does not simulate isolated requests.");
  const isSingle = Object.keys(Task.properties).some((key) => key in request);
  const [shape, second] = [
    isSingle && "single",
    ...["tasks", "chain"].filter((key) => key in request),
  ].filter(Boolean);
  demand(shape && !second, "direct workflow must select exactly one of single, tasks, or chain.");
  const items = isSingle ? [request] : Array.isArray(request[shape]) ? request[shape] : [];
  const placeOf = (index) => (isSingle ? "workflow" : `${shape}[${index}]`);
  for (const [index, item] of items.entries()) {
    const found = item?.access === undefined ? " (missing)" : `, got ${JSON.stringify(item.access)}`;
    demand(
      typeof item !== "object" || ["read", "write"].includes(item?.access),
      `${placeOf(index)}.access must be "read" or "write"${found}. A task that may change anything is a write.`,
    );
  }
  const [issue] = Errors(Request, request);
  demand(
    !issue,
    `direct workflow must match the declared tool schema at ${issue?.instancePath || "/"}: ${issue?.message}.`,
  );
  demand(
    !isSingle || Task.required.every((key) => key in request),
    "direct workflow requires role, name, task, and access.",
  );
  const tasks = items.map((item, index) => {
    const texts = ["role", "name", "task", "model"].filter((key) => key in item);
    for (const key of texts)
      demand(
        item[key].trim() && !item[key].includes("\0"),
        `${placeOf(index)}.${key} must be non-empty text without NUL.`,
      );
    return { ...item, ...Object.fromEntries(texts.map((key) => [key, item[key].trim()])) };
  });
  const continued = tasks.flatMap(({ continueFrom }) => continueFrom ?? []);
  demand(
    new Set(continued).size === continued.length,
    "A direct request may continue each worker at most once.",
  );
  return { shape, tasks, writes: tasks.some(({ access }) => access === "write") };
}
