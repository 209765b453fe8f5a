// The steps of a small host that runs its children in the background, four at a time, and has every control.
import { addTool, job, object, result, steps, text } from "./small-host.js";

const byId = (more = {}) => object({ id: text, ...more }, ["id", ...Object.keys(more)]);

const controls = {
  __proto__: steps,
  runs: [],

  isFull() {
    return this.runs.filter(({ state }) => state === "running").length >= 4;
  },

  child(role, request, call) {
    const child = super.child(role, request, call);
    const { model, thinking = child.thinking, tools = child.tools } = request;
    const chosen = model ? call.context.modelRegistry.find(...model.split("/")) : child.model;
    if (!chosen) throw new Error(`There is no model ${model}.`);
    return { ...child, model: chosen, thinking, tools: this.narrowed(child.tools, tools) };
  },

  narrowed: (allowed, asked) => allowed.filter((tool) => asked.includes(tool)),

  launch(request, call) {
    const run = {
      id: `run-${1000 + this.runs.length}`,
      role: request.agent,
      state: "queued",
      pi: call.pi,
      messages: [],
    };
    run.child = this.child(this.find(request.agent, call), request, call);
    Object.assign(
      run,
      { stopper: new AbortController(), maxTurns: request.maxTurns },
      Promise.withResolvers(),
    );
    this.runs.push(run);
    this.startNext();
    return run;
  },

  startNext() {
    const run = this.runs.find(({ state }) => state === "queued");
    if (run && !this.isFull()) void this.start(run);
  },

  async start(run) {
    run.state = "running";
    try {
      const last = await this.run(
        { ...run.child, onSession: (session) => this.watch(run, session) },
        run.stopper,
      );
      this.end(run, "completed", this.answer(last));
    } catch (error) {
      this.end(run, "failed", error.message);
    }
  },

  watch(run, session) {
    let turns = 0;
    run.session = session;
    for (const message of run.messages) void session.steer(message);
    session.subscribe(({ type }) => type === "turn_start" && ++turns > run.maxTurns && run.stopper.abort());
  },

  end(run, state, said) {
    if (run.report) return;
    Object.assign(run, { state, report: `${run.id} (${run.role}) ${state}: ${said}` });
    run.resolve();
    if (!run.isAwaited && state !== "stopped") this.deliver(run);
    this.startNext();
  },

  deliver: ({ pi, report }) =>
    pi.sendMessage({ customType: "report", content: report }, { triggerTurn: true, deliverAs: "followUp" }),

  stop(run) {
    run.stopper.abort();
    this.end(run, "stopped", "by its parent");
    return run.report;
  },

  async wait(run, { signal }) {
    run.isAwaited = true;
    await Promise.race([run.promise, new Promise((resolve) => signal.addEventListener("abort", resolve))]);
    run.isAwaited = false;
    return this.inspect(run);
  },

  inspect: ({ id, state, report }) => report ?? `${id} is ${state}.`,

  write(run, message) {
    if (run.report) throw new Error(`${run.id} has ended.`);
    if (run.session) void run.session.steer(message);
    else run.messages.push(message);
    return "The message is queued.";
  },

  begun: ({ id }) => result(`It has begun, with the id ${id}.`),

  register(pi) {
    const levels = { enum: ["off", "low", "medium", "high"], type: "string" };
    const asked = {
      model: text,
      thinking: levels,
      tools: { type: "array", items: text },
      maxTurns: { type: "integer" },
    };
    const runOf = ({ id }) =>
      this.runs.find((run) => run.id === id) ?? Promise.reject(new Error("No such run."));
    const control = (name, parameters, act) =>
      addTool(pi, name, parameters, async (args, call) => result(await act(await runOf(args), args, call)));
    addTool(pi, "dispatch", object({ ...job.properties, ...asked }, job.required), (args, call) =>
      this.begun(this.launch(args, call)),
    );
    control("stop_helper", byId(), (run) => this.stop(run));
    control("wait_helper", byId(), (run, _args, call) => this.wait(run, call));
    control("helper_status", byId(), (run) => this.inspect(run));
    control("steer_helper", byId({ message: text }), (run, { message }) => this.write(run, message));
    pi.on("session_shutdown", () => {
      for (const run of this.runs.splice(0)) controls.stop.call(this, run);
    });
  },
};

/** The extension of a host that has these steps in place of the usual ones. `super` reaches those. */
export function hostWithControls(own = {}) {
  return (pi) => Object.setPrototypeOf(own, controls).register(pi);
}
