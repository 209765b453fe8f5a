import { resultMessage, withPartialOutput } from "./report.js";
import { demand } from "./roles.js";
import { answerOf, closeTab, interruptTab, startTab, writtenBy } from "./tab.js";

function completionIn(text) {
  let completion;
  try {
    completion = JSON.parse(text);
  } catch {
    throw new Error("Pi write-access final answer must be a JSON completion object.");
  }
  const { outcome, answer } = completion ?? {};
  demand(
    ["succeeded", "failed", "blocked"].includes(outcome) && typeof answer === "string" && answer.trim(),
    "Pi write-access completion must have a valid outcome and a non-empty answer.",
  );
  demand(outcome === "succeeded", `Direct task reported ${outcome}: ${answer}`);
  return answer;
}

/** The next task starts once an answer is read. A writer's tabs close at the end, and a reader's stay open. */
export class Workflow {
  isCancelled = false;

  constructor(pi, ctx, reference, { shape, tasks, writes }, limits, sessions) {
    Object.assign(this, { pi, ctx, reference, shape, writes, limits });
    this.workers = tasks.map((task, index) => ({
      task,
      status: "skipped",
      stopper: new AbortController(),
      tab: { reference: `${reference}.${index + 1}`, role: task.role, session: sessions[index] },
    }));
  }

  async launch(worker, previous = "") {
    const { task, tab, stopper } = worker;
    const text = this.shape === "chain" ? task.task.replaceAll("{previous}", () => previous) : task.task;
    const suffix = this.writes
      ? 'End with one JSON object: {"outcome":"succeeded","answer":"summary"}. The outcome may also be failed or blocked.'
      : "Declared access: read.";
    worker.agentStatus = await startTab(
      this.pi,
      this.ctx,
      tab,
      { ...task, task: text },
      suffix,
      stopper.signal,
    );
    worker.status = "running";
  }

  async finish(worker, previous) {
    const { tab, stopper } = worker;
    try {
      demand(
        !this.writes || this.workers.every(({ status }) => status !== "rejected"),
        "Previous direct task did not complete exactly.",
      );
      if (worker.status !== "running") await this.launch(worker, previous);
      const text = await answerOf(this.pi, tab, worker.agentStatus, this.limits.idleMs, stopper.signal);
      const share = Math.floor(40_960 / this.workers.length);
      demand(text.trim(), "Pi persisted an empty final answer.");
      demand(Buffer.byteLength(text) <= share, `Pi final answer exceeds the ${share}-byte workflow limit.`);
      Object.assign(worker, { text: this.writes ? completionIn(text) : text, status: "succeeded" });
    } catch (error) {
      const recovery = tab.id
        ? `recover from Herdr tab ${tab.id}, agent ${tab.agent}, session ${tab.session}: `
        : "";
      const cause = (await worker.stopped) ?? recovery + error.message;
      Object.assign(worker, {
        text: withPartialOutput(cause, tab.id ? writtenBy(tab) : ""),
        status: "rejected",
      });
    }
  }

  /** The result, or nothing for a workflow that was cancelled. The first worker has been launched. */
  async run() {
    const waiting = [...this.workers];
    const lane = async () => {
      let last;
      while (
        waiting.length > 0 &&
        !this.isCancelled &&
        !(this.shape === "chain" && last?.status === "rejected")
      ) {
        const previous = last?.text;
        last = waiting.shift();
        await this.finish(last, previous);
      }
    };
    const length =
      this.writes || this.shape === "chain" ? 1 : Math.min(this.limits.maxSubagents, waiting.length);
    await Promise.all(Array.from({ length }, lane));
    if (this.writes || this.isCancelled)
      for (const { tab } of this.workers) if (tab.id) await closeTab(this.pi, tab);
    return this.isCancelled ? undefined : resultMessage(this.shape, this.workers);
  }

  stop(worker) {
    worker.stopped = interruptTab(this.pi, worker.tab)
      .then(() => closeTab(this.pi, worker.tab))
      .then(() => "Stopped by user from /subagent");
    worker.stopper.abort();
    return worker.stopped;
  }

  cancel() {
    this.isCancelled = true;
    for (const { stopper } of this.workers) stopper.abort();
  }
}
