import { appendFileSync, chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { migrate } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { snapshot } from "./support.ts";

const request = JSON.stringify({ mode: "direct", role: "scout", name: "Look", task: "Look.\u001b[2J" });
const files = { "a.json": request, ".pi/subagentura-state.json": '{"schemaVersion":1,"states":{}}' };
const write = (cwd) => migrate({ path: ".", cwd, home: cwd, write: true, chooseAccess: () => "write" });

/** Ends the process at its Nth change to the disk; a write is cut off half way. */
const killer = `const fs = require("node:fs");
let left = Number(process.env.STEP);
for (const name of ["writeFileSync", "renameSync"]) {
  const real = fs[name];
  fs[name] = (target, content, ...rest) => {
    if (typeof target === "number" || left-- > 0) return real(target, content, ...rest);
    if (name === "writeFileSync") real(target, content.slice(0, content.length / 2));
    process.kill(process.pid, "SIGKILL");
  };
}
require("node:module").syncBuiltinESMExports();`;

test("killed at any step, it loses nothing, and the next run finishes the work", async () => {
  const clean = folderWith(files);
  await write(clean);
  const finished = snapshot(clean);
  const preload = JSON.stringify(join(folderWith({ "kill.cjs": killer }), "kill.cjs"));
  let step = 0;
  for (; ; step++) {
    const cwd = folderWith(files);
    const env = { STEP: String(step), NODE_OPTIONS: `--require ${preload}`, HOME: cwd };
    const { code } = await rolecall(["migrate", ".", "--write", "--access", "write"], { cwd, env });
    if (code === 0) break;
    const left = snapshot(cwd);
    for (const [file, old] of Object.entries(files)) {
      expect([old, finished[file]]).toContain(left[file]);
      if (left[file] !== old) expect(left[`${file}.before-migrate`]).toBe(old);
    }
    await write(cwd);
    expect(
      Object.fromEntries(Object.entries(snapshot(cwd)).filter(([file]) => !file.endsWith(".tmp"))),
    ).toEqual(finished);
  }
  expect(step).toBe(8);
});

test("links and permissions stay, and a read-only file is reported while the others are written", async () => {
  const elsewhere = folderWith({ "real.json": request });
  const cwd = folderWith({ "private.json": request, "locked.json": request });
  symlinkSync(join(elsewhere, "real.json"), join(cwd, "link.json"));
  chmodSync(join(cwd, "private.json"), 0o600);
  chmodSync(join(cwd, "locked.json"), 0o444);
  const { summary, items } = await write(cwd);
  expect(summary).toMatchObject({ changes: 3, written: 2, decisions: 1 });
  expect(items.find(({ kind }) => kind === "decision").message).toContain("read-only");
  expect(lstatSync(join(cwd, "link.json")).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(elsewhere, "real.json"), "utf8")).toContain('"access"');
  for (const file of ["private.json", "private.json.before-migrate"])
    expect(statSync(join(cwd, file)).mode & 0o777).toBe(0o600);
});

test("a file that changes while the user is being asked keeps that change", async () => {
  const cwd = folderWith({ "a.json": request });
  const chooseAccess = () => appendFileSync(join(cwd, "a.json"), "\n") ?? "read";
  expect((await migrate({ path: ".", cwd, home: cwd, write: true, chooseAccess })).summary.written).toBe(0);
  expect(readFileSync(join(cwd, "a.json"), "utf8")).toBe(`${request}\n`);
});

test("the preview shows a diff in which a file's text stays text", async () => {
  const cwd = folderWith({ "a.md": `\u001b[2J${request}\n` });
  const { code, stdout } = await rolecall(["migrate", "a.md", "--access", "write"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^\+\\u001b.*"access":"write"\}$/m);
  expect(stdout).not.toContain("\u001b");
  expect(stdout).toContain("none written");
});

test.for([
  [{ path: "absent" }, "does not exist"],
  [{ path: ".", host: "pi-subagents" }, "--host takes"],
])("%j is wrong usage", async ([options, cause]) => {
  await expect(migrate({ cwd: folderWith(), ...options })).rejects.toThrow(cause);
});
