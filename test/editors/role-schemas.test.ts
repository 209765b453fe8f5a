import { readdirSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { publishedSchema, schemaNames } from "../../src/base/formats/published-schemas.ts";
import { roleChecker } from "../../src/index.ts";
import { folderWith, repository } from "../support/cli.ts";
import { validatorOf } from "../support/schemas.ts";

const hosts = {
  "role-henryqw-2": "@henryqw/pi-subagent@2.9",
  "role-henryqw-26": "@henryqw/pi-subagent@26",
  "role-henryqw-27": "@henryqw/pi-subagent@27.0.0",
  "role-henryqw-27-later": "@henryqw/pi-subagent",
  "role-pi-example": "pi-example",
  "role-pi-herdr-agents-1": "pi-herdr-agents@1.3",
  "role-pi-herdr-agents-2": "pi-herdr-agents@2.0",
  "role-pi-herdr-agents-3": "pi-herdr-agents",
  "role-pi-subagents": "pi-subagents",
  "role-pi-subagents-older": "pi-subagents@0.67",
  "role-tintinweb": "@tintinweb/pi-subagents",
};

const limitKeys = [
  "allowed-tools",
  "Tools",
  "disallowedTools",
  "deny-tools",
  "excludeTools",
  "disallowed_tools",
];
const lists = [
  "",
  [],
  "none",
  "all",
  "*",
  "Read, Grep",
  ["Read"],
  "read grep",
  "-write",
  "all, -write",
  { read: true },
];
const faults = [
  ...limitKeys.flatMap((key) => ["bash", "Bash"].map((tool) => ({ [key]: tool }))),
  ...lists.map((tools) => ({ tools })),
  ...[{ readonly: true }, { permissionMode: "plan" }, { permission: { bash: "deny" } }],
  ...[
    { name: "a:b" },
    { name: undefined },
    { description: undefined },
    { cli: "claude" },
    { fallbackModels: "a" },
  ],
];

test("every dialect is among those tried", () => {
  const dialects = readdirSync(`${repository}spec/dialects`).filter((name) => name.endsWith(".ts"));
  expect(
    Object.keys(hosts)
      .map((name) => `${name}.ts`)
      .sort(),
  ).toEqual(dialects.sort());
});

test.for(Object.entries(hosts))("%s refuses what check calls an error on %s", async ([name, host]) => {
  const validate = validatorOf(name);
  const checker = await roleChecker("r.md", { hosts: [host], cwd: folderWith(), home: folderWith() });
  const isStrict = /henryqw-2\d/.test(name);
  const plain = {
    name: "r",
    description: "Reads",
    ...(isStrict && { tools: ["read", "bash", "write"], extensions: [], skills: [] }),
  };
  const errors = faults
    .map((fault) => JSON.parse(JSON.stringify({ ...plain, ...fault })))
    .filter((role) =>
      checker
        .check(`---\n${stringify(role)}---\nGo.\n`)
        .diagnostics.some(({ severity }) => severity === "error"),
    );
  expect(errors.length).toBeGreaterThan(12);
  expect(errors.filter((role) => validate(role))).toEqual([]);
  const sound = [plain, { ...plain, tools: isStrict ? ["read", "my_Read"] : "read, my_Read" }];
  expect(sound.filter((role) => !validate(role))).toEqual([]);
});

test("a flag that forbids writing passes beside a list that cannot write", () => {
  expect(validatorOf("role-tintinweb")({ tools: "read, grep", readonly: true })).toBe(true);
});

test("one validator holds every schema, each under its id", () => {
  const ajv = new Ajv({ allowUnionTypes: true, schemas: schemaNames().map(publishedSchema) });
  expect(
    schemaNames().filter((name) => publishedSchema(name).$id !== `urn:pi-rolecall:schema:${name}`),
  ).toEqual([]);
  const validate = ajv.compile({ $ref: "urn:pi-rolecall:schema:roles-report" });
  const [report] = publishedSchema("roles-report").examples;
  expect([validate(report), validate({ ...report, roles: [{}] })]).toEqual([true, false]);
});
