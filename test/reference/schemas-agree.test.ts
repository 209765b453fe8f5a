// The published schemas, under plain Ajv, judge as the reference does, except by a listed rule.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Ajv } from "ajv";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { toEvent } from "../../reference/artifacts/index.ts";
import { readRoleFile } from "../../reference/catalog/role-file.ts";
import { parseRequest } from "../../reference/direct-tasks/request.ts";
import { loadConfig } from "../../reference/strict-roles/config.ts";
import { readRole } from "../../reference/strict-roles/role.ts";
import { formatRules } from "../../spec/profiles/format-rules.ts";
import { folderWith, repository } from "../support/cli.ts";

const schemaOf = (name) => JSON.parse(readFileSync(join(repository, `spec/schemas/${name}.json`), "utf8"));
const published = (name) => new Ajv({ logger: false }).compile(schemaOf(name));

const texts = [
  "",
  " ",
  "a",
  " a",
  "a ",
  "\u2028a",
  "\u00a0",
  "a\0b",
  "a\tb",
  "a\nb",
  "\u0085",
  "a, b",
  "a,,b",
];
const words = ["read", "write", "fast", "ultra", "text", "direct", "isolated", "D1.1", "D1", "high", "error"];
const sources = ["npm:a", " /a", "./a", "npm:a\0", "builtin:codemode ", "builtin:mcp"];
const sized = [29, 30, 65, 129, 1001, 2001].flatMap((length) => ["a".repeat(length), "🔎".repeat(length)]);
const numbers = [0, 1, -1, 0.5, 9, 10, 30, 31, 35792, 2 ** 53];
const scalar = fc.oneof(
  ...[texts, words, sources, sized, numbers, [null, true, false]].map((some) => fc.constantFrom(...some)),
);
const anyValue = fc.oneof(scalar, scalar, fc.array(scalar, { maxLength: 2 }), fc.constant({}));

function pathsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [
    [key],
    ...pathsIn(item).map((path) => [key, ...path]),
  ]);
}

/** A valid value with one or two of its parts replaced or removed, or keys added. */
function near(valid, otherKeys) {
  const path = fc.constantFrom(...pathsIn(valid), ...otherKeys.map((key) => key.split("/")));
  const edit = fc.tuple(path, fc.option(anyValue, { nil: undefined }));
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const value = structuredClone(valid);
    for (const [keys, part] of edits) {
      const holder = keys.slice(0, -1).reduce((each, key) => each?.[key], value);
      if (typeof holder === "object" && holder !== null) holder[keys.at(-1)] = structuredClone(part);
    }
    return JSON.parse(JSON.stringify(value));
  });
}

function succeeds(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

function saved(path, text) {
  writeFileSync(path, text);
  return path;
}

const roleFile = (folder, { body = "Read.", ...fields }) =>
  saved(
    join(folder, "a.md"),
    `---\n${stringify(fields, { defaultStringType: "QUOTE_DOUBLE" })}---\n${body}\n`,
  );
const hasRepeats = (items) => new Set(items).size < items.length;
const mapDeep = (value, change) => JSON.parse(JSON.stringify(value), change);

const task = { role: "scout", name: "Look", task: "Job", access: "read", model: "a/b", kind: "text" };
const continued = { ...task, continueFrom: "D1.1" };
const rows = ["turn-started-event", "tool-activity-event", "completion-event", "process-exited-event"];
const rowsNear = (name) => {
  const { examples, properties } = schemaOf(name);
  const wordy = fc.constantFrom(...sized).map((message) => ({ ...examples[0], message }));
  return fc.oneof(
    { weight: 20, arbitrary: near(examples[0], [...Object.keys(properties), "colour"]) },
    wordy,
  );
};

/** A rule either `refuses` what the schema accepts, or `reads` a value as another before the schema sees it. */
const formats = {
  "role-frontmatter": {
    values: near({ name: "a", description: "Reads", tools: ["read"], spawning: true, thinking: "high" }, [
      ...["cli", "model", "deny-tools", "persistent", "skills", "colour"],
      ...["allowed-tools", "Tools", "disallowedTools", "deny_tool", "toolset"],
    ]),
    accepts: (value, folder) => "role" in readRoleFile(roleFile(folder, value), "user"),
    reads: {
      "empty-is-absent": (value) =>
        Object.fromEntries(
          Object.entries(value).filter(
            ([key, item]) => (item !== null && item !== "") || /tools?$|^spawning|^persistent/i.test(key),
          ),
        ),
      "numbers-are-text": (value) =>
        mapDeep(value, (_, item) => (typeof item === "number" ? `${item}` : item)),
    },
  },
  "strict-role": {
    values: fc.oneof(
      near({ name: "a", description: "Reads", tools: ["read"], extensions: ["npm:a"], skills: ["a"] }, [
        ...["modelClass", "mcps", "isolation", "colour"],
      ]),
      fc
        .tuple(fc.constantFrom("a", " a", "b"), fc.constantFrom("Read.", " "))
        .map(([server, body]) => ({ ...schemaOf("strict-role").examples[0], mcps: ["a", server], body })),
    ),
    seenBySchema: ({ body: _body, ...fields }) => fields,
    accepts: (value, folder) => "role" in readRole(roleFile(folder, value)),
    refuses: {
      "mcps-differ-trimmed": ({ mcps }) => hasRepeats((mcps ?? []).map((name) => name.trim())),
      "prompt-required": ({ body }) => body?.trim() === "",
    },
  },
  "direct-request": {
    values: fc.oneof(
      near({ mode: "direct", ...continued }, ["modelClass", "tasks", "chain", "paths"]),
      near({ mode: "direct", tasks: [task, continued] }, ["role", "model", "chain", "colour", "tasks/0/cwd"]),
      near({ mode: "direct", chain: [continued, { ...continued }] }, ["access", "tasks"]),
    ),
    accepts: (value) => succeeds(() => parseRequest(value)),
    refuses: {
      "continues-once": ({ tasks, chain = tasks ?? [] }) =>
        hasRepeats(chain.flatMap(({ continueFrom }) => continueFrom ?? [])),
    },
  },
  "direct-config": {
    values: fc.oneof(
      {
        weight: 50,
        arbitrary: near(
          {
            timeout: { idleMinutes: 10, maxMinutes: 20 },
            roleDefaults: { tools: ["ls"], extensions: ["/a"] },
          },
          ["maxSubagents", "maxCorrections", "maxTokens", "colour", "roleDefaults/mcps"],
        ),
      },
      { weight: 1, arbitrary: fc.constant({ roleDefaults: { tools: ["a".repeat(65_536)] } }) },
    ),
    accepts(value, folder) {
      saved(join(folder, "config/pi-subagent/config.json"), JSON.stringify(value));
      return succeeds(() => loadConfig(folder));
    },
    refuses: {
      "max-exceeds-idle": ({ timeout: { idleMinutes = 10, maxMinutes = 30 } = {} }) =>
        maxMinutes <= idleMinutes,
      "file-size": (value) => Buffer.byteLength(JSON.stringify(value)) > 65_536,
    },
  },
  "accepted-event": {
    values: fc.oneof(...rows.map(rowsNear)),
    accepts: (row) => toEvent(structuredClone(row)) !== undefined,
  },
  ...Object.fromEntries(
    rows.map((name) => [
      name,
      {
        values: rowsNear(name),
        // A row has its written form if a reader leaves it as it is.
        accepts: (row) => isDeepStrictEqual(toEvent(structuredClone(row)), row),
        refuses: {
          "utf-16-lengths": ({ message, summary, errorMessage, tool = "" }) =>
            tool.length > 128 || [message, summary, errorMessage].some((text) => text?.length > 2000),
        },
      },
    ]),
  ),
};

test.each(Object.keys(formats))("the schema %s and the reference agree, except by a listed rule", (name) => {
  const { values, accepts, seenBySchema = (value) => value, reads = {}, refuses = {} } = formats[name];
  const [validate, folder] = [published(name), folderWith({ "config/pi-subagent/config.json": "{}" })];
  const verdicts = new Set();
  const used = new Set();
  fc.assert(
    fc.property(values, (value) => {
      let read = seenBySchema(value);
      for (const [rule, change] of Object.entries(reads)) {
        if (validate(read) !== validate(change(read))) used.add(rule);
        read = change(read);
      }
      const broken = validate(read) ? Object.keys(refuses).filter((rule) => refuses[rule](value)) : undefined;
      for (const rule of broken ?? []) used.add(rule);
      verdicts.add(broken?.length === 0);
      expect(accepts(value, folder)).toBe(broken?.length === 0);
    }),
    { seed: 15, numRuns: 2000 },
  );
  expect(verdicts.size).toBe(2);
  // Every rule that the spec lists made a difference, and no other was needed.
  const listed = formatRules.map(({ id }) => id).filter((id) => id.startsWith(`${name}/`));
  expect([...used].map((rule) => `${name}/${rule}`).sort()).toEqual(listed.sort());
});

test.each([
  ["task", " \n"],
  ["task", "a\0b"],
  ["role", " "],
])("the published request schema refuses the %s %j", (key, value) => {
  expect(published("direct-request")({ mode: "direct", ...task, [key]: value })).toBe(false);
});

test("a task of many megabytes is judged", () => {
  const request = (text) => ({ mode: "direct", ...task, task: text });
  const long = "a 🔎".repeat(2_000_000);
  expect([long, `${long}\0`].map((text) => succeeds(() => parseRequest(request(text))))).toEqual([
    true,
    false,
  ]);
});

test("the config schema of pi-herdr-agents takes the dates that Date.parse takes", () => {
  const validate = published("herdr-config");
  const part = fc.constantFrom("00", "01", "12", "13", "23", "24", "31", "32", "59", "60");
  const usual = fc.oneof(part, fc.constant("00"), fc.constant("01"));
  fc.assert(
    fc.property(
      fc.array(usual, { minLength: 7, maxLength: 7 }),
      fc.constantFrom("", ".0", ".5"),
      (at, rest) => {
        const generatedAt = `2026-${at[0]}-${at[1]}T${at[2]}:${at[3]}:${at[4]}${rest}+${at[5]}:${at[6]}`;
        const models = { tasksMeta: { generatedAt, method: "research" } };
        expect(validate({ status: { enabled: true }, models })).toBe(!Number.isNaN(Date.parse(generatedAt)));
      },
    ),
    { seed: 15, numRuns: 5000 },
  );
});
