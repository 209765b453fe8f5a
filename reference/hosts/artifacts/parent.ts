import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { stateFileNames } from "../../../spec/profiles/delivery/protocol.ts";
import { sha256 } from "../../artifacts/files.ts";
import { ArtifactWriter } from "../../artifacts/writer.ts";
import { messageOf } from "../../catalog/role.ts";
import type { SessionRecord } from "../../delivery/parent-session.ts";
import type { Entry } from "../../delivery/state.ts";
import { Subagents } from "../../delivery/subagents.ts";
import { isAlive } from "../../direct-tasks/processes.ts";
import type { CompletionManifest } from "../../generated/completion-manifest.ts";
import type { SpawnRequest } from "../../generated/spawn-request.ts";
import { chooseModel } from "../../launcher/child-model.ts";
import { Child, children } from "./child.ts";

const pollMs = 500;
// Input that another extension takes, or that Pi refuses, never starts a turn.
const inputGraceMs = 5000;

/** One open session in the parent Pi. Its children go on when it closes, and are collected when it opens again. */
export class Parent {
  readonly subagents: Subagents;
  private readonly pi: ExtensionAPI;
  private readonly sessionId: string;
  private readonly context: ExtensionContext;
  private readonly timer: NodeJS.Timeout;
  private inputPendingUntil = 0;
  private reported = "";

  constructor(pi: ExtensionAPI, context: ExtensionContext) {
    this.pi = pi;
    this.context = context;
    this.sessionId = context.sessionManager.getSessionId();
    const root = join(getAgentDir(), "rolecall");
    this.subagents = new Subagents(
      {
        id: this.sessionId,
        records: () => recordsOf(context),
        append: (customType, data) => pi.appendEntry(customType, data),
        isIdle: () =>
          context.isIdle() && !context.hasPendingMessages() && Date.now() >= this.inputPendingUntil,
        send: (manifest) => pi.sendMessage(manifest, { triggerTurn: true, deliverAs: "followUp" }),
      },
      {
        artifactRoot: join(root, "artifacts"),
        stateFile: join(context.cwd, ".pi", stateFileNames.paneless),
        receiptLedger: join(root, `consumed-${sha256(this.sessionId).slice(0, 16)}.ndjson`),
      },
    );
    this.timer = setInterval(() => this.pollAndReport(), pollMs).unref();
  }

  spawn(request: SpawnRequest, context: ExtensionContext): Entry {
    const { task, name, persona, model, thinkingLevel = this.pi.getThinkingLevel() } = request;
    const cwd = resolve(context.cwd, request.cwd ?? ".");
    if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${cwd} is not a folder.`);
    const chosenModel = chooseModel(model ? [model] : [], context);
    const entry = this.subagents.admit(request, { label: name, workingCwd: cwd, supervisorPid: process.pid });
    const child = new Child(entry, {
      cwd,
      model: chosenModel,
      thinking: thinkingLevel,
      systemPrompt: persona ? { text: persona, mode: "append" } : undefined,
      // Trust was given to this project, not to a folder that a model names.
      trustsProject: context.isProjectTrusted() && cwd === resolve(context.cwd),
    });
    // The prefix keeps a task that starts with a slash from being taken for a command.
    child.send(`Task: ${task}`);
    return entry;
  }

  child(id: string): Child {
    const child = children.get(id);
    if (child?.sessionId !== this.sessionId)
      throw new Error(`This session has no running sub-agent ${JSON.stringify(id)}.`);
    return child;
  }

  overview(): string {
    const problems = this.poll();
    const lines = this.subagents
      .entries()
      .map(({ id, label = "", lifecycle }) =>
        [id, lifecycle?.completionOutcome ?? (lifecycle ? "running" : "starting"), label].join("  "),
      );
    return [...(lines.length > 0 ? lines : ["This session has no subagents on record."]), ...problems].join(
      "\n",
    );
  }

  humanInputArrived(): void {
    if (this.context.isIdle()) this.inputPendingUntil = Date.now() + inputGraceMs;
  }

  turnStarting(): CompletionManifest | undefined {
    this.inputPendingUntil = 0;
    return this.subagents.manifestForTurn();
  }

  turnSettled(): void {
    this.inputPendingUntil = 0;
    this.subagents.coordinator.parentSettled();
    this.pollAndReport();
  }

  close(): void {
    clearInterval(this.timer);
    this.subagents.coordinator.close();
  }

  async stopAllChildren(): Promise<void> {
    await Promise.allSettled(
      [...children.values()].map((child) =>
        child.cancel({ cancellationOrigin: "session_shutdown", cancellationLifecycleReason: "quit" }),
      ),
    );
  }

  private poll(): string[] {
    return [...new Set([...this.recordOrphans(), ...this.subagents.poll()].map(messageOf))];
  }

  private pollAndReport(): void {
    const report = this.poll().join("\n");
    if (report !== "" && report !== this.reported) this.context.ui.notify(report, "error");
    this.reported = report;
  }

  /** A child cannot outlive the Pi that started it. That, and never silence, shows that it is gone. */
  private recordOrphans(): unknown[] {
    return this.subagents.entries().flatMap(({ id, artifactDir, supervisorPid: pid }) => {
      const isGone = pid === process.pid ? !children.has(id) : pid !== undefined && !isAlive(pid);
      try {
        if (isGone)
          new ArtifactWriter(artifactDir).processExited({
            exitCode: 1,
            errorMessage: "The child ended with the Pi that started it.",
          });
        return [];
      } catch (error) {
        return [error];
      }
    });
  }
}

function recordsOf({ sessionManager }: ExtensionContext): SessionRecord[] {
  return sessionManager.getEntries().flatMap((entry) => {
    if (entry.type === "custom") return { customType: entry.customType, data: entry.data };
    return entry.type === "custom_message" ? { customType: entry.customType, data: entry.details } : [];
  });
}
