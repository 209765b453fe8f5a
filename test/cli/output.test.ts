import { spawnSync } from "node:child_process";
import { existsSync, openSync } from "node:fs";
import { quote } from "shell-quote";
import { describe, expect, test } from "vitest";
import which from "which";
import { bin, folderWith, rolecall } from "../support/cli.ts";
import { piPath } from "../support/real-packages.ts";

const oneCase = "--filter catalog/crlf/whole-file";
const badRole = "---\nname: bad\ndescription: Bad\ntools: [Read]\n---\nRead.\n";
const project = () => folderWith({ ".pi/agents/bad.md": badRole });
const unset = { NO_COLOR: "", FORCE_COLOR: "", TERM: "xterm" };
const hasColour = (text) => /\[\d+m/.test(text);

function run(command, cwd, options = {}) {
  const args = command.split(" ").map((word) => (word === "PI" ? piPath() : word));
  return rolecall(args, { cwd, ...options, env: { PI_CODING_AGENT_DIR: cwd, ...options.env } });
}

describe("colour", () => {
  test.each([
    "check",
    "roles --host pi-subagents",
    `test adapter ${oneCase} reference`,
    "smoke --case catalog/crlf/whole-file reference",
    "convert .pi/agents --from claude-code --to pi-subagents --out new --force",
  ])("of %s stays out of a pipe, even in CI, unless it is forced", async (command) => {
    const coloured = async (env) =>
      hasColour((await run(command, project(), { env: { ...unset, ...env } })).stdout);
    expect(await Promise.all([coloured({ CI: "true" }), coloured({ FORCE_COLOR: "1" })])).toEqual([
      false,
      true,
    ]);
  });

  test.each([
    ["check", { FORCE_COLOR: "1", NO_COLOR: "1" }],
    ["check --format json", { FORCE_COLOR: "1" }],
  ])("is absent from %s with %j", async (command, env) => {
    const { stdout } = await run(command, project(), { env: { ...unset, ...env } });
    expect([stdout.includes("bad.md"), hasColour(stdout)]).toEqual([true, false]);
  });

  test.skipIf(process.platform !== "linux" || !which.sync("script", { nothrow: true })).each([
    [{}, true],
    [{ NO_COLOR: "1" }, false],
    [{ FORCE_COLOR: "0" }, false],
    [{ TERM: "dumb" }, false],
  ])("on a terminal with %j is %s (needs util-linux's script)", (env, expected) => {
    const cwd = project();
    const { stdout } = spawnSync("script", ["-qc", quote([process.execPath, bin, "check"]), "/dev/null"], {
      cwd,
      env: { ...process.env, ...unset, PI_CODING_AGENT_DIR: cwd, ...env },
      encoding: "utf8",
    });
    expect([stdout.includes("bad.md"), hasColour(stdout)]).toEqual([true, expected]);
  });
});

describe("a closed pipe is quiet, and leaves the exit code as it was", () => {
  const closed = { onStart: (child) => child.stdout.destroy() };

  test.each([
    ["--help", 0],
    ["cases", 0],
    ["explain", 0],
    ["schema test-report", 0],
    ["check --host pi-subagents", 1],
    ["roles --host pi-subagents", 1],
    ["migrate .", 1],
    ["convert .pi/agents --from claude-code --to pi-subagents --out new", 0],
    ["smoke --case catalog/crlf/whole-file reference", 0],
    [`test adapter ${oneCase} reference`, 0],
    ["compat reference:role-packs --pi PI", 0],
  ])("for %s", async (command, code) => {
    expect(await run(command, project(), closed)).toMatchObject({ code, stderr: "" });
  });

  test("for the commands on saved reports", async () => {
    const { stdout } = await run(`test adapter ${oneCase} --format json reference`, project());
    const cwd = folderWith({ "a.json": stdout });
    for (const command of ["report a.json", "compare a.json a.json", "matrix a.json --out site"])
      expect(await run(command, cwd, closed), command).toMatchObject({ code: 0, stderr: "" });
  });

  test("when the reader leaves half-way", async () => {
    const onStart = (child) => child.stdout.once("data", () => child.stdout.destroy());
    expect(await run("cases", project(), { onStart })).toMatchObject({ code: 0, stderr: "" });
  });
});

test.skipIf(!existsSync("/dev/full"))("output that cannot be written is no success (needs /dev/full)", () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  expect(spawnSync(process.execPath, [bin, "explain"], { stdio, encoding: "utf8" })).toMatchObject({
    status: 3,
    stderr: expect.stringMatching(/^rolecall: Cannot write the output: ENOSPC.*\n$/),
  });
});
