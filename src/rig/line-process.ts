import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import { availableParallelism, cpus, loadavg } from "node:os";
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import spawn from "cross-spawn";
import { cleanupOnExit } from "./cleanup.ts";
import { killTree } from "./process-tree.ts";
import { signalProblem, TargetFailure } from "./target.ts";

const maxOutputMiB = 32;
const keptErrorLines = 12;
const maxQuotedLength = 600;
const maxDeadlines = 4;
const sampleMs = 200;

/** Where many processes queue for each core, a slow step is no fault of the package. */
function deadlinesAllowed(): number {
  // Windows keeps no load average.
  if (process.platform === "win32") return hasIdleCore() ? 1 : maxDeadlines;
  return Math.min(maxDeadlines, (loadavg()[0] ?? 0) / availableParallelism() / 2);
}

function hasIdleCore(): boolean {
  const idleMs = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0);
  const before = idleMs();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, sampleMs);
  return idleMs() - before > sampleMs / 4;
}

export interface LineProcessOptions {
  /** What messages call it, such as "Pi". */
  label: string;
  command: string[];
  cwd?: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  /** Runs right after the process is killed, to end what escaped its group. */
  afterKill?: () => void;
}

/** A child process that talks in lines, and that may exit, hang or flood at any moment. */
export class LineProcess extends EventEmitter<{ stdout: [line: string]; stderr: [line: string] }> {
  /** Settles once the process is gone. */
  readonly ended: Promise<void>;
  /** rolecall has ended it, or asked it to quit, before it failed. */
  wasDismissed = false;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly options: LineProcessOptions;
  private readonly kill: () => void;
  private readonly failed = new AbortController();
  private readonly lastErrorLines: string[] = [];
  private readonly deadlines = new Set<NodeJS.Timeout>();
  private outputLength = 0;
  private doing = "starting";
  private isQuitting = false;
  private isAboveSource = false;

  constructor(options: LineProcessOptions) {
    super();
    this.options = options;
    const [program = "", ...args] = options.command;
    const { cwd, env } = options;
    // On Windows, npx and its like are .cmd files, which Node's own spawn cannot start.
    this.child = spawn(program, args, {
      cwd,
      env,
      detached: process.platform !== "win32",
      windowsHide: true,
    }) as ChildProcessWithoutNullStreams;
    this.kill = cleanupOnExit(() => {
      const { pid, exitCode, signalCode } = this.child;
      // A group outlives its leader. On Windows, the id of a process that has ended may be another's by now.
      if (pid && (process.platform !== "win32" || (exitCode ?? signalCode) === null)) killTree(pid);
      options.afterKill?.();
    });
    this.child.stdin.on("error", () => {});
    this.splitLines(this.child.stdout, "stdout");
    this.splitLines(this.child.stderr, "stderr");
    this.on("stderr", (line) => this.remember(line));
    this.ended = this.watchExit();
  }

  get isRunning(): boolean {
    return !this.failed.signal.aborted;
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** Why the process ended. */
  get failure(): TargetFailure | undefined {
    return this.failed.signal.reason;
  }

  send(message: object): void {
    // Some line readers, Node's among them, also split on these two.
    const line = JSON.stringify(message).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
    this.child.stdin.write(`${line}\n`);
  }

  /** Awaits `work`, unless the process fails or the deadline passes first. `doing` completes "while …". */
  async within<T>(doing: string, work: Promise<T>): Promise<T> {
    const { label, timeoutMs } = this.options;
    const { signal } = this.failed;
    work.catch(() => {});
    signal.throwIfAborted();
    this.doing = doing;
    this.outputLength = 0;
    let deadlinesPassed = 0;
    const timer = setTimeout(() => {
      if (++deadlinesPassed < deadlinesAllowed()) timer.refresh();
      else
        this.fail(
          "timeout",
          `${label} gave no answer for ${timeoutMs / 1000} s while ${doing}, and was stopped.`,
        );
    }, timeoutMs);
    this.deadlines.add(timer);
    let stopWaiting = (): void => {};
    try {
      return await new Promise<T>((resolve, reject) => {
        stopWaiting = () => reject(signal.reason);
        signal.addEventListener("abort", stopWaiting);
        work.then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      this.deadlines.delete(timer);
      signal.removeEventListener("abort", stopWaiting);
    }
  }

  /** Starts the deadline afresh, for work that shows its progress in another way. */
  noteProgress(): void {
    for (const timer of this.deadlines) timer.refresh();
  }

  /** Ends the process; whoever waits on it gets this failure. */
  fail(failure: TargetFailure["failure"], message: string): void {
    this.failed.abort(new TargetFailure(failure, message));
    this.kill();
  }

  /** Closes its input or sends it this signal, and leaves alone whatever it leaves behind, until `stop`. */
  async quit(signal?: NodeJS.Signals): Promise<void> {
    const problem = signal && signalProblem(signal);
    if (problem) throw problem;
    this.isQuitting = true;
    this.wasDismissed ||= this.isRunning;
    if (signal) this.child.kill(signal);
    else this.child.stdin.end();
    await this.within("quitting", this.ended).catch((error) => {
      if (this.failure?.failure !== "exited") throw error;
    });
  }

  /** Lets this program end although the process runs, which is then killed. A wait keeps it alive by its deadline. */
  unref(): void {
    this.child.unref();
    for (const stream of this.child.stdio) (stream as Socket | null)?.unref();
  }

  async stop(): Promise<void> {
    this.child.ref();
    this.wasDismissed ||= this.isRunning;
    this.fail("exited", `${this.options.label} was stopped.`);
    await this.ended;
  }

  private watchExit(): Promise<void> {
    return new Promise((resolve) => {
      const finish = (what: string): void => {
        const said =
          this.lastErrorLines.length > 0 ? `It said: ${this.lastErrorLines.join("\n")}` : "It said nothing.";
        const message = `${this.options.label} ${what} while ${this.doing}. ${said}`;
        if (this.isQuitting) this.failed.abort(new TargetFailure("exited", message));
        else this.fail("exited", message);
        for (const stream of this.child.stdio) stream?.destroy();
        resolve();
      };
      this.child.on("error", (error) => finish(`could not be run (${error.message})`));
      this.child.on("exit", (code, signal) => {
        const finishNow = (): void => finish(signal ? `was killed by ${signal}` : `exited with code ${code}`);
        if (!this.isQuitting) this.kill();
        // Its last words are still in the pipes, but a process that it left behind can hold them open.
        const timer = setTimeout(finishNow, 500);
        this.child.on("close", () => {
          clearTimeout(timer);
          finishNow();
        });
      });
    });
  }

  private splitLines(stream: Readable, name: "stdout" | "stderr"): void {
    let unfinished = "";
    stream.setEncoding("utf8").on("data", (chunk: string) => {
      if (!this.isRunning) return;
      this.outputLength += chunk.length;
      if (Math.max(this.outputLength, unfinished.length) > maxOutputMiB * 2 ** 20) {
        this.fail(
          "flooded",
          `${this.options.label} wrote more than ${maxOutputMiB} MiB while ${this.doing}, and was stopped.`,
        );
        return;
      }
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines) this.emit(name, line.endsWith("\r") ? line.slice(0, -1) : line);
    });
    stream.on("end", () => unfinished && this.isRunning && this.emit(name, unfinished));
  }

  private remember(line: string): void {
    // Above an uncaught error, Node prints the place and the line that threw, which in Pi is minified source.
    const isSource = this.isAboveSource;
    this.isAboveSource = /^(file:\/\/|\/|node:|[A-Z]:\\).*:\d+$/.test(line);
    const isNoise =
      isSource || this.isAboveSource || /^\s*\^*\s*$|^\s+at |^Node\.js v/.test(line) || line.includes("\x1e");
    if (isNoise) return;
    this.lastErrorLines.push(stripVTControlCharacters(line.slice(0, maxQuotedLength)));
    if (this.lastErrorLines.length > keptErrorLines) this.lastErrorLines.shift();
  }
}
