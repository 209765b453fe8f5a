import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { askPacks } from "../../reference/role-packs/discovery.ts";
import { requirements } from "../../spec/generated/requirements.ts";
import { sections } from "../../spec/generated/sections.ts";
import { formatRules } from "../../spec/profiles/format-rules.ts";
import { roleCalls } from "../../src/live/ranking/calls.ts";
import { fillChapters, regionOf, regionsOf } from "../../src/tooling/generate/chapters.ts";
import { tokensOf, writtenPages } from "../manual/pages.ts";
import { folderWith, repository, rolecall } from "../support/cli.ts";
import { validatorOf } from "../support/schemas.ts";

const chapters = writtenPages.filter((page) => page.startsWith("spec/"));
const read = (path) => readFileSync(join(repository, path), "utf8");

async function severitiesOf(text, host) {
  const cwd = folderWith({ [`${/^name: (.*)/m.exec(text)?.[1] ?? "reader"}.md`]: `${text}\n` });
  const args = ["check", ".", "--kind", "role", "--host", host, "--format", "json"];
  const report = JSON.parse((await rolecall(args, { cwd, env: { PI_CODING_AGENT_DIR: cwd } })).stdout);
  expect(report.summary.files).toBe(1);
  return report.diagnostics.map(({ severity }) => severity);
}

function expectValid(validate, text) {
  validate(JSON.parse(text));
  expect(validate.errors).toBeNull();
}

/** By the words after a block's opening fence. Any other block has to be `json` and the name of a schema. */
const checks = {
  "markdown role": async (text) => expect(await severitiesOf(text, "reference:role-packs")).toEqual([]),
  "markdown strict-role": async (text) => expect(await severitiesOf(text, "reference:direct")).toEqual([]),
  "markdown refused-role": async (text) =>
    expect(await severitiesOf(text, "reference:role-packs")).toContain("error"),
  "json listing"(text) {
    const { definitions } = JSON.parse(read("spec/schemas/operations.json"));
    expectValid(new Ajv({ allowUnionTypes: true }).compile({ ...definitions.Listing, definitions }), text);
  },
  "json launch-parameters"(text) {
    const [call] = roleCalls([{ name: "delegate", parameters: JSON.parse(text) }], "reader");
    expect(call.arguments).toEqual({ agent: "{role}", task: "{task}" });
    expectValid(new Ajv().compile(JSON.parse(text)), JSON.stringify(call.arguments));
  },
  async "js pack-extension"(text) {
    const folder = folderWith({ "extension.mjs": text });
    const bus = new EventEmitter();
    const on = (name, listener) => {
      bus.on(name, listener);
      return () => bus.off(name, listener);
    };
    (await import(join(folder, "extension.mjs"))).default({ events: { on }, on });
    const discover = () => askPacks((channel, request) => bus.emit(channel, request));
    expect(discover()).toEqual([join(folder, "roles")]);
    bus.emit("session_shutdown");
    expect(discover()).toEqual([]);
  },
};

// test/manual/commands.test.ts runs the commands.
const examples = chapters
  .flatMap((chapter) => tokensOf(chapter, "code").map(({ lang, text }) => [chapter, lang, text]))
  .filter(([, kind]) => kind !== "sh");

test("the spec has examples of every kind", () => {
  expect(examples.map(([, kind]) => kind)).toEqual(expect.arrayContaining(Object.keys(checks)));
});

test.for(examples)("an example in %s holds as %s", async ([, kind, text]) => {
  if (checks[kind]) await checks[kind](text);
  else expectValid(validatorOf(kind.replace(/^json /, "")), text);
});

test("each requirement is stated once, in the chapter that reports name", () => {
  const stated = chapters.flatMap((chapter) =>
    [...read(chapter).matchAll(/<a id="([^"]+)"/g)].map(([, id]) => `${chapter}#${id}`),
  );
  expect(stated).toEqual([...new Set(stated)]);
  expect(stated.filter((address) => /#.*\//.test(address)).sort()).toEqual(
    requirements.map(({ id }) => sections[id].address.replace(/#.*/, `#${id}`)).sort(),
  );
});

test("each rule that a schema cannot express is listed with its id", () => {
  const text = [...chapters, "docs/reference/formats/herdr-config.md"].map(read).join("");
  expect(formatRules.map(({ id }) => id).filter((id) => !text.includes(`\`${id}\``))).toEqual([]);
});

test("a new requirement finds its section by its name, subject, area or profile", () => {
  const regions = regionsOf(repository, "requirements");
  const titleFor = (keys) =>
    regionOf({ id: "a/b", profile: "delegation", subject: "host", ...keys }, regions).title;
  expect(titleFor({ area: "results", section: "trust" })).toBe("Trust");
  expect(titleFor({ profile: "role-packs", subject: "pack" })).toBe("What a pack owes");
  expect(titleFor({ area: "results" })).toBe("What the parent is told");
  expect(titleFor({ profile: "delivery", area: "results" })).toBe("Delivering a completion");
  expect(() => titleFor({ section: "nowhere" })).toThrow(/a\/b needs a "section".*tool-limits/);
});

test("generating replaces only what is between the marks, and stops at a region that is left open", () => {
  const region = (content) => `<!-- generated: format a -->\n${content}\n<!-- end -->\n`;
  const fill = (text) => fillChapters(folderWith({ "spec/a.md": text }), ({ title }) => [title])["spec/a.md"];
  expect(fill(`## One\n${region("## Old")}Prose.\n${region("")}`)).toBe(
    `## One\n${region("\nOne\n")}Prose.\n${region("\nOne\n")}`,
  );
  expect(() => fill(`<!-- generated: format b -->\nProse.\n${region("")}`)).toThrow("has no <!-- end -->");
});

test("explain gives a requirement, or a case's, with its section", async () => {
  const { stdout } = await rolecall(["explain", "catalog/tool-limit-kept/block-list"]);
  expect(stdout).toContain("MUST: A declared tool limit is never widened");
  expect(stdout).toContain(`"Tool limits": ${join(repository, "spec/role-file.md")}#tool-limits`);
  expect(await rolecall(["explain", "catalog/tool-limit-kep"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "catalog/tool-limit-kept"'),
  });
});

test.for(["text", "markdown", "junit", "json"])("a failure names its section in %s", async (format) => {
  const args = ["test", "adapter", "--filter", "catalog/valid-roles-listed/user-role", "--format", format];
  const cwd = folderWith({
    "adapter.mjs": read("conformance/starters/rolecall-adapter.mjs").replaceAll('".md"', '".txt"'),
  });
  const { stdout } = await rolecall([...args, "--", "./adapter.mjs"], { cwd });
  expect(stdout).toContain("spec/discovery.md#finding-roles");
});
