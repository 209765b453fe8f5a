// What is left after a test that fails, in the runners themselves.
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../install/support.ts";
import { folderWith, repository } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";
import { isRunning } from "../support/reports.ts";

const options = JSON.stringify({
  packages: [join(repository, "conformance/small-hosts/shapes/child-process")],
  files: { "{agentDir}/agents/owl.md": "---\ndescription: Counts\n---\nCount.\n" },
  pi: piPath(),
});

const holdChild = `
  const call = pi.call("delegate", { agent: "owl", task: "Count" });
  const child = await pi.nextChild();
  fs.appendFileSync("pids", pi.processes[0].pid + " " + child.pid + " ");`;

async function failingRun(file, source, args) {
  const cwd = folderWith({ [file]: source });
  for (const folder of ["node_modules", "tmp"]) mkdirSync(join(cwd, folder));
  symlinkSync(repository, join(cwd, "node_modules/pi-rolecall"), "junction");
  symlinkSync(join(repository, "node_modules/vitest"), join(cwd, "node_modules/vitest"), "junction");
  const env = { TMPDIR: join(cwd, "tmp"), ROLECALL_STATE_DIR: join(cwd, "state") };
  const { code, stdout, stderr } = await run(process.execPath, args, { cwd, env });
  const said = stdout + stderr;
  expect(code, said).toBe(1);
  const pids = readFileSync(join(cwd, "pids"), "utf8").trim().split(" ").map(Number);
  await expect.poll(() => pids.filter(isRunning), { timeout: 20_000 }).toEqual([]);
  expect(readdirSync(env.TMPDIR).filter((name) => name.startsWith("rolecall-"))).toEqual([]);
  const traces = [...new Set([...said.matchAll(/rolecall report '(.*?)'/g)].map(([, path]) => path))];
  expect(traces.filter((path) => !existsSync(path))).toEqual([]);
  return { said, traces: traces.map((path) => JSON.parse(readFileSync(path, "utf8"))) };
}

test("in vitest, a failed assertion and a time-out each name a trace, and leave nothing", async () => {
  const source = `
    import fs from "node:fs";
    import { afterEach, beforeEach, describe, expect, test } from "vitest";
    import { startPi } from "pi-rolecall/testing";
    test("asserts", { timeout: 120_000 }, async () => {
      await using pi = await startPi(${options});${holdChild}
      expect(child.tools).toEqual([]);
    });
    describe("slow", () => {
      let pi;
      beforeEach(async () => { pi = await startPi(${options});${holdChild} }, 120_000);
      test("hangs", { timeout: 50 }, () => new Promise(() => {}));
    });`;
  const vitest = [join(repository, "node_modules/vitest/vitest.mjs"), "run"];
  const { said, traces } = await failingRun("a.test.ts", source, vitest);
  expect(said).toMatch(/timed out.*It was waiting for the result of delegate\.\s+Child 1 waits for a reply/s);
  expect(said).not.toContain("Unhandled");
  expect(traces.map(({ title, events }) => [title, events.at(-1).message])).toEqual([
    ["asserts", expect.stringContaining("to deeply equal []")],
    ["hangs", expect.stringContaining("timed out")],
  ]);
});

test("in node:test and CommonJS, so does a test that never closes its Pi", async () => {
  const source = `
    const fs = require("node:fs");
    const { test } = require("node:test");
    const { startPi } = require("pi-rolecall/testing");
    test("is watched", async (test) => {
      const pi = await startPi({ ...${options}, test });${holdChild}
      throw new Error("Wrong");
    });
    test("is not", async () => {
      const pi = await startPi(${options});
      fs.appendFileSync("pids", String(pi.processes[0].pid));
      throw new Error("Wrong");
    });`;
  const { traces } = await failingRun("a.test.cjs", source, ["--test", "a.test.cjs"]);
  expect(traces.map(({ title }) => title).sort()).toEqual(["a.test.cjs:13", "is watched"]);
});
