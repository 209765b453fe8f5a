import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Operations } from "../../../spec/generated/operations.ts";
import { stateFileNames } from "../../../spec/profiles/delivery/protocol.ts";
import { appendLine } from "../../artifacts/files.ts";
import { parseObject } from "../../artifacts/json.ts";
import type { ParentSession, SessionRecord } from "../../delivery/parent-session.ts";
import { type Places, Subagents } from "../../delivery/subagents.ts";
import type { CompletionManifest } from "../../generated/completion-manifest.ts";
import type { Folders } from "../operations.ts";

type Fault = NonNullable<Required<Operations>["breakSession"]["input"]>["fault"];

/** Stands in for Pi: a session that is saved to a file, whose model answers a manifest at once. */
export class SimulatedSession implements ParentSession {
  readonly id: string;
  readonly places: Places;
  readonly subagents: Subagents;
  readonly saved: (SessionRecord & { manifest?: CompletionManifest })[];
  fault: Fault = "none";
  failedSends = 0;
  private readonly file: string;
  /** A manifest that was taken, and is not in the session yet. */
  private onItsWay?: CompletionManifest;
  private turn?: "held" | "answering";

  constructor(id: string, { agentDir, cwd }: Folders) {
    this.id = id;
    this.file = join(agentDir, `${id}.jsonl`);
    const lines = existsSync(this.file) ? readFileSync(this.file, "utf8").split("\n") : [];
    // As in Pi, a line that a crash cut short is passed over.
    this.saved = lines.filter(parseObject).map((line) => JSON.parse(line));
    this.places = {
      artifactRoot: join(agentDir, "artifacts"),
      stateFile: join(cwd, ".pi", stateFileNames.interactive),
      receiptLedger: join(agentDir, "receipts", `${id}.ndjson`),
    };
    this.subagents = new Subagents(this, this.places);
  }

  records(): SessionRecord[] {
    return this.saved;
  }

  append(customType: string, data: unknown): void {
    if (this.fault === "appends-fail") throw new Error("The session cannot be written.");
    this.save({ customType, data });
    if (this.strikes("shutdown-on-append")) this.subagents.coordinator.close();
    if (this.strikes("append-throws-after")) throw new Error("The session threw after writing.");
  }

  isIdle(): boolean {
    return this.turn === undefined;
  }

  send(manifest: CompletionManifest): void {
    if (
      this.strikes("send-throws-once") ||
      (this.fault === "send-throws-eight-times" && this.failedSends < 8)
    ) {
      this.failedSends++;
      throw new Error("The session refused the message.");
    }
    if (this.strikes("send-lost-once") || this.fault === "sends-lost") {
      this.failedSends++;
      this.turn = "answering";
    } else if (this.strikes("send-lands-late")) {
      this.onItsWay = manifest;
    } else {
      this.receive(manifest);
    }
  }

  startTurn(): void {
    const manifest = this.turn ? undefined : this.subagents.manifestForTurn();
    if (manifest) this.receive(manifest);
    this.turn = "held";
  }

  endTurn(): void {
    this.turn = undefined;
    this.subagents.coordinator.parentSettled();
  }

  /** A tool call, in the turn that is going on or in one of its own. */
  inTurn<T>(call: () => T): T {
    if (this.turn === "held") return call();
    try {
      return call();
    } finally {
      this.endTurn();
    }
  }

  /** Polls until nothing more is due, and returns what went wrong. */
  async deliver(): Promise<unknown[]> {
    const problems: unknown[] = [];
    for (let known = -1; known !== this.saved.length; ) {
      known = this.saved.length;
      problems.push(...this.subagents.poll());
      if (this.onItsWay) {
        problems.push(...this.subagents.poll());
        this.receive(this.onItsWay);
        this.onItsWay = undefined;
      }
      await this.answerManifests();
    }
    return problems;
  }

  private async answerManifests(): Promise<void> {
    const { coordinator } = this.subagents;
    while (this.turn === "answering" || coordinator.retry) {
      if (this.turn === "answering") this.endTurn();
      await coordinator.retry;
    }
  }

  private receive(manifest: CompletionManifest): void {
    this.save({ customType: manifest.customType, data: manifest.details, manifest });
    this.turn ??= "answering";
  }

  private strikes(fault: Fault): boolean {
    if (this.fault !== fault) return false;
    this.fault = "none";
    return true;
  }

  private save(record: (typeof this.saved)[number]): void {
    appendLine(this.file, JSON.stringify(record), false);
    this.saved.push(record);
  }
}
