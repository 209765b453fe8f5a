import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as library from "../../src/index.ts";
import * as testing from "../../src/testing.ts";
import { folderWith, rolecall } from "../support/cli.ts";

const convert = "convert a.md --from claude-code --out new --to pi-subagents";

test.each([
  [`${convert} --to pi-herdr-agents`, "--to takes one value"],
  [`${convert} --tool Read=ls --tool Read=read`, '"Read" more than one replacement'],
  ["test host --baseline a --baseline=b", "--baseline takes one value"],
  ["test adapter reference --timeout 1 --timeout 2", "--timeout takes one value"],
  ["check --format text --format json", "--format takes one value"],
  ["roles --host pi-subagents --host pi-example", "--host takes one value"],
  ["compat --approve --no-approve", "--approve and --no-approve cannot both"],
])("%s is wrong usage", async (command, words) => {
  const cwd = folderWith({ "a.md": "---\nname: a\ndescription: Reads\n---\nRead.\n" });
  const { code, stderr } = await rolecall(command.split(" "), { cwd });
  expect([code, stderr, existsSync(join(cwd, "new"))]).toEqual([2, expect.stringContaining(words), false]);
});

test("a repeatable option and a plain flag may be given twice", async () => {
  const filters = ["--filter", "catalog/crlf/whole-file", "--filter", "catalog/bom/user-role"];
  const run = await rolecall(["test", "adapter", "reference", ...filters, "--verbose", "--verbose"]);
  expect([run.code, run.stdout]).toEqual([0, expect.stringContaining("2 cases: 2 passed")]);
});

/** The arguments that come before the options. */
const entries = {
  check: [],
  roleChecker: ["a.md"],
  listRoles: [],
  testRoles: [],
  testHost: ["."],
  testPack: ["."],
  testAdapter: [["reference"]],
  compat: [[]],
  migrate: [],
  convert: [],
  exportCases: [],
  registerTests: [test, {}],
};

test.each(Object.entries(entries))("%s refuses an option that it does not know", async (name, args) => {
  const exported = [library, testing].map((all) => new Map(Object.entries(all)).get(name));
  for (const entry of new Set(exported.filter(Boolean))) {
    await expect(async () => entry(...args, { cases: ["own.yaml"] })).rejects.toMatchObject({
      name: "UsageError",
      message: expect.stringContaining('There is no option "cases".'),
    });
    await expect(async () => entry(...args, "own.yaml")).rejects.toThrow("must be an object");
  }
  expect.assertions(2);
});
