import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ChildOptions, ownPiCommand, piArguments } from "./child-options.ts";
import { type RpcRecord, Turn, type TurnResult } from "./turn.ts";

const stopGraceMs = 2000;
const keptErrorLength = 2000;
const dialogs = ["select", "confirm", "input", "editor"];

/**
 * A child Pi in RPC mode. It ends when its standard input closes, so it cannot outlive
 * its parent, even one that is killed outright.
 */
export class ChildPi extends EventEmitter<{ record: [RpcRecord] }> {
  /** Settles, with how it ended, once the process is proved gone. */
  readonly exited: Promise<string>;
  private readonly child: ChildProcessWithoutNullStreams;
  private errorOutput = "";

  constructor(options: ChildOptions) {
    super();
    // A file keeps a long prompt off the command line, and Pi would take some short ones for a path.
    const folder = options.systemPrompt && join(tmpdir(), `pi-role-${randomUUID()}`);
    const promptFile = folder && join(folder, "prompt.md");
    const [program = "", ...args] = [...ownPiCommand(), ...piArguments(options, promptFile)];
    if (folder && promptFile) {
      mkdirSync(folder, { mode: 0o700 });
      writeFileSync(promptFile, options.systemPrompt?.text ?? "");
    }
    this.child = spawn(program, args, {
      cwd: options.cwd,
      env: { ...process.env, ...options.env },
      windowsHide: true,
    });
    this.child.stdin.on("error", () => {});
    this.child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.errorOutput = (this.errorOutput + text).slice(-keptErrorLength);
    });
    this.readRecords();
    this.exited = this.watchExit().finally(() => folder && rmSync(folder, { recursive: true, force: true }));
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  /** The end of what it has written to standard error. */
  get lastErrorOutput(): string {
    return this.errorOutput.trim();
  }

  /** Sends one message and waits for the turn to end. It never rejects: a crash is a failed turn. */
  async run(message: string): Promise<TurnResult> {
    const turn = new Turn();
    const observe = (record: RpcRecord): void => turn.observe(record);
    this.on("record", observe);
    this.send({ type: "prompt", message });
    const crashed = this.exited.then((how) =>
      turn.failedBy(`The child Pi ${how}. ${this.errorOutput.trim()}`.trim()),
    );
    return Promise.race([turn.ended, crashed]).finally(() => this.off("record", observe));
  }

  send(command: object): void {
    this.child.stdin.write(`${JSON.stringify(command)}\n`);
  }

  /** Asks it to end, kills it if it does not, and returns once it is gone. */
  async stop(): Promise<void> {
    this.child.kill("SIGTERM");
    const timer = setTimeout(() => this.child.kill("SIGKILL"), stopGraceMs);
    await this.exited;
    clearTimeout(timer);
  }

  private watchExit(): Promise<string> {
    return new Promise((resolve) => {
      this.child.on(
        "error",
        (error) => this.child.pid === undefined && resolve(`could not start: ${error.message}`),
      );
      this.child.on("exit", (code, signal) => {
        const finish = (): void => resolve(signal ? `was killed by ${signal}` : `exited with code ${code}`);
        // Its last output may still be in the pipes, which a process that it started can hold open.
        this.child.on("close", finish);
        setTimeout(finish, 200).unref();
      });
    });
  }

  // Only LF ends a record; Node's readline would also split at U+2028.
  private readRecords(): void {
    let unfinished = "";
    this.child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const record of lines.flatMap(parseRecord)) {
        if (record.type === "extension_ui_request" && dialogs.includes(record.method ?? "")) {
          this.send({ type: "extension_ui_response", id: record.id, cancelled: true });
        }
        this.emit("record", record);
      }
    });
  }
}

function parseRecord(line: string): RpcRecord[] {
  try {
    return line.startsWith("{") ? [JSON.parse(line)] : [];
  } catch {
    return [];
  }
}
