import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, onTestFinished, test, vi } from "vitest";
import { Checkout } from "../../reference/direct-tasks/checkout.ts";
import { isAlive } from "../../reference/direct-tasks/processes.ts";
import { statusText } from "../../reference/hosts/direct/listings.ts";
import { thisMachine } from "../../reference/hosts/direct/this-machine.ts";
import { folderWith } from "../support/cli.ts";
import { settle, simulate, task } from "./simulation.ts";

const claimIn = (agentDir) =>
  globSync("rolecall-direct/checkouts/*/*.json", { cwd: agentDir, absolute: true })[0];

test("a silent worker fails after the idle time, and a busy sibling goes on", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const { delegate, reply, workers, results, assignments } = simulate(folderWith());
  await delegate({ tasks: [task("silent"), task("busy")] });
  const running = [];
  for (let round = 0; round < 3; round++) {
    vi.advanceTimersByTime(9 * 60_000);
    assignments[1].onActivity();
    await settle();
    running.push(workers.seen.map((worker) => worker.running).join());
  }
  await reply(1, { text: "Done." });
  expect(running).toEqual(["true,true", "false,true", "false,true"]);
  expect(results[0].entries.map(({ text }) => text)).toEqual([
    expect.stringContaining("idle for 10 minutes"),
    "Done.",
  ]);
});

test("a worker that cannot start is a failure, and frees the checkout", async () => {
  const agentDir = folderWith();
  const { delegate, workers, results } = simulate(agentDir);
  workers.start = () => {
    throw new Error("No room");
  };
  await delegate(task("a", { access: "write" }));
  await settle();
  expect(results[0].entries[0]).toMatchObject({
    status: "rejected",
    text: "The worker could not start: No room",
  });
  expect(claimIn(agentDir)).toBeUndefined();
});

test("a checkout is its real Git top level, and a worktree is another checkout", () => {
  const root = folderWith({ "shop/.git/HEAD": "", "shop/src/a": "", "shop/trees/b/.git": "gitdir: .." });
  symlinkSync(join(root, "shop/src"), join(root, "link"), "junction");
  new Checkout(root, join(root, "shop"), thisMachine).reserve("call_1");
  expect(() => new Checkout(root, join(root, "link"), thisMachine).reserve("call_2")).toThrow(
    `Checkout ${join(root, "shop")} has an admitted direct writer (call_1); retry after it stops`,
  );
  expect(new Checkout(root, join(root, "shop/trees/b"), thisMachine).conflict()).toBeUndefined();
});

test("a claim holds while its worker outlives its parent, and then lapses", async () => {
  const root = folderWith();
  const checkout = new Checkout(root, root, thisMachine);
  const [parent, worker] = [0, 1].map(() => spawn(process.execPath, ["-e", "process.stdin.resume()"]));
  const end = (child) => once(child.stdin.end() && child, "exit");
  checkout.reserve("call_1").extendTo(worker.pid);
  writeFileSync(
    claimIn(root),
    readFileSync(claimIn(root), "utf8").replace(`[${process.pid},`, `[${parent.pid},`),
  );
  await end(parent);
  expect(checkout.conflict()).toContain("which another Pi started");
  await end(worker);
  expect(checkout.conflict()).toBeUndefined();
});

test.runIf(process.platform === "linux")("a process that nobody has reaped is not alive", async () => {
  const negligent = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  onTestFinished(() => negligent.kill());
  const pid = Number(String((await once(negligent.stdout, "data"))[0]));
  await expect.poll(() => readFileSync(`/proc/${negligent.pid}/comm`, "utf8")).toBe("sleep\n");
  expect(isAlive(pid)).toBe(true);
  process.kill(pid);
  await expect.poll(() => isAlive(pid)).toBe(false);
  expect(process.kill(pid, 0)).toBe(true);
});

test("the status tells apart workers that have ended, are stopping, run and wait", async () => {
  const agentDir = folderWith({ "config/pi-subagent/config.json": { maxSubagents: 2 } });
  const { delegate, delegator, reply, workers, records } = simulate(agentDir);
  await delegate({ tasks: ["a", "b", "c", "d"].map((text) => task(text)) });
  await reply(0, { text: "Done." });
  workers.holdExits();
  await reply(1, { text: "Done." });
  const lines = statusText(delegator.workflows, records).split("\n").slice(1, 5);
  expect(lines.map((line) => line.split(" · ").at(-1))).toEqual([
    "succeeded",
    "stopping",
    "running",
    "queued",
  ]);
});

test("a claim from before the machine started, or a torn one, counts for nothing", () => {
  const root = folderWith();
  const checkout = new Checkout(root, root, thisMachine);
  checkout.reserve("call_1");
  utimesSync(claimIn(root), 1, 1);
  checkout.reserve("call_2");
  writeFileSync(claimIn(root), "");
  expect(checkout.conflict()).toBeUndefined();
});

test("bad routes block delegation, naming the file and the key", async () => {
  const agentDir = folderWith({
    "rolecall-direct/settings.json": { version: 1, routes: { fast: { model: "small" } } },
  });
  await expect(simulate(agentDir).delegate(task("a"))).rejects.toThrow(/settings\.json: routes\.fast\.model/);
});
