import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { discoveryChannel } from "../../spec/profiles/role-packs/protocol.ts";
import { folderWith } from "../support/cli.ts";
import { packageFiles } from "../support/packages.ts";
import { piPath } from "../support/real-packages.ts";
import { capped, messagesOf, numbered, role } from "./capped.ts";

const MiB = 2 ** 20;

test("a settings file of 4 MiB is read, and one byte more refused", async () => {
  const checkWith = (size) => {
    const settings = '{ "tools": ["mine"] }'.padEnd(size);
    const cwd = folderWith({ "rolecall.config.json": settings, "r.md": role("tools: mine") });
    return capped(["check", "r.md"], { cwd });
  };
  expect(await checkWith(4 * MiB)).toMatchObject({ code: 0, stdout: expect.not.stringContaining("mine") });
  expect(await checkWith(4 * MiB + 1)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("larger than 4 MiB"),
  });
});

test("a direct-tasks config of 64 KiB is read, and one byte more refused", async () => {
  const config = (size) => '{ "maxTurns": 3 }'.padEnd(size);
  const cwd = folderWith({ "at.json": config(64 * 1024), "past.json": config(64 * 1024 + 1) });
  expect(await messagesOf(["at.json", "past.json"], cwd)).toEqual({
    "past.json": [expect.stringContaining("larger than 64 KiB")],
  });
});

test("a hundred problems of a JSON file are shown, and further ones counted", async () => {
  const config = (count) => ({
    maxTurns: 3,
    ...Object.fromEntries(numbered(count, (key) => [`k${key}`, 1])),
  });
  const cwd = folderWith({ "at.json": config(100), "past.json": config(101) });
  const messages = await messagesOf(["at.json", "past.json"], cwd);
  expect(messages["at.json"]).toHaveLength(100);
  expect(messages["past.json"].filter((message) => /^1 more problem/.test(message))).toHaveLength(1);
});

const row = (type, turnId, rest = {}) =>
  `${JSON.stringify({ version: 2, eventId: "e", turnId, ts: 1, type, status: "running", ...rest })}\n`;

async function messagesOfLogs(logs) {
  const files = Object.entries(logs).map(([name, text]) => [`${name}/events.ndjson`, text]);
  const messages = await messagesOf(
    files.map(([path]) => path),
    folderWith(Object.fromEntries(files)),
  );
  return files.map(([path]) => messages[path] ?? []);
}

test("a log's unfinished line may have 1 MiB, and five faults of a sort are shown", async () => {
  const [lineAt, linePast, faultsAt, faultsPast] = await messagesOfLogs({
    a: "x".repeat(MiB),
    b: "x".repeat(MiB + 1),
    c: "x\n".repeat(5),
    d: "x\n".repeat(6),
  });
  expect(lineAt).toEqual([expect.stringContaining("no newline yet")]);
  expect(linePast).toEqual([expect.stringContaining("the limit is 1048576")]);
  expect([faultsAt.length, faultsPast.length]).toEqual([5, 5]);
  expect(faultsAt[4]).not.toContain("more like it");
  expect(faultsPast[4]).toContain("1 more like it");
});

test("a turn is remembered for 4000 more, wherever it stands", async () => {
  // The last of the first 4000 is the one that is forgotten soonest.
  const log = (later) =>
    numbered(4000 + later, (turn) => row("turn_started", `u${turn}`)).join("") +
    row("tool_activity", "u3999", { phase: "start" });
  const [at, past] = await messagesOfLogs({ at: log(4000), past: log(4001) });
  expect(String(at)).not.toContain("no turn_started");
  expect(String(past)).toContain("no turn_started before this row among the last 4000 turns");
});

test("a pack's listener is found however many imports away, and past links that loop", async () => {
  const chain = numbered(500, (file) => [
    `f${file}.js`,
    file < 499
      ? `import "./f${file + 1}.js"; import "./a/f0.js"; import "./b/f0.js";`
      : `on("${discoveryChannel}", new URL("./crew", import.meta.url));`,
  ]);
  const manifest = { name: "p", version: "1.0.0", type: "module", pi: { extensions: ["./f0.js"] } };
  const cwd = folderWith({
    ...Object.fromEntries(chain),
    "package.json": manifest,
    "crew/r.md": role("tools: Read"),
  });
  for (const link of ["a", "b"]) symlinkSync(cwd, join(cwd, link), "junction");
  const run = await capped(["check", ".", "--kind", "pack", "--format", "json"], { cwd });
  expect(run.json().diagnostics.map(({ file }) => file)).toContain("crew/r.md");
});

test("compat shows the packages a role of any size", async () => {
  const lists =
    'throw new Error("It sees " + fs.readdirSync(process.env.PI_CODING_AGENT_DIR + "/agents") + ".");';
  const home = folderWith({
    ".pi/agent/settings.json": { packages: ["~/lister"] },
    ".pi/agent/agents/large.md": role("tools: read").padEnd(20 * MiB, "x"),
    "project/README.md": "",
    ...packageFiles("lister", lists, { at: "lister" }),
  });
  const { stdout } = await capped(["compat", "--pi", piPath()], {
    cwd: join(home, "project"),
    env: { HOME: home, USERPROFILE: home, PI_CODING_AGENT_DIR: "" },
  });
  expect(stdout).toContain("It sees large.md.");
});
