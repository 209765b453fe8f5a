import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { StateStore } from "../../reference/delivery/state-store.ts";
import { removedStateKeys } from "../../spec/profiles/delivery/protocol.ts";
import { migrate } from "../../src/index.ts";
import { folderWith } from "../support/cli.ts";
import { matching, migrated } from "./support.ts";

const stateFile = ".pi/subagentura-state.json";
const id = "a1b2c3d4";
const rows = (...values) => values.map((row) => `${JSON.stringify(row)}\n`).join("");
const oldLog = rows(
  { ts: 1, type: "started", status: "running" },
  { ts: 9, type: "done", status: "error", exitCode: 1 },
);
const newLog = rows({
  version: 2,
  eventId: "e",
  turnId: "t",
  ts: 10,
  type: "turn_started",
  status: "running",
});

const entryIn = (root, keys = {}) => ({
  id,
  paneId: "%3",
  mux: "tmux",
  artifactDir: join(root, id),
  sessionFile: "/s.jsonl",
  ...keys,
});
const intentIn = (root, deliveryId, keys = {}) => ({
  deliveryId,
  subagentId: id,
  turnId: `turn-${deliveryId}`,
  eventId: "e",
  status: "done",
  artifactDir: join(root, id),
  state: "queued",
  completionPolicy: "each",
  ...keys,
});
const projectWith = (state) => folderWith({ [stateFile]: state });
const loaded = (cwd) => new StateStore(join(cwd, stateFile)).mutate((state) => state);

test("old logs and numbered outputs are named, with where their text is, and never touched", async () => {
  const { report, notes } = await migrated(
    folderWith({
      "old/events.ndjson": newLog + oldLog,
      "old/output-2.md": "Answer",
      "old/output.md": "Answer",
      "new/events.ndjson": newLog,
    }),
  );
  expect(report.changes).toEqual([]);
  expect(notes).toEqual(
    matching(/^old\/events.ndjson:2 2 of its 3 rows.*old\/output.md/, /^old\/output-2.md .*stays here/),
  );
});

test("an answer that is gone is not said to be there", async () => {
  const { notes } = await migrated(folderWith({ "old/events.ndjson": oldLog }));
  expect(notes).toEqual(matching(/old\/output.md, is missing/));
});

test("a 3.x state file is accepted afterwards, and every loss is listed", async () => {
  const root = folderWith();
  const output = { path: join(root, id, "outputs/e.md"), bytes: 1, sha256: "a".repeat(64) };
  const kept = intentIn(root, "kept");
  const pendingDeliveries = [
    intentIn(root, "loose", { completionPolicy: undefined, output }),
    { ...kept, mode: "inject" },
    intentIn(root, "tried", { state: "dispatchAttempted" }),
  ];
  const lasting = { eventByteCursor: 7, deliveryReceipts: ["r"] };
  const entry = entryIn(root, {
    ...lasting,
    sessionByteCursor: 5,
    lifecycle: { startedAt: 1, legacyTerminal: true },
    pendingDeliveries,
  });
  const cwd = projectWith({
    schemaVersion: 2,
    parent: "s",
    legacyCutoverOffset: 0,
    states: { [id]: entry, broken: { id: "broken" } },
  });
  expect(() => loaded(cwd)).toThrow("unsupported");
  const { changes, decisions } = await migrated(cwd);
  expect(loaded(cwd)).toEqual({
    schemaVersion: 2,
    parent: "s",
    states: { [id]: entryIn(root, { ...lasting, lifecycle: { startedAt: 1 }, pendingDeliveries: [kept] }) },
  });
  expect(changes.slice(1)).toEqual(
    matching(
      /Drops the field legacyCutoverOffset/,
      /Drops the field states.a1b2c3d4.sessionByteCursor \("5"\)/,
      /lifecycle.legacyTerminal/,
      /Undelivered.*"turn-loose".*outputs.e\.md/,
      /pendingDeliveries.1.mode/,
      /Undelivered.*"turn-tried".*output\.md/,
      /Drops the entry "broken"/,
    ),
  );
  expect(decisions).toEqual([]);
});

test.for([
  [{}, 1],
  [{ lastDeliveredEventTs: 5 }, 1],
  [{ lastDeliveredEventTs: 9 }, 0],
])("a v1 entry with %j has %i undelivered results", async ([marks, count]) => {
  const root = folderWith({ [`${id}/events.ndjson`]: oldLog });
  const cwd = projectWith({
    schemaVersion: 1,
    states: { [id]: entryIn(root, { notifyOnComplete: "inject", ...marks }) },
  });
  const { changes, notes } = await migrated(cwd);
  expect(changes.filter((line) => /Undelivered.*\(error\)/.test(line))).toHaveLength(count);
  expect(notes).toEqual(matching(/2 of its 2 rows/));
  expect(Object.keys(loaded(cwd).states)).toEqual([id]);
});

test("a state file that an editor saved keeps its entries, and one that is torn starts empty", async () => {
  const text = JSON.stringify({ schemaVersion: 2, states: { [id]: entryIn(folderWith()) } });
  for (const [content, ids] of [
    [`\ufeff${text}`, [id]],
    [Buffer.from(`\ufeff${text}`, "utf16le"), [id]],
    [`// mine\n${text.slice(0, -1)},}`, [id]],
    [text.slice(0, 60), []],
    ["", []],
    [`{"states":{"a":${"[".repeat(3000)}${"]".repeat(3000)}}}`, []],
  ]) {
    const cwd = projectWith(content);
    await migrated(cwd);
    expect(Object.keys(loaded(cwd).states)).toEqual(ids);
  }
});

test("an accepted file, a later release's, one in Latin-1 and a link are left alone", async () => {
  const linked = folderWith({ "real.txt": "{}", ".pi/keep": "" });
  symlinkSync(join(linked, "real.txt"), join(linked, stateFile));
  for (const [cwd, decisions] of [
    [projectWith({ schemaVersion: 2, states: {}, other: 1 }), []],
    [projectWith({ schemaVersion: 3, states: {} }), matching(/a later release/)],
    [projectWith(Buffer.from('{"schemaVersion":2,"parent":"é","states":{}}', "latin1")), matching(/Latin-1/)],
    [linked, matching(/Move it aside/)],
  ])
    expect(await migrated(cwd, { path: ".pi" })).toMatchObject({ report: { changes: [] }, decisions });
});

test("while a living host holds the lock, nothing is written", async () => {
  const cwd = folderWith({
    [stateFile]: "{}",
    ".pi/subagentura-state.lock": { pid: process.pid, token: "t" },
  });
  const { summary, items } = await migrate({ path: ".", cwd, home: cwd, write: true });
  expect(summary).toMatchObject({ written: 0, decisions: 1 });
  expect(items.at(-1).message).toContain("lock");
  expect(readFileSync(join(cwd, stateFile), "utf8")).toBe("{}");
});

test("whatever a state file holds, the result is accepted and each intent is kept or listed", async () => {
  const cwd = projectWith("{}");
  const junk = (keys) =>
    fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 1 }), { maxKeys: 2 });
  const intents = fc.array(junk(["state", "mode", "dispatchAttempted", "status", "output"]), {
    maxLength: 90,
    size: "max",
  });
  const entry = junk([...removedStateKeys.entry, "mux", "lifecycle", "artifactDir", "eventByteCursor"]);
  await fc.assert(
    fc.asyncProperty(
      entry,
      intents,
      fc.constantFrom(undefined, 1, "2"),
      async (keys, queue, schemaVersion) => {
        const pendingDeliveries = queue.map((each, index) => intentIn(cwd, `d${index}`, each));
        const states = { [id]: entryIn(cwd, { ...keys, pendingDeliveries }) };
        writeFileSync(join(cwd, stateFile), JSON.stringify({ schemaVersion, states }));
        const { items } = await migrate({ path: stateFile, cwd, home: cwd, write: true });
        const kept = new StateStore(join(cwd, stateFile)).load().states[id]?.pendingDeliveries ?? [];
        const listed = items.filter(({ message }) => message.startsWith("Undelivered"));
        expect(kept.length + listed.length).toBe(queue.length);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
