import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { parseObject } from "../../reference/artifacts/json.ts";
import { readSnapshot } from "../../reference/artifacts/snapshot.ts";
import { bundle } from "../../src/tooling/build/bundle.ts";
import { completionsIn, entriesIn, openSession, pane } from "./support.ts";

export async function buildWorker(folder) {
  const outfile = join(folder, "worker.mjs");
  await bundle({ entryPoints: ["test/artifacts/worker.ts"], outfile });
  return outfile;
}

/**
 * Eight writers, two to a log and all on one state file, are killed in mid-work and replaced,
 * while a parent polls and restarts. It counts lost completions, and throws at any other damage.
 */
export async function killStorm(root, kills) {
  const worker = await buildWorker(root);
  const { subagents } = openSession(root);
  const folders = [0, 1, 2, 3].map(() => subagents.admit({ task: "write" }, pane).artifactDir);
  subagents.store.mutate((state) => Object.assign(state, { telemetry: { total: 0, byWriter: {} } }));

  let remaining = kills;
  const keepKilling = async (slot) => {
    while (remaining-- > 0) {
      const child = spawn(process.execPath, [worker, "storm", root, folders[slot % 4], String(slot)], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      const exited = once(child, "exit");
      // Each gets through one whole round first, which a lock left by the last kill must not prevent.
      await Promise.race([once(child.stdout, "data"), exited]);
      await delay(Math.random() * 100);
      child.kill("SIGKILL");
      assert.equal((await exited)[1], "SIGKILL", "A writer failed by itself.");
      assert.equal(subagents.store.inspect().refusal, undefined);
      if (slot === 0) openSession(root).subagents.collect();
    }
  };
  const slots = await Promise.allSettled(Array.from({ length: 8 }, (_, slot) => keepKilling(slot)));
  for (const slot of slots) if (slot.status === "rejected") throw slot.reason;

  const session = openSession(root);
  assert.deepEqual(await session.deliver(), []);
  const facts = readdirSync(root)
    .filter((name) => name.startsWith("acknowledged-"))
    .flatMap((name) =>
      readFileSync(join(root, name), "utf8")
        .split("\n")
        .flatMap((line) => parseObject(line) ?? []),
    );

  let completions = 0;
  let lost = 0;
  for (const folder of folders) {
    const logged = completionsIn(folder);
    const byTurn = new Map(logged.map((completion) => [completion.turnId, completion]));
    assert.equal(byTurn.size, logged.length, "A turn was completed twice.");
    const promised = facts.filter((fact) => fact.folder === folder).map(({ completion }) => completion);
    lost += promised.filter(
      (completion) => !isDeepStrictEqual(byTurn.get(completion.turnId), completion),
    ).length;
    for (const { eventId, output } of logged)
      assert.ok(Buffer.isBuffer(readSnapshot(folder, eventId, output)), "A snapshot changed.");
    const delivered = entriesIn(session).filter(({ sourceId }) => folder.endsWith(sourceId));
    assert.deepEqual(
      delivered.map(({ turnId }) => turnId),
      [...byTurn.keys()],
    );
    completions += logged.length;
  }

  const { total, byWriter } = session.subagents.store.load().telemetry;
  const counts = facts.flatMap(({ count }) => count ?? []);
  assert.equal(
    Object.values(byWriter).reduce((sum, count) => sum + count, 0),
    total,
    "The state is torn.",
  );
  assert.equal(new Set(counts).size, counts.length, "Two writers held the lock at once.");
  assert.ok(total >= Math.max(...counts), "A state change was lost.");
  return { completions, lost, stateChanges: total };
}
