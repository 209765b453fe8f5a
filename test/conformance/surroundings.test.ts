// What a report says of the place in which it was made.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bin, folderWith, repository, rolecall } from "../support/cli.ts";
import { modelPack, packageWith } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { withList } from "../support/starter-adapter.ts";

test.each([
  ["a changed file", "index.js", "export default () => {};", true],
  ["a new file", "more.js", "export {};", true],
  ["only the file that takes the report", "report.json", "", false],
])("the commit of a host with %s", async (_what, file, text, isMarked) => {
  const cwd = packageWith("mine", "");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.org", ...args], { cwd });
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Start"],
    ["remote", "add", "origin", "https://ann:secret@github.com/ann/mine.git"],
  ])
    git(...args);
  writeFileSync(join(cwd, file), text);
  const args = ["test", "host", "--pi", piPath(), "--filter", "host-loads/starts", "--format", "json"];
  const report = (await rolecall(args, { cwd })).json();
  expect(report.subject.repository).toBe("github.com/ann/mine");
  const { stdout } = await rolecall(["report", "saved.json"], { cwd: folderWith({ "saved.json": report }) });
  expect(stdout).toContain(`commit ${String(git("rev-parse", "HEAD")).slice(0, 7)}`);
  expect(stdout.includes("with uncommitted changes")).toBe(isMarked);
});

/** Runs rolecall with a temporary folder of this size, which only that run sees. */
function cramped(context, size, args, cwd = repository) {
  const script = `mount -t tmpfs -o ${size} tmpfs "$TMPDIR" && exec "$@"`;
  const env = { ...process.env, TMPDIR: folderWith() };
  const run = (...command) =>
    spawnSync("unshare", ["-rm", "sh", "-c", script, "sh", ...command], { cwd, env, encoding: "utf8" });
  context.skip(run("true").status !== 0, "unshare cannot mount a small folder here");
  return run(process.execPath, bin, ...args);
}

const blamesNobody = {
  status: 3,
  stdout: "",
  stderr: expect.stringMatching(/^rolecall: The temporary folder .* is full, .*TMPDIR.*\n$/),
};
const fills = `fs.writeFileSync(process.env.HOME + "/filler", Buffer.alloc(2 ** 25));`;

test.for([
  ["size=4k", ["test", "host", "reference:role-packs"]],
  ["nr_inodes=12", ["test", "host", "reference:role-packs"]],
  ["size=96k", ["test", "host", "reference:role-packs"]],
  ["size=96k", ["test", "pack", modelPack]],
  ["size=4k", ["compat", modelPack]],
])("a temporary folder with %s is named as the cause (%#)", ([size, args], context) => {
  expect(cramped(context, size, [...args, "--pi", piPath()])).toMatchObject(blamesNobody);
});

test("so is one that fills while Pi starts", (context) => {
  const args = ["test", "host", packageWith("mine", fills), "--pi", piPath()];
  expect(cramped(context, "size=16m", args)).toMatchObject(blamesNobody);
});

test("so is one that had room again afterwards, and no baseline is written", (context) => {
  const list = `async list() {
    const fs = await import("node:fs");
    try { ${fills} } finally { fs.rmSync(process.env.HOME + "/filler"); }
  },`;
  const cwd = folderWith({ "a.mjs": withList(list.replaceAll("process.env.HOME", "folders.user")) });
  const args = "test adapter a.mjs --filter listed/user-role --baseline b.json --update-baseline".split(" ");
  expect(cramped(context, "size=16m", args, cwd)).toMatchObject(blamesNobody);
  expect(existsSync(join(cwd, "b.json"))).toBe(false);
});
