import { readdirSync, truncateSync, utimesSync } from "node:fs";
import { join } from "node:path";
import type { TaskActivity, TaskParentEnd } from "../../spec/generated/operations.ts";
import { Delegator } from "../direct-tasks/delegator.ts";
import { resultMessage } from "../direct-tasks/report.ts";
import { hostFolder } from "../direct-tasks/routes.ts";
import type { DirectWorkerRecord } from "../generated/direct-worker-record.ts";
import type { SimulatedWorkers } from "./simulated-workers.ts";

/** What the parents of one case share. */
export interface Surroundings {
  agentDir: string;
  workers: SimulatedWorkers;
  results: TaskActivity["results"];
}

export interface ParentSession {
  pid: number;
  cwd: string;
  records: DirectWorkerRecord[];
}

/** One life of one parent session of direct tasks. */
export class SimulatedParent {
  readonly session: ParentSession;
  readonly delegator: Delegator;
  private readonly surroundings: Surroundings;
  private isDead = false;

  constructor(surroundings: Surroundings, session: ParentSession) {
    const { agentDir, workers, results } = surroundings;
    const { pid, cwd, records } = session;
    const { isAlive, setTimer } = workers.machine;
    this.surroundings = surroundings;
    this.session = session;
    this.delegator = new Delegator({
      agentDir,
      cwd,
      machine: { pid, isAlive, setTimer },
      journal: { add: (record) => records.push(record), all: () => records, onBranch: () => records },
      prepare: async (role, route) => (assignment) => {
        const worker = workers.start(role, route, assignment);
        return { ...worker, turn: this.unlessDead(worker.turn), stop: () => this.unlessDead(worker.stop()) };
      },
      deliver: (result) =>
        results.push({
          text: resultMessage(result),
          outcome: result.outcome,
          statuses: result.entries.map(({ status }) => status),
        }),
    });
  }

  end(how: TaskParentEnd): void {
    if (how === "quit") {
      this.delegator.close("The parent's session ended.");
      return;
    }
    const { agentDir, workers } = this.surroundings;
    this.isDead = true;
    // After a reboot, another program has the parent's id.
    if (how !== "reboot") workers.machine.endProcess(this.session.pid);
    if (how === "kill") return;
    for (const worker of workers.seen.keys()) workers.exit(worker);
    for (const entry of readdirSync(hostFolder(agentDir), { recursive: true, withFileTypes: true })) {
      if (!entry.isFile()) continue;
      const file = join(entry.parentPath, entry.name);
      // The library syncs none of these files.
      if (how === "power-cut") truncateSync(file);
      else utimesSync(file, 1, 1);
    }
  }

  /** A dead parent learns nothing more of its workers. */
  private unlessDead<Value>(news: Promise<Value>): Promise<Value> {
    return new Promise((resolve) => news.then((value) => this.isDead || resolve(value)));
  }
}
