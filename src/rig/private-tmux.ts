import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CannotRunError } from "../base/errors.ts";
import { herdrVariable } from "./inside/probe-protocol.ts";
import { killTree } from "./process-tree.ts";
import { type Scratch, tmuxConfiguration } from "./scratch.ts";

export interface Panes {
  /** Gives Pi a tmux server that ends with it. */
  inTmux?: boolean;
  /** Puts the stand-in for Herdr on its PATH. */
  inHerdr?: boolean;
}

const configuration = [
  // A login shell would replace PATH. Without job control, all that a pane runs is in its process group.
  `set -g default-command "PROMPT_COMMAND='set +m' exec bash --noprofile --norc"`,
  "set -g default-shell /bin/sh",
  "set -g default-size 400x100",
];

// The first pane stands for Pi's own, and ends the server should rolecall be killed outright.
const firstPane = `while kill -0 ${process.pid}; do sleep 1; done; tmux kill-server`;

/** Keeps every tmux server below one Pi in the scratch folder, so that the user's own is never touched. */
export class PrivateTmux {
  /** The environment for that Pi. */
  readonly env: NodeJS.ProcessEnv;
  private readonly folder: string;
  private readonly cwd: string;

  constructor(scratch: Scratch, env: NodeJS.ProcessEnv) {
    this.folder = mkdtempSync(join(scratch.root, "tmux-"));
    this.cwd = scratch.cwd;
    this.env = { ...env, TMUX_TMPDIR: this.folder };
    // In the home, so that a server which the host starts by itself reads it too.
    writeFileSync(join(scratch.home, tmuxConfiguration), `${configuration.join("\n")}\n`);
  }

  /** Starts a server for Pi to run in, or for the stand-in for Herdr, and adds to `env` what leads to it. */
  start({ inTmux, inHerdr }: Panes): void {
    const socket = join(this.folder, "socket");
    if (inHerdr) this.env[herdrVariable] = socket;
    const started = this.run(socket, ["new-session", "-dP", "-F", "#{pid} #{pane_id}", firstPane]);
    if (started.status !== 0)
      throw new CannotRunError(`tmux did not start: ${started.error?.message ?? started.stderr.trim()}`);
    const [pid, pane] = started.stdout.trim().split(" ");
    if (inTmux) Object.assign(this.env, { TMUX: `${socket},${pid},0`, TMUX_PANE: pane });
  }

  /** Ends that server and any that the host started, with all that runs in their panes. */
  killAll(): void {
    const entries = existsSync(this.folder)
      ? readdirSync(this.folder, { recursive: true, withFileTypes: true })
      : [];
    for (const { parentPath, name } of entries.filter((entry) => entry.isSocket())) {
      const socket = join(parentPath, name);
      const panes = this.run(socket, ["list-panes", "-a", "-F", "#{pane_pid}"]).stdout?.match(/\d+/g) ?? [];
      for (const pid of panes.map(Number)) if (pid > 1) killTree(pid);
      this.run(socket, ["kill-server"]);
    }
  }

  private run(socket: string, args: string[]) {
    const { cwd, env } = this;
    return spawnSync("tmux", ["-S", socket, ...args], { cwd, env, encoding: "utf8", timeout: 10_000 });
  }
}
