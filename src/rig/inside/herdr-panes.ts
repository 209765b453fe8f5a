// The panes of the stand-in for `herdr`. Each is a terminal of the rig's tmux server, and a folder that says the rest.
import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { type GroupMember, isAlive, membersOf, sendSignal } from "../process-tree.ts";
import { type AgentStatus, panesFolder } from "./herdr-reporter.ts";
import { herdrVariable } from "./probe-protocol.ts";

export interface PaneRecord {
  tab: string;
  cwd: string;
  /** tmux's name for it. */
  terminal: string;
  /** The shell has no job control, so this is also the group of all that runs in the pane. */
  shell: number;
  label?: string;
  tabLabel?: string;
  /** A name ends with the process that was given it. */
  named?: { name: string; pid: number; isStarted: boolean };
}

export interface Agent {
  pid: number;
  status: AgentStatus;
  /** Each status that it has had, so that a wait misses no short turn. */
  history: AgentStatus[];
}

export const pollMs = 20;

/** tmux takes a `;` at the end of an argument for the end of the command. */
function tmux(args: string[], options: { cwd?: string; input?: string } = {}): string {
  const all = ["-S", process.env[herdrVariable] ?? "", ...args.map((arg) => arg.replace(/;$/, "\\;"))];
  return execFileSync("tmux", all, { ...options, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
}

export class Pane {
  readonly id: string;
  readonly record: PaneRecord;

  private constructor(id: string, record: PaneRecord) {
    this.id = id;
    this.record = record;
  }

  /** Without `tab`, it opens in a new one. */
  static async open(cwd: string, variables: string[], place: Partial<PaneRecord>): Promise<Pane> {
    let number = 2;
    mkdirSync(panesFolder(), { recursive: true });
    while (!mkdirSync(join(panesFolder(), `w1:p${number}`), { recursive: true })) number++;
    const [id, tab] = [`w1:p${number}`, place.tab ?? `w1:t${number}`];
    const shell = [
      ...["env", "-u", "TMUX", "-u", "TMUX_PANE", "-u", "TERM_PROGRAM", "-u", "ROLECALL_READS"],
      ...["TERM=xterm-256color", "COLORTERM=truecolor", "HISTFILE=/dev/null", ...variables],
      ...[
        `HERDR_PANE_ID=${id}`,
        `HERDR_TAB_ID=${tab}`,
        `ROLECALL_PROMPT=${join(panesFolder(), id, "prompt")}`,
      ],
      ...[`PROMPT_COMMAND=set +m; PS1='$ '; : > "$ROLECALL_PROMPT"`, "bash", "--noprofile", "--norc"],
    ];
    const opened = tmux(["new-session", "-dP", "-F", "#{pane_id} #{pane_pid}", ...shell], { cwd });
    const [terminal = "", pid] = opened.trim().split(" ");
    const pane = new Pane(id, { ...place, tab, cwd: realpathSync(cwd), terminal, shell: Number(pid) });
    // Until the shell edits its line, the terminal would cut a long one short.
    while (!pane.isAtPrompt || !pane.read("visible", false).includes("$")) {
      if (!isAlive(pane.record.shell)) throw new Error("bash did not start in the pane.");
      await delay(pollMs / 4);
    }
    pane.save({});
    return pane;
  }

  static all(): Pane[] {
    const ids = existsSync(panesFolder()) ? readdirSync(panesFolder()) : [];
    return ids
      .sort((left, right) => left.length - right.length)
      .flatMap((id) => {
        const record = textOf(join(panesFolder(), id, "open"));
        return record ? [new Pane(id, JSON.parse(record))] : [];
      })
      .filter((pane) => pane.isOpen);
  }

  /** A pane closes with its shell. */
  get isOpen(): boolean {
    return existsSync(this.file("open")) && isAlive(this.record.shell);
  }

  /** Whether the shell has shown its prompt since the last thing that was submitted. */
  get isAtPrompt(): boolean {
    return existsSync(this.file("prompt"));
  }

  /** Empty while the shell runs nothing. */
  get job(): GroupMember[] {
    return membersOf(this.record.shell).filter(({ pid }) => pid !== this.record.shell);
  }

  /** A Pi that has rolecall's reporter among its extensions, from the moment at which it takes input. */
  get reportingAgent(): Agent | undefined {
    const reports = textOf(this.file("reports")).split("\n").slice(0, -1);
    const pid = Number.parseInt(reports.at(-1) ?? "", 10);
    const history = reports
      .filter((line) => line.startsWith(`${pid} `))
      .map((line) => line.split(" ")[1] as AgentStatus);
    return pid && isAlive(pid) ? { pid, history, status: history.at(-1) ?? "idle" } : undefined;
  }

  /** Any other Pi is known as Herdr knows it: by its process, and by the word beside its spinner. */
  get agent(): Agent | undefined {
    const reporting = this.reportingAgent;
    const pid = reporting ? undefined : this.job.find(({ name }) => name === "pi")?.pid;
    if (!pid) return reporting;
    const worked = this.file(`worked-${pid}`);
    const isWorking = /[\u2800-\u28ff] Working/.test(this.read("visible", false));
    if (isWorking) writeFileSync(worked, "");
    const history: AgentStatus[] = ["idle"];
    if (existsSync(worked)) history.push("working");
    if (existsSync(worked) && !isWorking) history.push("done");
    return { pid, history, status: history.at(-1) ?? "idle" };
  }

  read(source: string, hasColors: boolean): string {
    const flags = [
      ...(source.startsWith("recent") ? ["-S", "-"] : []),
      ...(source === "recent-unwrapped" ? ["-J"] : []),
      ...(hasColors ? ["-e"] : []),
    ];
    const text = tmux(["capture-pane", "-p", "-t", this.record.terminal, ...flags]);
    return text.replace(/ +$/gm, "").trimEnd();
  }

  type(text: string, isPaste = false): void {
    if (!text) return;
    const buffer = ["-b", String(process.pid)];
    tmux(["load-buffer", ...buffer, "-"], { input: text });
    tmux(["paste-buffer", ...buffer, isPaste ? "-drp" : "-dr", "-t", this.record.terminal]);
  }

  /** Takes keys as tmux names them. */
  press(keys: string[]): void {
    tmux(["send-keys", "-t", this.record.terminal, ...keys]);
  }

  submit(text: string): void {
    rmSync(this.file("prompt"), { force: true });
    this.type(text, true);
    this.press(["Enter"]);
  }

  /** With Herdr's signals, and its time for each. */
  async close(): Promise<void> {
    const { shell } = this.record;
    rmSync(this.file("open"), { force: true });
    for (const signal of ["SIGHUP", "SIGTERM", "SIGKILL"] as const) {
      sendSignal(-shell, signal);
      for (const end = Date.now() + 250; Date.now() < end; await delay(pollMs))
        if (membersOf(shell).length === 0) return;
    }
  }

  save(changes: Partial<PaneRecord>): void {
    const saving = this.file(`saving-${process.pid}`);
    writeFileSync(saving, JSON.stringify(Object.assign(this.record, changes)));
    renameSync(saving, this.file("open"));
  }

  private file(name: string): string {
    return join(panesFolder(), this.id, name);
  }
}

function textOf(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch {
    // It is not written yet, or its pane has closed.
    return "";
  }
}

const namedKeys = new Map(
  Object.entries({
    ...{ enter: "Enter", return: "Enter", esc: "Escape", escape: "Escape", tab: "Tab", space: "Space" },
    ...{ backspace: "BSpace", bs: "BSpace", up: "Up", down: "Down", left: "Left", right: "Right" },
    ...{ minus: "-", comma: ",", period: ".", slash: "/", backslash: "\\", quote: "'", double_quote: '"' },
    ...{ semicolon: ";", colon: ":", percent: "%", ampersand: "&", backtick: "`", plus: "+" },
  }),
);
const modifiers = new Map(
  Object.entries({ ctrl: "C-", control: "C-", shift: "S-", alt: "M-", option: "M-", meta: "M-" }),
);

/** tmux's name for a key as Herdr spells it, such as `ctrl+c`. Undefined for one that Herdr refuses. */
export function tmuxKey(combination: string): string | undefined {
  const parts = combination
    .replace(/^[Cc]-c$/, "ctrl+c")
    .replace(/^\+$/, "plus")
    .split("+");
  const last = parts.pop() ?? "";
  const held = parts.map((part) => modifiers.get(part.toLowerCase()));
  const key = /^(.|[Ff]\d\d?)$/u.test(last) ? last : namedKeys.get(last.toLowerCase());
  if (!key || held.includes(undefined)) return undefined;
  const name = `${held.join("")}${key}`;
  if (/^S-[a-z]$/i.test(name)) return key.toUpperCase();
  return name === "S-Tab" ? "BTab" : key === "-" && held.length === 0 ? "0x2d" : name;
}
