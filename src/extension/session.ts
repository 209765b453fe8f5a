import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../base/errors.ts";
import { resolvePlaces } from "../base/files/paths.ts";
import { packagePath } from "../package-root.ts";
import type { Answer, Questions } from "./answers.ts";
import { Checker } from "./checker.ts";

/** No turn waits longer for a check. Nothing waits for the others. */
const deadlinesMs: Record<keyof Questions, number> = {
  written: 10_000,
  fillSkill: 10_000,
  greeting: 60_000,
  roles: 60_000,
};

/** Pi trusts, without asking, a folder that has nothing to load. That says nothing of a project above it. */
export function trustIn(context: ExtensionContext): boolean | undefined {
  if (!context.isProjectTrusted()) return false;
  return existsSync(join(context.cwd, ".pi")) || undefined;
}

/** What rolecall does in one session of the parent. */
export class Session {
  private readonly context: ExtensionContext;
  private readonly checker: Checker;
  private readonly said = new Set<string>();
  private job?: ChildProcess;
  private isClosed = false;

  constructor(context: ExtensionContext) {
    this.context = context;
    this.checker = new Checker({ cwd: context.cwd, isTrusted: trustIn(context) });
  }

  async greet(): Promise<void> {
    await this.ask("greeting", undefined);
  }

  /** What to add to the result of the tool that wrote this file. */
  async afterWrite(path: string, signal?: AbortSignal): Promise<string | undefined> {
    if (this.checker.hasStalled) return undefined;
    return (await this.ask("written", path, signal)).text;
  }

  async showRoles(): Promise<void> {
    // The user has asked, so a fault is said again.
    this.said.delete("fault");
    const { text } = await this.ask("roles", undefined);
    if (text) this.say(text);
  }

  /** Never rejects. Each kind of notice is given once. */
  async ask<Name extends keyof Questions>(
    name: Name,
    input: Parameters<Questions[Name]>[1],
    signal?: AbortSignal,
  ): Promise<Answer> {
    const answer = await this.checker.ask({ name, input }, deadlinesMs[name], signal).catch(
      (error): Answer => ({
        notice: { kind: "fault", text: `Your roles are not being checked. ${messageOf(error)}` },
      }),
    );
    const { notice } = answer;
    if (notice && !this.said.has(notice.kind)) {
      this.said.add(notice.kind);
      this.say(`rolecall: ${notice.text}`, "warning");
    }
    return answer;
  }

  say(message: string, type: "info" | "warning" | "error" = "info"): void {
    // Someone who has only installed the Pi package has no such command.
    const inPi = message.replace(/"rolecall(?:( learn| test)(?: roles)?| check| roles)"/g, '"/rolecall$1"');
    this.show(({ hasUI, ui }) => (hasUI ? ui.notify(inPi, type) : process.stderr.write(`${inPi}\n`)));
  }

  /** Runs the command in a process of its own, since it starts Pis and cleans up on a signal. */
  async run(word: "test" | "learn", names: string[]): Promise<void> {
    if (this.job) return this.say('rolecall is still at work. "/rolecall cancel" stops it.', "warning");
    const { cwd, agentDir } = resolvePlaces({ cwd: this.context.cwd });
    const isTrusted = trustIn(this.context);
    // A Pi that is one executable is no Node.
    const [node, pi = ""] = process.versions.bun
      ? ["node", process.execPath]
      : [process.execPath, process.argv[1]];
    const args = [
      ...(word === "test" ? ["test", "roles"] : ["learn"]),
      ...["--agent-dir", agentDir, "--cwd", isTrusted === false ? agentDir : cwd],
      ...(isTrusted ? ["--approve"] : []),
      // Under the SDK, the running script is not Pi's.
      ...(process.env.PI_CODING_AGENT ? ["--pi", pi] : []),
      ...["--", ...names],
    ];
    const job = spawn(node, [packagePath("dist/rolecall.js"), ...args], {
      env: { ...process.env, NO_COLOR: "1" },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    this.job = job;
    const onStep = (step: string): void =>
      this.showProgress(`rolecall ${word}: ${step} ("/rolecall cancel" stops it)`);
    onStep("running your extensions on a copy of your set-up");
    job.on("message", (step) => onStep(String(step)));
    try {
      const [output, errors] = await Promise.all([
        job.stdout && text(job.stdout),
        job.stderr && text(job.stderr),
        once(job, "close"),
      ]);
      const report = (output || errors?.replace(/^.*\n(?=rolecall: )/, ""))?.trim();
      const leftOut = isTrusted !== false ? "" : "\nPi does not trust this project, so it was left out.";
      this.say(job.killed ? `rolecall ${word} was cancelled.` : `${report}${leftOut}`);
    } finally {
      this.job = undefined;
      this.showProgress(undefined);
    }
  }

  cancel(): void {
    if (!this.job?.kill()) this.say("rolecall is running nothing.");
  }

  close(): void {
    this.isClosed = true;
    this.job?.kill();
    this.checker.stop();
  }

  private showProgress(line: string | undefined): void {
    this.show(({ ui }) => ui.setStatus("rolecall", line));
  }

  private show(act: (context: ExtensionContext) => unknown): void {
    try {
      if (!this.isClosed) act(this.context);
    } catch {
      // The SDK can end a session without an event, and its context then throws.
      this.close();
    }
  }
}
