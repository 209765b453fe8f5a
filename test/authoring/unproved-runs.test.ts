import { expect, test } from "vitest";
import { result, savedReport } from "../report/saved-reports.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { withList } from "../support/starter-adapter.ts";

const adapterWith = (list) => folderWith({ "a.mjs": withList(list) });

test("an adapter that exits in a SHOULD case gets exit 3, and the other cases still run", async () => {
  const cwd = adapterWith(
    'list: () => (JSON.stringify(loadRoles(folders)).includes("allowed-") ? process.exit(1) : loadRoles(folders)),',
  );
  const run = await rolecall(["test", "adapter", "--filter", "misspelt", "--format", "json", "a.mjs"], {
    cwd,
  });
  expect([run.code, run.json().results.map(({ status }) => status)]).toEqual([
    3,
    ["fail", "pass", "not-applicable"],
  ]);
  expect(run.json().notes).toEqual([expect.stringContaining("broke down (exited)")]);
});

test("a live host does not pass for an adapter that supports nothing", async () => {
  const args = ["test", "host", "reference:role-packs", "--pi", piPath(), "--filter", "listed/user-role"];
  const run = await rolecall([...args, "--", "a.mjs"], { cwd: adapterWith("") });
  expect([run.code, run.stdout]).toEqual([3, expect.stringContaining("no output for any operation")]);
});

test.each([
  ["not-applicable", ["not-applicable"], 0],
  ["not-observable", ["pass", "not-observable", "not-observable"], 3],
  ["error", ["error", "error"], 2],
])("two reports of %s cases compare with exit 3", async (_what, statuses, compared) => {
  const results = statuses.map((status, index) => result(`catalog/a/case-${index}`, status));
  const cwd = folderWith({ "r.json": savedReport("h", results) });
  const run = await rolecall(["compare", "r.json", "r.json", "--format", "json"], { cwd });
  expect([run.code, run.json().summary.compared]).toEqual([3, compared]);
});
