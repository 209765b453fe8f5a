import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { repository, rolecall } from "../support/cli.ts";

test("schema prints a usable schema, which is the file that the package exports", async () => {
  const printed = await rolecall(["schema", "role-henryqw-27"]);
  const validate = new Ajv({ allowUnionTypes: true }).compile(printed.json());
  const role = { name: "a", description: "b", tools: [], extensions: [], skills: [] };
  expect([validate(role), validate({ ...role, $schema: "x" })]).toEqual([true, false]);
  const exported = createRequire(import.meta.url).resolve("pi-rolecall/schemas/role-henryqw-27.json");
  expect(readFileSync(exported, "utf8")).toBe(printed.stdout);
  expect((await rolecall(["schema", "role-henryqw-27", "--path"])).stdout).toBe(`${exported}\n`);
});

test("schema lists every name, those of the manual among them", async () => {
  const listed = (await rolecall(["schema"])).stdout.match(/^\S+/gm);
  expect(listed).toHaveLength(readdirSync(join(repository, "spec/schemas")).length);
  const [, section] = readFileSync(join(repository, "docs/editors.md"), "utf8").split("## JSON Schemas");
  const named = section.match(/(?<=\| `)[\w-]+(?=` +\|$)/gm);
  expect(named).toHaveLength(6);
  expect(listed).toEqual(expect.arrayContaining(named));
});

test.for([
  ["setings", 'Did you mean "settings"?'],
  ["../../package", "is not a schema"],
])("schema %s is wrong usage", async ([name, cause]) => {
  expect(await rolecall(["schema", name])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
