import { randomUUID } from "node:crypto";
import { LineProcess } from "../../../rig/line-process.ts";
import { killMarked } from "../../../rig/process-tree.ts";
import { type Input, type OperationName, type Output, TargetFailure } from "../../../rig/target.ts";
import type { AdapterConnection } from "./adapter-target.ts";
import { quoted, readReply } from "./read-reply.ts";

export type Stream = "stdin" | "stdout" | "stderr";

export interface AdapterProcessOptions {
  command: string[];
  agentDir: string;
  timeoutMs: number;
  /** Sees every line of the exchange. */
  onLine?: (stream: Stream, line: string) => void;
}

/** One running adapter: a request goes in on one line, and its reply comes out on one. */
export class AdapterProcess implements AdapterConnection {
  private readonly process: LineProcess;
  private readonly onLine: AdapterProcessOptions["onLine"];
  private lastId = 0;
  private receive?: (line: string) => void;

  constructor({ command, agentDir, timeoutMs, onLine }: AdapterProcessOptions) {
    // The adapter is its author's own program, so it keeps their environment, but not their Pi settings.
    const id = randomUUID();
    const env = { ...process.env, PI_CODING_AGENT_DIR: agentDir, ROLECALL_ADAPTER: id };
    const afterKill = (): void => killMarked(`ROLECALL_ADAPTER=${id}`);
    this.onLine = onLine;
    this.process = new LineProcess({ command, env, timeoutMs, label: "The adapter", afterKill });
    this.process.on("stderr", (line) => onLine?.("stderr", line));
    this.process.on("stdout", (line) => {
      if (line.trim() === "") return;
      onLine?.("stdout", line);
      const { receive } = this;
      this.receive = undefined;
      if (receive) receive(line);
      else
        this.process.fail(
          "bad-reply",
          `The adapter wrote a line that answers no request: ${quoted(line)}. Logs belong on standard error.`,
        );
    });
  }

  get failure(): TargetFailure | undefined {
    return this.process.failure;
  }

  stop(): Promise<void> {
    return this.process.stop();
  }

  async request<Name extends OperationName>(op: Name, input: Input<Name>): Promise<Output<Name>> {
    if (this.failure) throw this.failure;
    const request = { id: ++this.lastId, op, input };
    const answer = new Promise<string>((resolve) => {
      this.receive = resolve;
    });
    this.onLine?.("stdin", JSON.stringify(request));
    this.process.send(request);
    const line = await this.process.within(`answering "${op}"`, answer);
    try {
      return readReply(request, line);
    } catch (error) {
      // Its later replies could be out of step.
      if (error instanceof TargetFailure && error.failure === "bad-reply")
        this.process.fail(error.failure, error.message);
      throw error;
    }
  }
}
