import { setImmediate } from "node:timers/promises";
import { SimulatedWorkers } from "../../reference/adapter/simulated-workers.ts";
import { Delegator } from "../../reference/direct-tasks/delegator.ts";
import { resultMessage } from "../../reference/direct-tasks/report.ts";
import { thisMachine } from "../../reference/hosts/direct/this-machine.ts";

export const task = (text, others = {}) => ({
  role: "scout",
  name: "Look",
  task: text,
  access: "read",
  ...others,
});
export const completion = (answer) => JSON.stringify({ outcome: "succeeded", answer });
export const settle = () => setImmediate();

/** One parent session of the reference library, with workers that the test releases. */
export function simulate(agentDir, cwd = agentDir, workers = new SimulatedWorkers()) {
  const records = [];
  const results = [];
  const assignments = [];
  const delegator = new Delegator({
    agentDir,
    cwd,
    machine: thisMachine,
    journal: { add: (record) => records.push(record), all: () => records, onBranch: () => records },
    prepare: async (role, route) => (assignment) => {
      assignments.push(assignment);
      return workers.start(role, route, assignment);
    },
    deliver: (result) => results.push({ ...result, text: resultMessage(result) }),
  });
  const delegate = (request) => delegator.delegate({ mode: "direct", ...request }, "call_1");
  async function reply(worker, how) {
    workers.reply(worker, how);
    await settle();
  }
  return { delegator, delegate, reply, workers, records, results, assignments };
}
