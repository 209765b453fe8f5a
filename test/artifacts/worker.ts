// A process for the tests to kill. It is bundled first, so that it starts quickly.
import { appendFileSync, constants } from "node:fs";
import { ArtifactWriter } from "../../reference/artifacts/writer.ts";
import { done, openSession, strikingAt } from "./support.ts";

const [job, root, folder, argument] = process.argv.slice(2);
const die = () => process.kill(process.pid, "SIGKILL");
// A kill before a step that only looks leaves the same files as a kill before the next.
const changesFiles = (name, flags) =>
  name === "openSync"
    ? flags === "wx" || flags & constants.O_CREAT
    : !/^(read|.?stat|close|fsync)/.test(name);
const dyingIn = (work) => strikingAt(Number(argument), die, work, changesFiles);
const { subagents } = openSession(root);
const writer = new ArtifactWriter(folder);

if (job === "complete") dyingIn(() => writer.complete("u1", done));
if (job === "poll") dyingIn(() => subagents.poll());

// Completes turns and counts in the state for ever, noting each success only after it.
if (job === "storm") {
  const parent = process.ppid;
  const acknowledge = (fact) =>
    appendFileSync(`${root}/acknowledged-${argument}`, `\n${JSON.stringify(fact)}\n`);
  while (process.ppid === parent) {
    try {
      const turnId = `t${writer.turns().completions.size}`;
      writer.startTurn(turnId);
      writer.stage(`${turnId} by ${process.pid}\n`.repeat(200));
      acknowledge({ folder, completion: writer.complete(turnId, done) });
      const count = subagents.store.mutate(({ telemetry }) => {
        telemetry.total++;
        telemetry.byWriter[argument] = (telemetry.byWriter[argument] ?? 0) + 1;
        return telemetry.total;
      });
      acknowledge({ count });
      process.stdout.write(".");
    } catch (error) {
      if (error.code !== "lock-timeout") throw error;
    }
  }
}
