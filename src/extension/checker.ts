import { once } from "node:events";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import { packagePath } from "../package-root.ts";
import type { Answer, Questions, Whereabouts } from "./answers.ts";

export interface Question {
  name: keyof Questions;
  input: string | undefined;
  replyTo: MessagePort;
}

export type Reply = { answer: Answer } | { error: string };

/** The judge in a thread of its own, where it can neither block Pi nor take it down. It starts when first asked. */
export class Checker {
  /** Its last check ran out of time. No write waits for it again until it has answered the user. */
  hasStalled = false;
  private readonly whereabouts: Whereabouts;
  private running?: { worker: Worker; ended: AbortController };

  constructor(whereabouts: Whereabouts) {
    this.whereabouts = whereabouts;
  }

  /** The answer is empty where the user or `stop` has cut the wait short. */
  async ask(question: Omit<Question, "replyTo">, deadlineMs: number, signal?: AbortSignal): Promise<Answer> {
    this.running ??= this.start();
    const { worker, ended } = this.running;
    const { port1: replies, port2: replyTo } = new MessageChannel();
    const late = new Error(`A check took more than ${deadlineMs / 1000} s, and was given up.`);
    const timer = setTimeout(() => ended.abort(late), deadlineMs);
    try {
      worker.postMessage({ ...question, replyTo }, [replyTo]);
      const [reply]: Reply[] = await once(replies, "message", {
        signal: AbortSignal.any([ended.signal, ...(signal ? [signal] : [])]),
      });
      this.hasStalled = false;
      if (reply && "error" in reply) throw new Error(reply.error);
      return reply?.answer ?? {};
    } catch (error) {
      this.hasStalled ||= ended.signal.reason === late;
      if (signal?.aborted || ended.signal.reason === "stopped") return {};
      throw ended.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      replies.close();
    }
  }

  stop(): void {
    this.running?.ended.abort("stopped");
  }

  private start(): NonNullable<Checker["running"]> {
    const worker = new Worker(packagePath("dist/extension-checker.js"), {
      workerData: this.whereabouts,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: 512 },
    });
    const ended = new AbortController();
    worker.on("error", (error) => ended.abort(error));
    worker.on("exit", () => ended.abort(new Error("The checker has ended.")));
    worker.unref();
    ended.signal.addEventListener("abort", () => {
      this.running = undefined;
      void worker.terminate();
    });
    return { worker, ended };
  }
}
