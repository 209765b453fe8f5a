import { expect, test } from "vitest";
import { edgesOf } from "../../src/tooling/generate/boundaries/edges.ts";
import { fillTemplate } from "../../src/tooling/generate/boundaries/fill-template.ts";

function edgesAt(schema, value, rule) {
  const edges = edgesOf({ properties: { key: schema } }, { key: value }).filter((edge) => edge.rule === rule);
  return edges.map((edge) => [edge.value, edge.isValid]);
}

test.each([
  ["an integer", { type: "integer", minimum: 1, maximum: 8 }, [1, 0, 8, 9]],
  ["a positive number", { type: "number", exclusiveMinimum: 0 }, [0.5, 0]],
  ["a text", { type: "string", minLength: 1, maxLength: 3 }, ["a", "", "aaa", "aaaa"]],
  ["a pattern", { type: "string", pattern: "^[a-z][a-z-]{0,2}$" }, ["a", "", "aaa", "aaaa"]],
  ["a list", { type: "array", minItems: 1, maxItems: 2 }, [[7], [], [7, 7], [7, 7, 7]]],
])("each limit of %s gives the last valid value and the first invalid one", (_what, schema, values) => {
  expect(edgesAt(schema, [7], "limit")).toEqual(values.map((value, index) => [value, index % 2 === 0]));
});

test("an enum gives each of its values, and one that is not listed", () => {
  expect(edgesAt({ enum: ["read", "write"] }, "read", "enum")).toEqual([
    ["read", true],
    ["write", true],
    ["readx", false],
  ]);
});

test("keys are left out and added, through references and lists", () => {
  const task = { properties: { role: {}, model: {} }, additionalProperties: false };
  const schema = {
    properties: { tasks: { items: { $ref: "#/definitions/Task" } } },
    definitions: { Task: task },
  };
  expect(
    edgesOf(schema, { tasks: [{ role: "a" }] }).map(({ path, rule }) => `${rule} ${path.join(".")}`),
  ).toEqual(["presence tasks", "presence tasks.0.role", "closed tasks.0.surplus"]);
});

test("a template is filled in, and a value that looks like a placeholder stays as it is", () => {
  const scenario = { changed: "$changed", set: "$set", remove: "$remove", "entry.$path": "$field is $json" };
  const edge = { path: ["tasks", 0, "role"], value: "$key" };
  expect(fillTemplate(scenario, { tasks: [{ role: "a" }] }, edge)).toEqual({
    changed: { tasks: [{ role: "$key" }] },
    set: { "/tasks/0/role": "$key" },
    remove: [],
    "entry.tasks.0.role": 'tasks[0].role is "$key"',
  });
});
