import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { check } from "../../src/index.ts";
import { folderWith, rolecall } from "../support/cli.ts";

const role = (name, lines) => `---\nname: ${name}\ndescription: Reads\n${lines}\n---\nGo.\n`;
const hosts = ["pi-subagents"];

test("one cause in many files is one finding in the text, and one for each file in JSON", async () => {
  const cwd = folderWith(
    Object.fromEntries(["a", "b", "c"].map((name) => [`${name}.md`, role(name, "tools: Read")])),
  );
  const args = ["check", "--host", "pi-subagents"];
  const { stdout } = await rolecall(args, { cwd });
  expect(stdout.match(/tool-name-case/g)).toHaveLength(1);
  expect(stdout).toContain("In 3 files. The others: b.md:4, c.md:4");
  expect((await rolecall([...args, "--format", "json"], { cwd })).json().diagnostics).toHaveLength(3);
});

test("faults that a host takes differently are not shown as one", async () => {
  const cwd = folderWith({
    "a.md": role("a", "tools: read # or, bash"),
    "b.md": role("b", "tools:\n- read"),
  });
  const { stdout } = await rolecall(["check", "--host", "pi-subagents"], { cwd });
  expect(stdout.match(/list-misread/g)).toHaveLength(2);
});

test("another tool's key is a note, a slip is a warning, and a prefixed name is no mismatch", async () => {
  const cwd = folderWith({ "yard.weeder.md": role("weeder", "package: yard\ncolor: red\nthinkng: low") });
  expect((await check({ cwd, hosts })).diagnostics.map(({ severity }) => severity)).toEqual([
    "info",
    "warning",
  ]);
});

test("a baseline passes over what it knows, wherever that moves, and fails on what is new", async () => {
  const cwd = folderWith({
    "roles/a.md": role("a", "tools: [read]"),
    "roles/b.md": role("b", "tools: [ls]"),
  });
  const args = ["check", "roles", "--host", "pi-subagents", "--baseline", "known.json"];
  expect(await rolecall(args, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--update-baseline"),
  });
  expect((await rolecall([...args, "--update-baseline"], { cwd })).code).toBe(0);

  writeFileSync(join(cwd, "roles/a.md"), role("a", "thinking: low\ntools: [read]"));
  const fromBelow = { cwd: join(cwd, "roles"), hosts, baseline: "../known.json" };
  expect((await check(fromBelow)).summary).toMatchObject({ errors: 0, baselined: 2 });

  await check({ ...fromBelow, paths: ["a.md"], updateBaseline: true });
  writeFileSync(join(cwd, "roles/a.md"), role("a", "tools: [read, ls]"));
  const { code, stdout } = await rolecall(args, { cwd });
  expect([code, stdout]).toEqual([
    1,
    expect.stringContaining(
      "1 error, 0 warnings. --fix repairs 1.\nFailed (exit code 1): 1 new error; 1 known.",
    ),
  ]);
});

test("a baseline holds for a file whose accents another system spells apart", async () => {
  const faults = [{ file: "mar\u00e9e.md", code: "list-misread", severity: "error", text: "tools: [ls]" }];
  const cwd = folderWith({
    "mare\u0301e.md": role("a", "tools: [ls]"),
    "known.json": { version: 1, faults },
  });
  expect((await check({ cwd, hosts, baseline: "known.json" })).summary).toMatchObject({
    errors: 0,
    baselined: 1,
  });
});

test("a file that is no baseline is neither used nor replaced, and stops the repairs", async () => {
  const cwd = folderWith({ "a.md": role("a", "tools: [read]"), "notes.json": { mine: 1 } });
  await expect(
    check({ cwd, hosts, fix: true, baseline: "notes.json", updateBaseline: true }),
  ).rejects.toThrow("notes.json");
  expect(readFileSync(join(cwd, "notes.json"), "utf8")).toBe('{"mine":1}');
  expect(readFileSync(join(cwd, "a.md"), "utf8")).toContain("[read]");
});

const leaking = (more) => `---\nname: a\ndescription: b\nallowed-tools: read\n${more}---\nBody\n`;

test("a known lost limit is new once its child gets more", async () => {
  const cwd = folderWith({ "a.md": leaking("tools: read, ls, grep\n") });
  const options = { cwd, paths: ["a.md"], hosts: ["pi-subagents"], baseline: "known.json" };
  const errorsWith = async (more) => {
    writeFileSync(join(cwd, "a.md"), leaking(more));
    return (await check(options)).summary.errors;
  };
  await check({ ...options, updateBaseline: true });
  expect([await errorsWith("tools: read, ls\n"), await errorsWith("")]).toEqual([0, 1]);
});

test("a baseline of version 1, as 0.2.0 wrote it, keeps its meaning", async () => {
  const known = readFileSync(new URL("../released/check-baseline-1.json", import.meta.url), "utf8");
  const cwd = folderWith({ "a.md": leaking("tools: read, ls\n"), "known.json": known });
  const { summary } = await check({ cwd, paths: ["a.md"], hosts: ["pi-subagents"], baseline: "known.json" });
  expect(summary).toMatchObject({ errors: 0, baselined: 1 });
});
