import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { roleShapes } from "../fuzz/shapes.ts";
import { folderWith, repository } from "../support/cli.ts";
import { capped, deadlineMs, heapCap, messagesOf, numbered, role } from "./capped.ts";

const yamlHost = ["--host", "@tintinweb/pi-subagents"];

// The figures are the manual's, written out. `description` and the key of a list count too.
const limits = {
  length: [
    128 * 1024,
    "longer than 128 KiB",
    (size) => "model: ".padEnd(size - "description: Reads\n".length, "x"),
  ],
  keys: [256, "more than 256 keys", (count) => numbered(count - 1, (key) => `k${key}: v`).join("\n")],
  "flow-items": [2048, "more than 2048 items", (count) => `skills: [${"a,".repeat(count - 2)}]`],
  "block-items": [2048, "more than 2048 items", (count) => `skills:${"\n  - a".repeat(count - 2)}\n# end`],
  "inner-keys": [256, "more than 256 keys", (count) => `k: {${numbered(count, (key) => `k${key}`)}}`],
  aliases: [16, "more than 16 aliases", (count) => `skills: [&a x${", *a".repeat(count)}]`],
};

test.each(["@tintinweb/pi-subagents", "pi-herdr-agents"])(
  "for %s, frontmatter at each limit is read, and one step past it refused",
  async (host) => {
    const files = Object.entries(limits).flatMap(([name, [limit, , lines]]) => [
      [`${name}-at.md`, role(lines(limit))],
      [`${name}-past.md`, role(lines(limit + 1))],
    ]);
    const messages = await messagesOf([".", "--host", host], folderWith(Object.fromEntries(files)));
    for (const [name, [, words]] of Object.entries(limits)) {
      expect(String(messages[`${name}-at.md`]), name).not.toMatch(/(more|longer) than \d/);
      expect(messages[`${name}-past.md`], name).toEqual([expect.stringContaining(words)]);
    }
  },
);

test("a hundred unknown tools are each named, and further ones counted", async () => {
  const withTools = (count) => role(`tools: ${numbered(count, (tool) => `mine${tool}`)}`);
  const messages = await messagesOf(
    [".", ...yamlHost],
    folderWith({ "at.md": withTools(100), "past.md": withTools(101) }),
  );
  expect([messages["at.md"].length, messages["past.md"].length]).toEqual([100, 100]);
  expect(String(messages["at.md"])).not.toContain("Further");
  expect(messages["past.md"].at(-1)).toContain("Further unknown names: 1.");
});

test("repairs stop where their trials would re-read 256 KiB, and the next run goes on", async () => {
  const faults = "name: r\ntools: Read\nthinking: HIGH\nspawning: yes";
  const withFrontmatter = (size) => role(`${faults}\nmodel: `.padEnd(size, "x"));
  const cwd = folderWith({ "at/r.md": withFrontmatter(85_000), "past/r.md": withFrontmatter(87_000) });
  const fix = () => messagesOf(["at", "past", "--fix", "--host", "pi-herdr-agents"], cwd);
  expect(await fix()).toEqual({ "past/r.md": [expect.stringContaining('"spawning"')] });
  expect(await fix()).toEqual({});
  expect(readFileSync(join(cwd, "past/r.md"), "utf8")).toContain(
    "tools: read\nthinking: high\nspawning: true\n",
  );
});

test("a diff of 2000 removed and added lines is shown, and a longer one only announced", async () => {
  const withLines = (count) => role("tools: read", "Go.\n".repeat(count - 4)).replaceAll("\n", "\r\n");
  const cwd = folderWith({ "at.md": withLines(1000), "past.md": withLines(1001) });
  const { stdout } = await capped(["check", ".", "--diff", "--host", "pi-herdr-agents@1.3.0"], { cwd });
  expect(stdout.match(/^\+Go\.$/gm)).toHaveLength(996);
  expect(stdout).toContain("Files past.md and past.md differ");
});

test("the largest file of each slow shape is checked within the cap", async () => {
  const files = Object.entries(roleShapes).map(([name, shape]) => [`${name}.md`, shape(120_000)]);
  const cwd = folderWith({ ...Object.fromEntries(files), "z.md": role("tools: Read") });
  expect((await messagesOf([".", ...yamlHost], cwd))["z.md"]).toEqual([
    expect.stringContaining("case-sensitive"),
  ]);
});

test("the reference lists a role of 1 MiB, and refuses one byte more", () => {
  const folder = folderWith({
    "agents/at.md": role("tools: read").padEnd(2 ** 20, "x"),
    "agents/past.md": role("tools: read").padEnd(2 ** 20 + 1, "x"),
  });
  const requests = [
    { id: 1, op: "begin", input: { home: folder, agentDir: folder, cwd: folder } },
    { id: 2, op: "list", input: { packs: [], refresh: true } },
  ];
  const { stdout } = spawnSync(process.execPath, [heapCap, join(repository, "dist/reference/adapter.js")], {
    input: requests.map((request) => JSON.stringify(request)).join("\n"),
    encoding: "utf8",
    timeout: deadlineMs,
  });
  expect(JSON.parse(stdout.split("\n")[1]).output).toMatchObject({
    roles: [{ name: "at" }],
    diagnostics: [{ message: expect.stringMatching(/past\.md.*larger than 1024 KiB/) }],
  });
});
