import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import which from "which";
import { describedHosts } from "../../spec/generated/hosts.ts";
import { readDescription } from "../../src/base/descriptions/read-description.ts";
import { resolveHost } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

async function expectCatalogPassed(language, command) {
  const cwd = folderWith();
  const { stdout } = await rolecall(["init", "adapter", "--language", language], { cwd });
  expect(stdout).toContain(`-- ${command.join(" ")}\n`);
  const run = await rolecall(["test", "adapter", "--generate", "10", "--format", "json", "--", ...command], {
    cwd,
  });
  expect(run.json().results.filter(({ status }) => status !== "pass" && status !== "not-applicable")).toEqual(
    [],
  );
  expect(run.json().summary.pass).toBeGreaterThan(70);
  expect(run.code).toBe(0);
}

test("the JavaScript adapter passes every catalog case, SHOULDs included", () =>
  expectCatalogPassed("javascript", ["rolecall-adapter.mjs"]));

test.skipIf(!which.sync("python3", { nothrow: true }))(
  "the Python adapter does too (skipped without python3)",
  () => expectCatalogPassed("python", ["python3", "rolecall_adapter.py"]),
);

test("the pack is named for its folder, and passes check and test pack", async () => {
  const cwd = folderWith();
  await rolecall(["init", "pack", "My Roles"], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, "My Roles/package.json"), "utf8")).name).toBe("my-roles");
  const runs = await Promise.all([
    rolecall(["check", "My Roles", "--strict"], { cwd }),
    rolecall(["test", "pack", "My Roles", "--strict", "--pi", piPath()], {
      cwd,
      env: { PI_HERDR_AGENTS_HOST: "" },
    }),
  ]);
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
});

test("the description takes the package's name, and drives the host that it is like", async () => {
  const cwd = folderWith({ "package.json": { name: "@me/host", version: "2.1.0" } });
  await rolecall(["init", "host"], { cwd });
  const options = ["--description", "rolecall-host.yaml", "--filter", "valid-roles-listed", "--pi", piPath()];
  const run = await rolecall(["test", "host", "reference:role-packs", ...options], { cwd });
  expect([run.code, run.stdout]).toEqual([0, expect.stringContaining("described as @me/host")]);
});

test.each(describedHosts.filter((host) => resolveHost(host).list))(
  "a description like $name is valid",
  async ({ name }) => {
    const cwd = folderWith();
    const { stdout } = await rolecall(["init", "host", "--like", name], { cwd });
    expect(readDescription(join(cwd, /^Wrote (.*)/.exec(stdout)[1]))).toMatchObject({
      name: "my-host",
      evidence: "read",
    });
  },
);

test.each([
  [["pack"], "already holds package.json"],
  [["adapter", "package.json"], "Nothing was written"],
  [["pack", "--host", "pi-subagentura"], "cannot start a pack for pi-subagentura"],
  [["pack", "--language", "python"], "--language is for init adapter"],
  [["host", "--like", "other"], "--like takes one of"],
])("init %j is refused, and writes nothing", async (args, words) => {
  const cwd = folderWith({ "package.json": "{}" });
  const run = await rolecall(["init", ...args], { cwd });
  expect([run.code, run.stderr]).toEqual([2, expect.stringContaining(words)]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "package.json"), "utf8")]).toEqual([
    ["package.json"],
    "{}",
  ]);
});
