import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SimulatedWorkers } from "../../reference/adapter/simulated-workers.ts";
import { folderWith } from "../support/cli.ts";
import { completion, settle, simulate, task } from "./simulation.ts";

// The model: each task is queued, running, ending (its outcome is fixed, its process lives) or gone.
const isAlive = ({ state }) => state === "running" || state === "ending";
const isOver = (flow) => flow.tasks.every(({ state }) => state === "gone");
const allTasks = (model) => model.flows.flatMap(({ tasks }) => tasks);
const isHeld = (model) => model.flows.some((flow) => flow.writes && !isOver(flow));

function advance(model) {
  for (const flow of model.flows) {
    const width = flow.writes || flow.shape === "chain" ? 1 : model.maxSubagents;
    for (const each of flow.tasks.filter(({ state }) => state === "queued")) {
      if (flow.tasks.filter(isAlive).length >= width) break;
      const hasFailure = flow.tasks.some(({ status }) => status && status !== "succeeded");
      if (flow.isCancelled || (hasFailure && flow.shape === "chain"))
        Object.assign(each, { state: "gone", status: "skipped" });
      else if (hasFailure && flow.writes) Object.assign(each, { state: "gone", status: "rejected" });
      else each.state = "running";
    }
  }
}

const markerOf = (worker) => worker.task.match(/<\d+\.\d+>/)[0];
const workerOf = (real, { marker }) => real.workers.seen.findIndex((worker) => markerOf(worker) === marker);

async function compare(model, real) {
  await settle();
  advance(model);
  const alive = real.workers.seen.filter(({ running }) => running).map(markerOf);
  const aliveIn = (flow) => flow.tasks.filter(({ marker }) => alive.includes(marker)).length;
  const liveWriters = model.flows.filter((flow) => flow.writes).reduce((sum, flow) => sum + aliveIn(flow), 0);
  const isBlocked = real.parents.map(({ delegator }) => {
    const conflict = delegator.beginMainCall("probe", "write");
    delegator.endMainCall("probe");
    return conflict !== undefined;
  });

  for (const flow of model.flows)
    expect(aliveIn(flow), "workers of one request").toBeLessThanOrEqual(model.maxSubagents);
  expect(liveWriters, "writers on the checkout").toBeLessThanOrEqual(1);
  if (liveWriters > 0) expect(isBlocked, "held while a writer lives").toEqual([true, true]);
  expect(isBlocked).toEqual([isHeld(model), isHeld(model)]);
  expect(alive.sort()).toEqual(
    allTasks(model)
      .filter(isAlive)
      .map(({ marker }) => marker)
      .sort(),
  );
  for (const flow of model.flows) {
    const results = real.parents[flow.parent].results.filter(({ workflow }) => workflow === flow.id);
    expect(
      results.map(({ entries }) => entries.map(({ status }) => status)),
      "one result, at the end",
    ).toEqual(isOver(flow) ? [flow.tasks.map(({ status }) => status)] : []);
  }
}

/** A command on one of the things that `choices` finds in the model. */
const command = (name, choices, act) =>
  fc.nat(20).map((pick) => ({
    check: (model) => choices(model).length > 0,
    async run(model, real) {
      const found = choices(model);
      await act(found[pick % found.length], real);
      await compare(model, real);
    },
    toString: () => `${name}(${pick})`,
  }));

const inState = (state) => (model) => allTasks(model).filter((each) => each.state === state);

const ending = (name, status, how) =>
  command(name, inState("running"), (each, real) => {
    const reply = how(each.flow);
    real.workers.reply(workerOf(real, each), reply);
    Object.assign(each, { status, state: reply.crash ? "gone" : "ending" });
  });

const start = fc
  .record({
    parent: fc.nat(1),
    shape: fc.constantFrom("tasks", "tasks", "chain"),
    accesses: fc.array(fc.constantFrom("read", "read", "read", "read", "write"), {
      minLength: 1,
      maxLength: 6,
    }),
  })
  .map(({ parent, shape, accesses }) => ({
    check: (model) => model.flows.filter((flow) => !isOver(flow)).length < 3,
    async run(model, real) {
      const flow = { parent, shape, writes: accesses.includes("write") };
      flow.tasks = accesses.map((access, at) => ({
        flow,
        at,
        access,
        marker: `<${model.flows.length}.${at}>`,
        state: "queued",
      }));
      const started = real.parents[parent].delegate({
        [shape]: flow.tasks.map(({ marker, access }) => task(marker, { access })),
      });
      if (flow.writes && isHeld(model)) {
        await expect(started).rejects.toThrow("has an admitted direct writer");
        real.seen.add("refused writer");
      } else {
        flow.id = (await started).plan.id;
        model.flows.push(flow);
      }
      await compare(model, real);
    },
    toString: () => `start(parent ${parent}, ${shape}: ${accesses})`,
  }));

const exit = command("exit", inState("ending"), (each, real) => {
  real.workers.exit(workerOf(real, each));
  each.state = "gone";
});
const finish = ending("finish", "succeeded", ({ writes }) => ({
  text: writes ? completion("Done.") : "Done.",
}));

const commands = [
  start,
  ...[finish, finish, exit, exit, exit],
  ending("fail", "rejected", () => ({ text: "Half", error: "Out of tides" })),
  ending("crash", "rejected", () => ({ crash: true })),
  command("stop", allTasks, (each, real) => {
    const { flow } = each;
    const isOffered = each.state === "running" && !flow.writes;
    expect(real.parents[flow.parent].delegator.stop(`${flow.id}.${each.at + 1}`)).toBe(isOffered);
    if (!isOffered) return;
    Object.assign(each, { status: "rejected", state: "ending" });
    real.seen.add("stopped worker");
  }),
  command(
    "cancel",
    (model) => model.flows,
    (flow, real) => {
      expect(real.parents[flow.parent].delegator.cancel(flow.id) !== undefined).toBe(!isOver(flow));
      if (flow.writes && !isOver(flow)) real.seen.add("cancelled writer");
      flow.isCancelled = true;
      for (const each of flow.tasks.filter(({ state }) => state === "running"))
        Object.assign(each, { status: "rejected", state: "ending" });
    },
  ),
];

test("two parents on one checkout keep the model under any interleaving", async () => {
  const root = folderWith();
  const seen = new Set();
  let runs = 0;
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 4 }),
    fc.commands(commands, { maxCommands: 70, size: "max" }),
    async (maxSubagents, steps) => {
      const agentDir = join(root, String(++runs));
      mkdirSync(join(agentDir, "config/pi-subagent"), { recursive: true });
      writeFileSync(join(agentDir, "config/pi-subagent/config.json"), JSON.stringify({ maxSubagents }));
      const workers = new SimulatedWorkers();
      workers.holdExits();
      const real = { workers, seen, parents: [0, 1].map(() => simulate(agentDir, agentDir, workers)) };
      const model = { maxSubagents, flows: [] };
      await fc.asyncModelRun(() => ({ model, real }), steps);

      // Whatever state it was left in, every workflow can still end.
      while (allTasks(model).some(isAlive)) {
        const each = allTasks(model).find(isAlive);
        workers.exit(workerOf(real, each));
        Object.assign(each, { state: "gone", status: each.status ?? "rejected" });
        await compare(model, real);
      }
      expect(real.parents.flatMap(({ results }) => results)).toHaveLength(model.flows.length);
    },
  );
  await fc.assert(property, { seed: 27, numRuns: Number(process.env.PROPERTY_RUNS ?? 200) });
  expect([...seen].sort()).toEqual(["cancelled writer", "refused writer", "stopped worker"]);
});
