import { spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { withLock } from "../../reference/artifacts/lock.ts";
import { readSnapshot } from "../../reference/artifacts/snapshot.ts";
import { ArtifactWriter } from "../../reference/artifacts/writer.ts";
import { folderWith } from "../support/cli.ts";
import { buildWorker, killStorm } from "./kill-storm.ts";
import { completionsIn, done, entriesIn, openSession, pane, strikingAt, watchingFs } from "./support.ts";

const diskFull = () => {
  throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
};

function stagedTurn() {
  const root = folderWith();
  const { artifactDir: folder } = openSession(root).subagents.admit({ task: "write" }, pane);
  const writer = new ArtifactWriter(folder);
  writer.startTurn("u1");
  writer.stage("the answer");
  return { root, folder, writer };
}

/** A new writer and a new parent pick up whatever was left. */
async function expectRecovery({ root, folder }) {
  const session = openSession(root);
  expect(session.subagents.store.inspect().refusal).toBeUndefined();
  for (const { eventId, output } of completionsIn(folder))
    expect(String(readSnapshot(folder, eventId, output))).toBe("the answer");
  const completion = new ArtifactWriter(folder).complete("u1", done);
  expect(completionsIn(folder)).toEqual([completion]);
  expect(String(readSnapshot(folder, completion.eventId, completion.output))).toBe("the answer");
  expect(await session.deliver()).toEqual([]);
  expect(entriesIn(session)).toMatchObject([{ turnId: "u1", status: "done" }]);
  expect(session.subagents.entries()).toMatchObject([
    { pendingDeliveries: [], deliveryReceipts: [expect.any(String)] },
  ]);
}

/** Counts up until `attempt` gets through with nothing left to strike. */
async function atEveryStep(job, attempt) {
  let step = 0;
  for (let wasStruck = true; wasStruck; ) {
    const turn = stagedTurn();
    if (job === "poll") turn.writer.complete("u1", done);
    wasStruck = attempt(turn, ++step);
    await expectRecovery(turn);
  }
  expect(step).toBeGreaterThan(15);
}

// A poll is two changes of the state, with the session's entry between them.
test.each(["complete", "poll"])("a full disk at any file-system step of %s loses nothing", (job) =>
  atEveryStep(job, ({ root, folder }, step) => {
    const { subagents } = openSession(root);
    return strikingAt(step, diskFull, () =>
      job === "poll" ? subagents.poll() : new ArtifactWriter(folder).complete("u1", done),
    );
  }),
);

test.each(["complete", "poll"])("SIGKILL at any writing step of %s loses nothing", async (job) => {
  const worker = await buildWorker(folderWith());
  await atEveryStep(job, ({ root, folder }, step) => {
    const { status, stderr } = spawnSync(process.execPath, [worker, job, root, folder, String(step)], {
      encoding: "utf8",
    });
    expect(stderr).toBe("");
    return status !== 0;
  });
});

test("a full disk is named, and leaves the state as it was with nothing beside it", () => {
  const { subagents, places } = openSession(stagedTurn().root);
  const before = fs.readFileSync(places.stateFile);
  const onStateWrite = (name, [, content]) =>
    name === "writeFileSync" && content.includes("schemaVersion") && diskFull();
  expect(() => watchingFs(onStateWrite, () => subagents.admit({ task: "more" }, pane))).toThrow("ENOSPC");
  expect(fs.readFileSync(places.stateFile)).toEqual(before);
  expect(fs.readdirSync(join(places.stateFile, ".."))).toEqual([basename(places.stateFile)]);
  expect(fs.readdirSync(places.artifactRoot)).toHaveLength(1);
});

test.skipIf(process.platform === "win32")(
  "what is renamed is synced first, and a snapshot before its row",
  () => {
    const { root, writer } = stagedTurn();
    const stepsOf = (work) => {
      const steps = [];
      watchingFs((name, [first, second]) => {
        if (name === "fsyncSync") steps.push(fs.fstatSync(first).isDirectory() ? "sync folder" : "sync file");
        if (name === "renameSync") steps.push("rename");
        if (name === "writeFileSync" && !second.includes("token"))
          steps.push(second.includes("eventId") ? "row" : "write");
      }, work);
      return steps;
    };
    const replacement = ["write", "sync file", "rename", "sync folder"];
    expect(stepsOf(() => writer.complete("u1", done))).toEqual([
      "sync folder",
      ...replacement,
      "row",
      "sync file",
      "sync folder",
    ]);
    expect(stepsOf(() => openSession(root).subagents.store.mutate(() => {}))).toEqual(replacement);
  },
);

test("eight writers that are killed 24 times lose no completion, tear no state and change no snapshot", async () => {
  const { completions, lost } = await killStorm(folderWith(), 24);
  expect(lost).toBe(0);
  expect(completions).toBeGreaterThan(0);
});

test("a turn whose staging is forbidden, a link or a folder is completed, with the cause", () => {
  const causeAfter = (spoil, before = () => {}) => {
    const { writer } = stagedTurn();
    spoil(join(writer.folder, "output.md"));
    return watchingFs(before, () => writer.complete("u1", done)).outputError.message;
  };
  const forbid = (name, [path]) => {
    if (name === "openSync" && basename(path) === "output.md")
      throw Object.assign(new Error("permission denied"), { code: "EACCES" });
  };
  const replacedBy = (make) => (path) => {
    fs.renameSync(path, `${path}.old`);
    make(path);
  };
  expect(causeAfter(() => {}, forbid)).toBe("output.md could not be read safely");
  expect(causeAfter(replacedBy((path) => fs.symlinkSync(`${path}.old`, path)))).toBe(
    "output.md could not be read safely",
  );
  expect(causeAfter(replacedBy((path) => fs.mkdirSync(path)))).toBe("output.md is not a regular file");
});

test.skipIf(process.platform !== "linux")(
  "the lock of a dead owner that nobody has reaped is reclaimed",
  () => {
    const lock = join(stagedTurn().root, "some.lock");
    // Node reaps a child only between ticks.
    const owner = spawn("sleep", ["100"]);
    fs.writeFileSync(lock, JSON.stringify({ pid: owner.pid, token: "t" }));
    owner.kill("SIGKILL");
    expect(withLock(lock, () => "mine", 20_000)).toBe("mine");
  },
);
