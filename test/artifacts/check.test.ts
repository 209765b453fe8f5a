import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toEvent } from "../../reference/artifacts/event.ts";
import { ArtifactWriter } from "../../reference/artifacts/writer.ts";
import { check } from "../../src/index.ts";
import { rememberedTurns } from "../../src/static/check/artifacts/turn-audit.ts";
import { folderWith, rolecall } from "../support/cli.ts";
import { validatorOf } from "../support/schemas.ts";
import { done, lines, logOf, openSession, pane, row } from "./support.ts";

const started = (turnId, keys = {}) => row("turn_started", "s", turnId, { status: "running", ...keys });
const completed = (turnId, keys = {}) => row("completion", "c", turnId, { status: "done", ...done, ...keys });
const found = async (cwd, ...paths) => (await check({ cwd, paths })).diagnostics;
const ofLog = (content) => found(folderWith({ "events.ndjson": content }), "events.ndjson");

function realArtifact() {
  const root = folderWith();
  const session = openSession(root);
  const { id, artifactDir: folder } = session.subagents.admit({ task: "work" }, pane);
  const writer = new ArtifactWriter(folder);
  writer.startTurn("u1");
  writer.stage("ok\n");
  const { output } = writer.complete("u1", done);
  session.subagents.read({ id });
  return { root, folder, snapshot: output.path, ...session.places };
}

test("what the reference writes is clean, by any path to it, and nothing is written", async () => {
  const { root, folder, artifactRoot, stateFile, receiptLedger } = realArtifact();
  symlinkSync(folder, join(root, "shortcut"), "junction");
  const times = () =>
    readdirSync(root, { recursive: true }).map((name) => [name, statSync(join(root, name)).mtimeMs]);
  const before = times();
  for (const path of [
    folder,
    logOf(folder),
    artifactRoot,
    stateFile,
    receiptLedger,
    join(root, "shortcut"),
  ]) {
    const report = await check({ cwd: root, paths: [path], fix: true });
    expect(report).toMatchObject({ diagnostics: [], summary: { files: 1 } });
  }
  expect(times()).toEqual(before);
});

test("the command gives the line and byte offset of each bad row", async () => {
  const first = lines(started("u1", { message: "漢字" }));
  const cwd = folderWith({
    "log.txt": `${first}${lines("{oops", completed("u1", { outcome: "maybe" }))}{"vers`,
  });
  const run = await rolecall(["check", "log.txt", "--kind", "events", "--format", "json"], { cwd });
  const offset = Buffer.byteLength(first);
  expect(run.code).toBe(1);
  expect(validatorOf("check-report")(run.json())).toBe(true);
  expect(run.json().diagnostics).toMatchObject([
    { code: "event-invalid", line: 2, byteOffset: offset },
    {
      code: "event-invalid",
      line: 3,
      byteOffset: offset + 6,
      message: expect.stringContaining("outcome must be one of"),
    },
    { code: "log-unfinished", severity: "info", line: 4 },
  ]);
});

test("a log that is still being written passes, even with --strict", async () => {
  const torn = Buffer.from(lines(started("u1"), started("u1", { message: "漢" }))).subarray(0, -4);
  const run = await rolecall(["check", "events.ndjson", "--strict"], {
    cwd: folderWith({ "events.ndjson": torn }),
  });
  expect(run.code).toBe(0);
});

test("repeats of one fault are counted, and do not hide another", async () => {
  const v1 = { ts: 1, type: "done", status: "done" };
  const diagnostics = await ofLog(
    lines(...Array(1000).fill("noise"), ...Array(50).fill(v1), started("u1", { ts: -1 })),
  );
  expect(diagnostics.map(({ code, line, repeats }) => [code, line, repeats])).toEqual([
    ...[1, 2, 3, 4].map((line) => ["event-invalid", line, undefined]),
    ["event-invalid", 5, 995],
    ["event-v1", 1001, 49],
    ["event-invalid", 1051, undefined],
  ]);
  expect(diagnostics[5].message).toMatch(/4\.0\.0 and later skip it.*49 more.*line 1050/);
});

const turn = lines(started("u1"), completed("u1"));

test.each([
  ["CRLF", turn.replaceAll("\n", "\r\n"), []],
  ["its rows in a list", JSON.stringify([started("u1")], null, 2), ["event-encoding"]],
  ["nothing", "", []],
  ["a byte order mark", `\ufeff${turn}`, ["event-encoding"]],
  ["bare carriage returns", turn.replaceAll("\n", "\r"), ["event-encoding"]],
  [
    "a torn character",
    Buffer.from(lines(started("u1", { message: "\xe6\xbc" })), "latin1"),
    ["event-encoding"],
  ],
  [
    "a v2 row without its version",
    lines(row("tool_activity", "t", "u1", { version: undefined })),
    ["event-invalid"],
  ],
  ["a turn that starts twice", lines(started("u1"), started("u1")), ["turn-out-of-order"]],
  ["a turn that steering replaced", lines(started("u1"), started("u2")), ["turn-never-completed"]],
  ["a child that died before its first turn", lines(completed("process", { source: "process_exit" })), []],
  [
    "a child that reported an error before its first turn",
    lines(completed("process", { outcome: "error", status: "error" })),
    [],
  ],
  [
    "a path to another file",
    lines(
      started("u1"),
      completed("u1", { output: { path: "/other/file", bytes: 1, sha256: "a".repeat(64) } }),
    ),
    ["snapshot-outside"],
  ],
])("a log with %s", async (_name, content, codes) => {
  expect((await ofLog(content)).map(({ code }) => code)).toEqual(codes);
});

test("turns are still followed after the oldest are forgotten", async () => {
  const turns = Array.from({ length: 2 * rememberedTurns + 5 }, (_, n) =>
    lines(started(`t${n}`), completed(`t${n}`)),
  );
  expect(
    await ofLog(lines(started("first")) + turns.join("") + lines(completed(`t${2 * rememberedTurns - 9}`))),
  ).toMatchObject([{ code: "turn-never-completed", line: 1 }, { code: "turn-completed-twice" }]);
});

test("a copied folder is told so once, and its snapshots are still verified", async () => {
  const { root, folder, snapshot } = realArtifact();
  appendFileSync(snapshot, "more");
  cpSync(folder, join(root, "copy"), { recursive: true });
  expect((await found(root, "copy")).map(({ code }) => code)).toEqual([
    "snapshot-outside",
    "snapshot-altered",
  ]);
});

test.skipIf(process.platform === "win32")(
  "a pipe or a link in place of a file is named at once",
  async () => {
    const cwd = folderWith({ "real.txt": turn });
    for (const name of ["events.ndjson", "subagentura-state.json"]) execFileSync("mkfifo", [join(cwd, name)]);
    symlinkSync("real.txt", join(cwd, "link.ndjson"));
    const diagnostics = await found(cwd, "events.ndjson", "link.ndjson", "subagentura-state.json");
    expect(diagnostics.map(({ message }) => message)).toEqual(
      Array(3).fill(expect.stringContaining("not a regular file")),
    );
  },
);

test("a project's state file gets every reason for its refusal, each at its place", async () => {
  const { root, stateFile } = realArtifact();
  openSession(root).subagents.admit({ task: "more" }, pane);
  const state = JSON.parse(readFileSync(stateFile, "utf8"));
  const entries = Object.values(state.states);
  for (const entry of entries) entry.sessionByteCursor = 0;
  entries[1].pendingDeliveries = [{ state: "dispatchAttempted" }];
  const text = JSON.stringify(state, null, 2);
  writeFileSync(stateFile, text);
  writeFileSync(join(root, "package.json"), "{}");
  const lineOf = (word) => text.split("\n").findIndex((line) => line.includes(word)) + 1;
  expect(await found(root)).toMatchObject([
    { code: "state-removed-field", line: lineOf("sessionByteCursor"), repeats: 1 },
    { code: "state-intent", line: lineOf("dispatchAttempted") },
  ]);
});

test.each([
  ["", "it is empty"],
  ['\ufeff{"schemaVersion":2,"states":{}}', "byte order mark"],
  ['{"schemaVersion":2,"states":{},}', "not valid JSON"],
])("a state file of %j names the cause", async (text, cause) => {
  expect(await found(folderWith({ "subagentura-state.json": text }), "subagentura-state.json")).toMatchObject(
    [{ code: "state-invalid", message: expect.stringContaining(cause) }],
  );
});

test("a row that check lets pass is one that a host finds faultless", async () => {
  const { folder } = realArtifact();
  new ArtifactWriter(folder).toolActivity("u1", { phase: "end", tool: "read", summary: "é.ts" });
  const written = readFileSync(logOf(folder), "utf8")
    .split("\n")
    .at(-2)
    .replace(/"eventId":"[^"]+"/, '"eventId":"e"')
    .replace(/\d{13}/, "1000");
  const cwd = folderWith();
  const isClean = async (line) => {
    writeFileSync(logOf(cwd), `${lines(started("u1"))}${line}\n`);
    return (await found(cwd, "events.ndjson")).length === 0;
  };
  expect(await isClean(written)).toBe(true);
  const insert = fc.constantFrom(
    "",
    '"',
    "\\",
    "\t",
    "\0",
    " ",
    "/",
    "0",
    "-",
    "}",
    ",",
    ...[128, 256, 2000].map((n) => "x".repeat(n)),
  );
  const property = fc.asyncProperty(fc.nat(written.length), fc.nat(1), insert, async (at, removed, text) => {
    const line = written.slice(0, at) + text + written.slice(at + removed);
    if (!(await isClean(line))) return;
    const changes = [];
    expect(toEvent(JSON.parse(line), (key) => changes.push(key))).toMatchObject({
      type: "tool_activity",
      turnId: "u1",
    });
    expect(changes).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.each(["/.", "/", "/outputs/.."])(
  "a snapshot's path with %s in it is one that no host reads",
  async (detour) => {
    const { root, folder, snapshot } = realArtifact();
    const respelt = folder + detour + snapshot.slice(folder.length);
    const log = readFileSync(logOf(folder), "utf8");
    writeFileSync(
      logOf(folder),
      log.replace(JSON.stringify(snapshot), () => JSON.stringify(respelt)),
    );
    expect(openSession(root).subagents.read({ id: basename(folder) }).summary.outputState).toBe("missing");
    expect(await found(root, folder)).toMatchObject([{ code: "snapshot-outside" }]);
  },
);

const child = "sessions/subagentura/shop-0a1b2c/artifacts/a1b2c3d4e5f60718";

test.each([1, 2, 3])(
  "artifacts are found from level %i of a host's layout, and are no roles",
  async (depth) => {
    const cwd = folderWith({ [`${child}/events.ndjson`]: "{oops\n", [`${child}/output.md`]: "Apples\n" });
    expect(await found(cwd, child.split("/").slice(0, depth).join("/"))).toMatchObject([
      { code: "event-invalid", file: `${child}/events.ndjson` },
    ]);
  },
);

test("artifacts further down do not hide the roles of a folder", async () => {
  const cwd = folderWith({
    "mine/artifacts/a1b2c3d4/events.ndjson": "",
    "mine/agents/scout.md": "No frontmatter.\n",
  });
  expect(await found(cwd, "mine")).toMatchObject([{ file: "mine/agents/scout.md" }]);
});

test("the folder of a child that has written no row yet gets a note", async () => {
  const cwd = folderWith({ [`${child}/.parent-session-id`]: "s", [`${child}/scout-prompt.md`]: "Look.\n" });
  expect(await found(cwd, child)).toMatchObject([{ code: "log-unfinished", severity: "info" }]);
});

test("a row is clean in any order of keys, and a faulty one is reported in any", async () => {
  const good = row("tool_activity", "e", "t", { status: "running", phase: "end", tool: "ls", summary: "x" });
  const keys = Object.keys(good);
  const orders = fc.shuffledSubarray(keys, { minLength: keys.length });
  const property = fc.asyncProperty(orders, fc.constantFrom(...keys.slice(0, 7)), async (order, key) => {
    const isClean = async (value) =>
      (await ofLog(`${lines(started("t"))}${JSON.stringify(value, order)}\n`)).length === 0;
    const rows = [good, { ...good, [key]: null }, { ...good, [key]: undefined }];
    expect(await Promise.all(rows.map(isClean))).toEqual([true, false, false]);
  });
  await fc.assert(property, { seed: 1 });
});

const stateWith = (entries) => ({
  schemaVersion: 2,
  states: Object.fromEntries(
    entries.map((keys, id) => [
      id,
      { id: `${id}`, paneId: "7", artifactDir: `/a/${id}`, sessionFile: "/a/s", ...keys },
    ]),
  ),
});
const ofState = (state) => found(folderWith({ "subagentura-state.json": state }), "subagentura-state.json");

test.for([
  [{ mux: "wezterm", muxServer: "/s" }, { paneId: "%7" }, "paneId"],
  [{ mux: "herdr-core", muxServer: "/s" }, { muxSession: "a" }, "muxSession"],
  [{ mux: "rex", muxServer: "/s", muxSession: "a" }, { muxSession: undefined }, "muxSession"],
  [{ mux: "tmux", muxServer: "/s" }, { muxServer: "s" }, "muxServer"],
])("the entry %j is refused with %j", async ([valid, fault, key]) => {
  expect(await ofState(stateWith([valid]))).toEqual([]);
  expect(await ofState(stateWith([{ ...valid, ...fault }]))).toMatchObject([
    { code: "state-invalid", message: expect.stringContaining(key) },
  ]);
});

test("a state file of 513 entries is oversized", async () => {
  expect(await ofState(stateWith(Array(513).fill({ mux: "tmux" })))).toMatchObject([
    { code: "state-invalid", message: expect.stringContaining("as oversized") },
  ]);
});

test("a manifest's details may have keys of the host's own, as upstream's overflow manifest has", () => {
  const [example] = validatorOf("completion-manifest").schema.examples;
  const details = { ...example.details, overflowCount: 7 };
  expect(validatorOf("completion-manifest")({ ...example, details })).toBe(true);
});

test.for([
  ["3.6.5", ["info", "info"]],
  ["4.0.0", ["warning", "error"]],
])("a state and a log that release 3 wrote on %s: %j", async ([version, severities]) => {
  const cwd = folderWith({
    "subagentura-state.json": stateWith([{ mux: "tmux", sessionByteCursor: 0 }]),
    "events.ndjson": '{"ts":1900,"type":"done","status":"done"}\n',
  });
  const paths = ["subagentura-state.json", "events.ndjson"];
  const { diagnostics } = await check({ cwd, paths, hosts: [`pi-subagentura@${version}`] });
  expect(diagnostics.map((each) => each.severity)).toEqual(severities);
});
