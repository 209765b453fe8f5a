import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { toEvent } from "../../reference/artifacts/event.ts";
import { EventReader } from "../../reference/artifacts/event-reader.ts";
import { makeFolder } from "../../reference/artifacts/files.ts";
import { ArtifactWriter } from "../../reference/artifacts/writer.ts";
import { deliveryIdOf, enqueue } from "../../reference/delivery/queue.ts";
import { validateAcceptedEvent } from "../../reference/generated/validators/accepted-event.ts";
import { validateDeliveryRecords } from "../../spec/generated/validators/delivery-records.ts";
import { artifactLimits, eventTypes } from "../../spec/profiles/artifacts/protocol.ts";
import { removedStateKeys } from "../../spec/profiles/delivery/protocol.ts";
import { folderWith } from "../support/cli.ts";
import { done, entriesIn, logOf, openSession, pane, row, watchingFs } from "./support.ts";

const { rowBytes, batchBytes } = artifactLimits;

function drain(reader, seen) {
  for (let batch = reader.poll(); batch.mayHaveMore; batch = reader.poll()) {
    seen.events.push(...batch.records.map(({ event }) => event));
    seen.skipped.push(...batch.issues.map(({ code, startOffset }) => [code, startOffset]));
  }
}

test("the reader gives the same events however the bytes are split across polls", () => {
  const line = fc.oneof(
    { weight: 8, arbitrary: fc.record({ message: fc.string({ unit: "grapheme" }), size: fc.constant(0) }) },
    fc.record({
      message: fc.constant("漢"),
      size: fc.constantFrom(batchBytes - 1, batchBytes, rowBytes, rowBytes + 1),
    }),
    fc.record({ junk: fc.constantFrom("", "{", "\xe6\xbc", '{"ts":1,"type":"done"}') }),
  );
  const cut = fc.record({
    line: fc.nat(),
    beforeEnd: fc.oneof(fc.nat(12), fc.nat(rowBytes)),
    restarts: fc.boolean(),
  });
  const folder = folderWith();
  const property = fc.property(
    fc.array(line, { maxLength: 12 }),
    fc.array(cut, { maxLength: 20 }),
    (specs, cuts) => {
      const expected = { events: [], skipped: [] };
      const ends = [0];
      const pieces = specs.map(({ message, size, junk }, index) => {
        const event = row("turn_started", `e${index}`, "u1", { status: "running", message });
        const json = junk === undefined ? Buffer.from(JSON.stringify(event)) : Buffer.from(junk, "latin1");
        if (junk !== undefined) expected.skipped.push(["artifact_malformed", ends.at(-1)]);
        else if (size > rowBytes) expected.skipped.push(["record_too_large", ends.at(-1)]);
        else expected.events.push(event);
        const piece = Buffer.concat([
          Buffer.alloc(Math.max(0, (size ?? 0) - json.length), " "),
          json,
          Buffer.from("\n"),
        ]);
        ends.push(ends.at(-1) + piece.length);
        return piece;
      });
      const bytes = Buffer.concat(pieces);
      const stops = cuts
        .map(({ line, beforeEnd, restarts }) => ({
          at: Math.max(0, ends[line % ends.length] - beforeEnd),
          restarts,
        }))
        .sort((left, right) => left.at - right.at);

      writeFileSync(logOf(folder), "");
      const seen = { events: [], skipped: [] };
      let [reader, written] = [new EventReader(folder), 0];
      for (const { at, restarts } of [...stops, { at: bytes.length }]) {
        appendFileSync(logOf(folder), bytes.subarray(written, at));
        written = at;
        if (restarts) reader = new EventReader(folder, reader.cursor);
        drain(reader, seen);
      }
      expect(seen).toEqual(expected);
      expect(reader.cursor).toBe(bytes.length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 150) });
});

test("a row is accepted exactly when its schema says so, and comes out in its written form", () => {
  const words = [
    "done",
    "error",
    "cancelled",
    "parent",
    "agent_settled",
    "start",
    "session_start",
    "quit",
    "SIGKILL",
    "😀".repeat(1500),
  ];
  const value = fc.oneof(
    fc.constantFrom(...words, 0),
    fc.jsonValue({ maxDepth: 1 }),
    fc.constant({ code: "output_too_large" }),
  );
  const keys =
    "status outcome source phase exitCode output outputError tool message cancellationOrigin cancellationLifecycleReason agentStopReason signal ts constructor";
  const valid = { status: "done", outcome: "cancelled", source: "parent", phase: "end", exitCode: 0 };
  const property = fc.property(
    fc.constantFrom(...eventTypes),
    fc.dictionary(fc.constantFrom(...keys.split(" ")), value, { maxKeys: 4 }),
    (type, changes) => {
      const given = structuredClone(row(type, "e1", "u1", { ...valid, ...changes }));
      const isAccepted = validateAcceptedEvent(given);
      const event = toEvent(given);
      expect(event !== undefined).toBe(isAccepted);
      if (event) expect(validateDeliveryRecords({ [type]: [event] })).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("over any interleaving there is exactly one entry for each completion, and none is lost", async () => {
  const child = fc.nat(2);
  const step = fc.oneof(
    {
      weight: 3,
      arbitrary: fc.record({ complete: child, outcome: fc.constantFrom("done", "error", "cancelled") }),
    },
    fc.record({ repeatLastRow: child }),
    fc.record({ read: child, turn: fc.nat() }),
    fc.record({
      fault: fc.constantFrom("append-throws-after", "appends-fail", "shutdown-on-append", "none"),
    }),
    {
      weight: 5,
      arbitrary: fc.constantFrom("poll", "poll", "restart", "busy", "idle", "save-state", "restore-state"),
    },
  );
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 5, maxLength: 30, size: "max" }),
    async (steps) => {
      const root = folderWith();
      let session = openSession(root);
      const grouped = { completionPolicy: "group", completionGroupId: "g" };
      const children = [{}, grouped, grouped].map((policy) => {
        const { id, artifactDir } = session.subagents.admit({ task: "work", ...policy }, pane);
        return { id, writer: new ArtifactWriter(artifactDir), turns: [] };
      });
      const wasRead = new Set();
      let savedState = readFileSync(session.places.stateFile);
      const announced = () => session.saved.flatMap(({ manifest }) => manifest?.details.completionIds ?? []);
      const complete = ({ writer, turns }, outcome) => {
        turns.push(`u${turns.length}`);
        writer.stage(`answer ${turns.at(-1)}`);
        writer.complete(turns.at(-1), { ...done, outcome });
      };

      for (const each of steps) {
        const { id, writer, turns } = children[each.repeatLastRow ?? each.read ?? 0];
        if (each.outcome) complete(children[each.complete], each.outcome);
        if (each.fault) session.fault = each.fault;
        if (each.repeatLastRow !== undefined && turns.length > 0)
          appendFileSync(
            logOf(writer.folder),
            `${readFileSync(logOf(writer.folder), "utf8").split("\n").at(-2)}\n`,
          );
        if (each.read !== undefined && turns.length > 0) {
          const turnId = turns[each.turn % turns.length];
          expect(session.subagents.read({ id, turnId }).summary.output).toBe(`answer ${turnId}`);
          if (!announced().includes(deliveryIdOf("parent", id, turnId)))
            wasRead.add(deliveryIdOf("parent", id, turnId));
        }
        if (each === "poll") session.subagents.poll();
        if (each === "restart") session = openSession(root);
        if (each === "busy") session.startTurn();
        if (each === "idle") session.endTurn();
        if (each === "save-state") savedState = readFileSync(session.places.stateFile);
        if (each === "restore-state") writeFileSync(session.places.stateFile, savedState);
      }

      for (const each of children) complete(each, "done");
      session = openSession(root);
      expect(await session.deliver()).toEqual([]);
      const entries = entriesIn(session);
      for (const { id, turns } of children)
        expect(entries.filter(({ sourceId }) => sourceId === id).map(({ turnId }) => turnId)).toEqual(turns);
      const unread = entries.map(({ completionId }) => completionId).filter((id) => !wasRead.has(id));
      expect(announced().sort()).toEqual(unread.sort());
    },
  );
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 25) });
});

test("a poll reads only the new bytes, even while a long line is unfinished", () => {
  const folder = folderWith({ "events.ndjson": "x".repeat(3 * rowBytes) });
  const reader = new EventReader(folder);
  const bytesOfPoll = () => {
    let bytes = 0;
    watchingFs(
      (name, args) => {
        if (name === "readSync") bytes += args[3];
      },
      () => [...reader.events()],
    );
    return bytes;
  };
  expect(bytesOfPoll()).toBe(3 * rowBytes);
  expect(bytesOfPoll()).toBe(0);
  appendFileSync(logOf(folder), "tail\n");
  expect(bytesOfPoll()).toBe(5);
});

test.skipIf(process.platform === "win32")("every new level of a folder is synced into its parent", () => {
  const root = folderWith();
  const synced = [];
  watchingFs(
    (name, [path]) => name === "openSync" && synced.push(path),
    () => makeFolder(join(root, "a", "b", "c")),
  );
  expect(synced).toEqual([join(root, "a", "b"), join(root, "a"), root]);
});

test("a delivery id is upstream's", () => {
  expect(deliveryIdOf("sess-1", "a1b2c3d4e5f60718", "u7")).toBe("13a26a6f73514c19b8cc95a4c53b1506");
});

test("each removed key alone makes a mutation fail with every byte kept", () => {
  const { subagents, places } = openSession(folderWith());
  subagents.admit({ task: "work" }, pane);
  const valid = readFileSync(places.stateFile, "utf8");
  expect(removedStateKeys.entry).toHaveLength(16);
  for (const key of removedStateKeys.entry) {
    const text = valid.replace('"paneId"', `"${key}": null, "paneId"`);
    writeFileSync(places.stateFile, text);
    expect(() => subagents.store.mutate(() => {})).toThrow(`unsupported (${key} is a removed field)`);
    expect(readFileSync(places.stateFile, "utf8")).toBe(text);
  }
});

test("a queue over its bytes sheds references before it overflows", () => {
  const entry = { pendingDeliveries: [], deliveryReceipts: [] };
  const output = { path: "漢".repeat(4000) };
  const overflows = Array.from(
    { length: 33 },
    (_, n) => enqueue(entry, { deliveryId: `d${n}`, output })?.code,
  );
  expect(overflows).toEqual([...Array(32).fill(undefined), "queue-overflow"]);
  expect(Buffer.byteLength(JSON.stringify(entry.pendingDeliveries))).toBeLessThanOrEqual(256 * 1024);
  expect(entry.pendingDeliveries[0]).toEqual({ deliveryId: "d0" });
});
