import { appendFileSync, existsSync, readFileSync, rmSync, truncateSync } from "node:fs";
import type { SeenWorker } from "../../spec/generated/operations.ts";
import type { Assignment, Worker } from "../direct-tasks/worker.ts";
import type { Route } from "../generated/direct-host-settings.ts";
import type { TurnResult } from "../launcher/turn.ts";
import type { Role } from "../strict-roles/role.ts";
import { SimulatedMachine } from "./simulated-machine.ts";

interface Reply {
  text?: string;
  error?: string;
  crash?: boolean;
}

interface Controls {
  assignment: Assignment;
  /** What it has written before the end of its turn. */
  texts: string[];
  reply(reply: Reply): void;
  exit(): void;
}

/** Workers that do nothing until they are told to. Each is known by its place in `seen`. */
export class SimulatedWorkers {
  readonly seen: SeenWorker[] = [];
  readonly machine = new SimulatedMachine();
  peak = 0;
  /** While this is set, no worker can start. */
  startError?: string;
  private readonly controls: Controls[] = [];
  private areExitsHeld = false;

  start(role: Role, route: Partial<Route>, assignment: Assignment): Worker {
    if (this.startError) throw new Error(this.startError);
    const { message, sessionFile } = assignment;
    const pid = this.machine.startProcess();
    const seen: SeenWorker = {
      task: message,
      prompt: role.systemPrompt,
      history: existsSync(sessionFile) ? readFileSync(sessionFile, "utf8") : "",
      tools: role.tools,
      model: route.model?.slice(route.model.indexOf("/") + 1),
      running: true,
    };
    this.seen.push(seen);
    this.peak = Math.max(this.peak, this.seen.filter(({ running }) => running).length);

    const texts: string[] = [];
    const turn = settleable<TurnResult>();
    const gone = settleable<void>();
    const exit = (): void => {
      seen.running = false;
      this.machine.endProcess(pid);
      turn.settle({ answer: "", texts, error: "The worker's process ended." });
      gone.settle();
    };
    const reply = ({ text = "", error, crash }: Reply): void => {
      if (crash) {
        exit();
        return;
      }
      appendFileSync(sessionFile, `${message}\n${text}\n`);
      turn.settle({ answer: text, texts: [...texts, text], error });
    };
    this.controls.push({ assignment, texts, reply, exit });
    const stop = (): Promise<void> => {
      if (!this.areExitsHeld) exit();
      return gone.promise;
    };
    return { pid, turn: turn.promise, stop };
  }

  reply(worker: number, reply: Reply): Record<string, never> {
    this.controls[worker]?.reply(reply);
    return {};
  }

  exit(worker: number): Record<string, never> {
    this.controls[worker]?.exit();
    return {};
  }

  stir(worker: number, text?: string): Record<string, never> {
    if (text) this.controls[worker]?.texts.push(text);
    this.controls[worker]?.assignment.onActivity();
    return {};
  }

  /** Without a size, it is deleted. */
  resizeSession(worker: number, bytes?: number): Record<string, never> {
    const file = this.controls[worker]?.assignment.sessionFile;
    if (!file) throw new Error(`There is no worker ${worker}.`);
    if (bytes === undefined) rmSync(file);
    else truncateSync(file, bytes);
    return {};
  }

  /** From now on, a worker that is told to stop lives until `exit`. */
  holdExits(): Record<string, never> {
    this.areExitsHeld = true;
    return {};
  }
}

function settleable<Value>(): { promise: Promise<Value>; settle(value: Value): void } {
  let settle = (_value: Value): void => {};
  const promise = new Promise<Value>((resolve) => {
    settle = resolve;
  });
  return { promise, settle };
}
