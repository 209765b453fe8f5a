import { randomUUID } from "node:crypto";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";
import { ArtifactWriter, type Ending, type Exit } from "../../artifacts/writer.ts";
import type { Entry } from "../../delivery/state.ts";
import type { ChildOptions } from "../../launcher/child-options.ts";
import { ChildPi } from "../../launcher/child-pi.ts";
import { folderVariable } from "./publisher.ts";

type Cancellation = Pick<Ending, "cancellationOrigin" | "cancellationLifecycleReason">;

// A reload evaluates this module again, and a running child must outlast it.
const holder = globalThis as { rolecallArtifactChildren?: Map<string, Child> };
holder.rolecallArtifactChildren ??= new Map();

/** Every child that this process started and that still runs, of whichever session. */
export const children: Map<string, Child> = holder.rolecallArtifactChildren;

/** The parent's hold on a child's process. The child writes its own rows; this writes those that it cannot. */
export class Child {
  readonly sessionId: string | undefined;
  private readonly process: ChildPi;
  private readonly writer: ArtifactWriter;
  private readonly gone: Promise<void>;
  private messages: Promise<void> = Promise.resolve();
  private isEnding = false;
  private isCancelled = false;

  constructor({ id, artifactDir, sessionFile, parentSessionId }: Entry, options: ChildOptions) {
    this.sessionId = parentSessionId;
    this.writer = new ArtifactWriter(artifactDir);
    this.process = new ChildPi({
      ...options,
      sessionFile,
      args: ["--extension", fileURLToPath(import.meta.url)],
      env: { [folderVariable]: artifactDir },
    });
    children.set(id, this);
    this.gone = this.process.exited
      .then(async (how) => {
        this.isEnding = true;
        await this.messages;
        this.writer.processExited(exitOf(how));
      })
      // A poll finds a child that is gone with no such row, and tries again.
      .catch(() => {})
      .finally(() => children.delete(id));
  }

  /** Each message is a turn of its own, after those before it. */
  send(message: string): void {
    this.messages = this.messages.then(() => this.runTurn(message)).catch(() => void this.stop());
  }

  /** The process is stopped even if the cancellation cannot be recorded, which then throws. */
  async cancel(cancellation: Cancellation): Promise<void> {
    try {
      this.writer.flagCancelled();
      const { unfinished } = this.writer.turns();
      if (unfinished)
        this.writer.complete(unfinished, { outcome: "cancelled", source: "parent", ...cancellation });
    } finally {
      this.isCancelled = true;
      await this.stop();
    }
  }

  private async stop(): Promise<void> {
    await this.process.stop();
    await this.gone;
  }

  private async runTurn(message: string): Promise<void> {
    if (this.isCancelled) return;
    const before = this.writer.turns().completions.size;
    const { error = "The child ended its turn without recording it." } = this.isEnding
      ? { error: "The child was gone before it got this message." }
      : await this.process.run(message);
    const { completions, unfinished } = this.writer.turns();
    if (completions.size > before || this.isCancelled) return;
    // It crashed, or refused the message. The parent must hear of that even if no turn began.
    const source = this.isEnding ? "process_exit" : "parent";
    this.writer.complete(unfinished ?? `process-${randomUUID()}`, {
      outcome: "error",
      source,
      errorMessage: error,
    });
  }
}

function exitOf(how: string): Exit {
  const signal = /SIG\w+$/.exec(how)?.[0] as keyof typeof constants.signals | undefined;
  const exitCode = signal ? 128 + constants.signals[signal] : Number(/code (\d+)$/.exec(how)?.[1] ?? 1);
  return { exitCode, signal, errorMessage: `The child Pi ${how}.` };
}
