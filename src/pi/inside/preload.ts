// Node loads this first in Pi and in every Node process below it. It guards against accidents; it is no sandbox.
import { ChildProcess } from "node:child_process";
import { appendFileSync } from "node:fs";
import { Socket } from "node:net";
import { refuseRemoteConnections } from "./loopback-only.ts";

process.env.ROLECALL_PID = String(process.pid);
process.env.ROLECALL_STARTED = String(performance.timeOrigin);

refuseRemoteConnections(Socket.prototype);

// A detached child leaves Pi's process group, so rolecall needs its id to end it.
const spawner = ChildProcess.prototype as ChildProcess & { spawn(options: { detached?: boolean }): unknown };
const { spawn } = spawner;
spawner.spawn = function (this: ChildProcess, options) {
  const result = spawn.call(this, options);
  const { pid } = this;
  const ledger = process.env.ROLECALL_DETACHED;
  if (options.detached && pid && ledger) {
    appendFileSync(ledger, `${pid}\n`);
    // Once its group is empty, the id may go to somebody else's process.
    this.once("exit", () => groupExists(pid) || appendFileSync(ledger, `-${pid}\n`));
  }
  return result;
};

function groupExists(pid: number): boolean {
  try {
    return process.kill(-pid, 0);
  } catch {
    return false;
  }
}
