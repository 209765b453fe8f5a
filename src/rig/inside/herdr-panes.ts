// The panes of the stand-in for `herdr`. Each call of it is a process of its own, so a pane is a folder.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseObject } from "../../base/json.ts";
import { killTree } from "../process-tree.ts";

export type AgentStatus = "idle" | "working" | "done" | "unknown";

interface PaneRecord {
  tab: string;
  cwd: string;
  env: Record<string, string>;
  /** The process group of each command that was run in it. */
  groups: number[];
  /** The name of the Pi that `agent start` put there. */
  agent?: string;
}

const root = join(tmpdir(), "herdr-panes");

export class Pane {
  readonly id: string;
  readonly record: PaneRecord;

  private constructor(id: string, record: PaneRecord) {
    this.id = id;
    this.record = record;
  }

  static open(cwd: string, env: PaneRecord["env"], tab = `tab-${randomUUID()}`): Pane {
    const pane = new Pane(`pane-${randomUUID()}`, { tab, cwd: realpathSync(cwd), env, groups: [] });
    mkdirSync(join(root, pane.id), { recursive: true });
    writeFileSync(pane.file("screen"), "");
    pane.save();
    return pane;
  }

  static all(): Pane[] {
    return (existsSync(root) ? readdirSync(root) : []).flatMap((id) => {
      try {
        return [new Pane(id, JSON.parse(readFileSync(join(root, id, "open"), "utf8")))];
      } catch {
        // It is closed, or another call is opening it.
        return [];
      }
    });
  }

  get screen(): string {
    return readFileSync(this.file("screen"), "utf8");
  }

  /** As in Herdr, a turn that ended in a pane without the focus is `done`, not `idle`. */
  get status(): AgentStatus {
    if (this.record.groups.length === 0 || existsSync(this.file("exited"))) return "unknown";
    if (!this.record.agent) return "working";
    const last = this.screen.match(/(?<=^\{"type":")agent_(?:start|settled)(?=")/gm)?.at(-1);
    return last === undefined ? "idle" : last === "agent_start" ? "working" : "done";
  }

  run(command: string): void {
    this.start(command, [], "ignore");
  }

  /** An agent is Pi in RPC mode. It reads a named pipe, which stays open because Pi holds both ends. */
  startAgent(name: string, args: string[]): void {
    this.record.agent = name;
    execFileSync("mkfifo", [this.file("input")]);
    this.start('pi --mode rpc "$@"; : > "$0"', [this.file("exited"), ...args], this.openInput());
  }

  /** Sends the agent an RPC command. What it returns says whether the agent has answered. */
  ask(command: object): () => boolean {
    const id = randomUUID();
    appendFileSync(this.openInput(), `${JSON.stringify({ id, ...command })}\n`);
    return () => this.screen.split("\n").some((line) => line.includes(id) && parseObject(line)?.id === id);
  }

  close(): void {
    renameSync(this.file("open"), this.file("closed"));
    this.record.groups.forEach(killTree);
  }

  private start(script: string, args: string[], input: number | "ignore"): void {
    const { tab, cwd, env, groups } = this.record;
    const screen = openSync(this.file("screen"), "a");
    const shell = spawn("bash", ["-c", script, ...args], {
      cwd,
      env: { ...process.env, HERDR_PANE_ID: this.id, HERDR_TAB_ID: tab, ...env },
      detached: true,
      stdio: [input, screen, screen],
    });
    shell.unref();
    if (shell.pid) groups.push(shell.pid);
    this.save();
  }

  private openInput(): number {
    return openSync(this.file("input"), "r+");
  }

  private save(): void {
    writeFileSync(this.file("saving"), JSON.stringify(this.record));
    renameSync(this.file("saving"), this.file("open"));
  }

  private file(name: string): string {
    return join(root, this.id, name);
  }
}
