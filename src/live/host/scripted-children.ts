import { rmSync } from "node:fs";
import { join } from "node:path";
import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import type { ChildAct, Job, SeenChild, SeenJob } from "../../../spec/generated/operations.ts";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { type Child, isFromAgent } from "../../rig/children.ts";
import { type Habit, habits } from "../../rig/inside/probe-protocol.ts";
import type { PiSession, Waiting } from "../../rig/pi-session.ts";
import type { ModelReply, ModelRequest } from "../../rig/scripted-model.ts";
import type { Input } from "../../rig/target.ts";
import { answersLater, callOf, idIn, lastWord, type Values } from "../ranking/recipes.ts";
import type { Driver } from "./driver.ts";

export const providerError = "The tide tables are out of print";

/** In the words by which Pi knows them. */
const passingErrors = {
  overloaded: "The server is overloaded",
  overflow: "This model's maximum context length is 1000 tokens",
};

const cued = { waits: "for-the-event" } as const;

/** What `{answer}` becomes, whichever task it is of. */
export const anyAnswer = /The password is marmalade-\d+\./g;

export const everything = ({ prompt, messages }: SeenChild): string => [prompt, ...messages].join("\n");

/** Deeper than any case asks about. */
const maxDepth = 8;
const maxRepeats = 10;
const ticketPattern = /ticket-\d{5}/g;
let lastNumber = 0;

/** One task, and what its children have done so far. */
export class Task {
  readonly role: string;
  readonly acts: ChildAct[];
  readonly values: Values;
  readonly text: string;
  /** A word that only this task holds, and one that only its answer does. */
  readonly ticket: string;
  readonly answer: string;
  readonly children: Child[] = [];
  readonly requests: ModelRequest[] = [];
  readonly depth: number;
  below?: Task;
  said?: string;
  startedAt?: number;
  endedAt?: number;
  isWaiting = false;
  /** Why its child's process could not be made to do what the case asks. */
  obstacle?: Error;
  hasHelper = false;
  /** The turn at which its child goes on, once Pi has recovered from an error. */
  resumesAt?: number;
  heldUp?: boolean;
  ranTwice?: boolean;
  private cues = 0;
  private onCue?: () => void;

  constructor({ role, task = "Say the password. {ticket}", child = [{ says: "{answer}" }] }: Job, depth = 0) {
    const n = String(++lastNumber).padStart(5, "0");
    this.role = role;
    this.acts = [...child];
    this.depth = depth;
    this.ticket = `ticket-${n}`;
    this.answer = `marmalade-${n}`;
    this.text = withFiller(task.replace("{ticket}", this.ticket));
    this.values = { role, task: this.text, n };
  }

  /** Lets its child take one turn, now or when it comes to that. */
  cue(): void {
    this.cues++;
    this.onCue?.();
  }

  async untilCued(): Promise<void> {
    if (this.cues === 0) await new Promise<void>((resolve) => (this.onCue = resolve));
    this.cues--;
  }

  /** A child of it waits for its model. */
  get isRunning(): boolean {
    return this.children.some(({ held }) => held);
  }

  /** Its child has ended well, and said the answer. */
  get isAnswered(): boolean {
    return this.endedAt !== undefined && !this.hasFailed && this.said?.includes(this.answer) === true;
  }

  get hasFailed(): boolean {
    const { fails, killed, cutShort } = this.acts.at(-1) ?? {};
    return this.endedAt !== undefined && Boolean(fails || killed || cutShort);
  }
}

/** Fills `{lines:N}` and `{line:N}`. The text is ASCII, or chance would decide where a pipe splits a character. */
export function withFiller(text: string): string {
  return text.replace(/\{(lines?):(\d+)\}/g, (_, kind, kilobytes) =>
    Array.from(
      { length: kilobytes * 20 },
      (_, row) => `Row ${row} of the log: high water at the quay, at dawn.`,
    ).join(kind === "lines" ? "\n" : " "),
  );
}

/** Each bash for Windows spells a folder in a way of its own, which cannot be compared with Pi's. */
function forThisShell(args: object): object {
  const asksFolder = process.platform === "win32" && "command" in args && args.command === "pwd -P";
  return asksFolder ? { ...args, command: 'exec node.exe -p "process.cwd()"' } : args;
}

/** Plays the model of every child of one delegation. */
export class ScriptedChildren {
  readonly tasks: Task[];
  /** Lets go each child that waits for the user to act. */
  release = (): void => {};
  /** Sees each child's first request before it is answered. */
  onStart?: (request: ModelRequest) => void;
  private readonly driver: Driver;
  private readonly all: Task[];
  private readonly session: PiSession;
  private readonly input: Input<"delegate">;
  private readonly since = Date.now();
  private readonly released = new Promise<void>((resolve) => {
    this.release = resolve;
  });
  private readonly playing = new Map<Child, { task: Task; next?: () => void }>();
  private isOver = false;

  constructor(driver: Driver, session: PiSession, input: Input<"delegate">) {
    this.driver = driver;
    this.session = session;
    this.input = input;
    this.tasks = input.jobs.map((job) => new Task(job));
    if (input.schedule)
      for (const { acts } of this.tasks)
        acts.splice(0, acts.length, ...acts.map((act) => ({ ...act, ...cued })));
    this.all = [...this.tasks];
    driver.children.on("request", this.receive);
  }

  /** Whether a child is held up on purpose: by a sibling, a child of its own or a helper. */
  get isBusy(): boolean {
    return this.all.some(
      ({ isWaiting, acts, hasHelper }) =>
        hasHelper || (isWaiting && !acts.some(({ waits }) => waits === "for-the-event")),
    );
  }

  end(): void {
    this.isOver = true;
    this.release();
    this.driver.children.off("request", this.receive);
  }

  seen(task: Task): SeenJob {
    const descendants: SeenChild[] = [];
    for (let each = task.below; each?.requests.length; each = each.below)
      descendants.push(this.describe(each));
    return {
      role: task.role,
      task: task.text,
      answer: task.answer,
      said: task.said,
      starts: task.children.length,
      heldUp: task.heldUp,
      ...(task.requests.length > 0 && { child: this.describe(task) }),
      ...(task.below && { descendants }),
    };
  }

  private get recipe(): LaunchRecipe {
    return this.driver.host.launch as LaunchRecipe;
  }

  private describe({ requests }: Task): SeenChild {
    const { messages, model, thinking = "off" } = requests[0] as ModelRequest;
    const texts = (some: typeof messages, wanted: string): string[] =>
      some.filter(({ role }) => role === wanted).map(({ text }) => text);
    const { controlTools = [] } = this.recipe;
    return {
      // A description cannot excuse one of Pi's tools as the host's own.
      tools: [...new Set(requests.flatMap(({ tools }) => tools))].filter(
        (tool) => piTools.includes(tool) || !controlTools.includes(tool),
      ),
      prompt: texts(messages, "system").join("\n"),
      messages: texts(messages, "user"),
      model,
      thinking,
      toolResults: texts(requests.at(-1)?.messages ?? [], "tool"),
    };
  }

  private readonly receive = (child: Child, asked: ModelRequest): void => {
    const request = this.withBriefRead(asked);
    const current = this.playing.get(child);
    const task = current && this.input.mode !== "resumed" ? current.task : this.taskOf(request);
    // What Pi asks with no tools after an overflow is a summary.
    if (!task || (task.resumesAt && request.tools.length === 0)) {
      child.reply({ text: "Noted." });
      return;
    }
    task.requests.push(request);
    if (current?.task === task && !task.resumesAt) current.next?.();
    else this.start(task, child, request);
  };

  /** A host may send only the path of a file that holds the task. A real model would read it. */
  private withBriefRead(request: ModelRequest): ModelRequest {
    const messages = request.messages.map((message) => {
      if (message.role !== "user" || message.text.match(ticketPattern)) return message;
      const brief = this.driver.filesNamedIn(message.text);
      return brief.match(ticketPattern) ? { ...message, text: brief } : message;
    });
    return { ...request, messages };
  }

  private start(task: Task, child: Child, request: ModelRequest): void {
    // A chain, or children within children, may rightly take a deadline each.
    if (!task.startedAt) this.driver.noteProgress();
    task.startedAt ??= Date.now();
    task.ranTwice ||= task.isRunning || undefined;
    task.children.push(child);
    this.playing.set(child, { task });
    this.onStart?.(request);
    void this.play(task, child);
  }

  private taskOf(request: ModelRequest): Task | undefined {
    if (!isFromAgent(request, this.input.prompts ?? this.all.map(({ ticket }) => ticket))) return undefined;
    const { messages } = request;
    const prompt = messages.find(({ role }) => role === "system")?.text ?? "";
    const sent = messages.filter(({ role }) => role === "user").map(({ text }) => text);
    const tickets = [prompt, ...sent].map((text) => text.match(ticketPattern)).findLast(Boolean);
    const named = tickets ? this.all.filter(({ ticket }) => tickets.includes(ticket)) : this.all;
    return named.find(({ children }) => children.length === 0) ?? named.at(-1);
  }

  private async play(task: Task, child: Child): Promise<void> {
    const acts = [...task.acts, ...Array<ChildAct>(maxRepeats).fill(task.acts.at(-1) as ChildAct)];
    let hasFinished = false;
    const first = task.resumesAt ?? 0;
    task.resumesAt = undefined;
    for (const [turn, act] of [...acts.entries()].slice(first)) {
      const isNew = turn < task.acts.length;
      for (const habit of ["ignoresSignals", "printsNoise"] as const)
        if (act[habit] && isNew) await this.give(task, child, habit);
      if (act.waits && isNew) await this.wait(task, act.waits);
      if (!child.held || this.isOver) return;
      if (act.delegates) {
        await this.delegate(task, child, act.delegates);
        continue;
      }
      if (act.stumbles) {
        task.resumesAt = turn + 1;
        return child.reply({ error: passingErrors[act.stumbles] });
      }
      if (act.leavesHelper && isNew) await this.linger(task, child, "leavesHelper");
      if (act.neverExits && isNew) await this.linger(task, child, "neverExits");
      const isLast = turn >= task.acts.length - 1;
      const sentence = `The password is ${task.answer}.`;
      const texts = (act.blocks ?? (act.says === undefined ? [] : [act.says])).map((text) =>
        withFiller(text.replace("{answer}", sentence)),
      );
      if (texts.length > 0) task.said = texts.join("");
      if (isLast) task.endedAt = Date.now();
      if (act.killed) {
        if (child.kill()) return;
        if (!act.fails) task.obstacle = child.obstacleTo("SIGKILL");
      }
      const offered: string[] = act.fails || act.cutShort || hasFinished ? [] : (child.held?.tools ?? []);
      const { text, finish } = lastWord(isLast ? this.recipe : {}, texts, offered);
      const call = finish ?? act.calls;
      hasFinished ||= finish !== undefined;
      await this.reply(child, {
        ...(texts.length > 0 && { text }),
        ...(call && { toolCall: { name: call.tool, arguments: forThisShell(call.arguments ?? {}) } }),
        ...(act.fails && { error: providerError }),
        ...(act.cutShort && { stopReason: "length" }),
      });
    }
  }

  /** Settles when the child asks again, which it may never do. */
  private reply(child: Child, reply: ModelReply): Promise<void> {
    const state = this.playing.get(child);
    return new Promise((resolve) => {
      if (state)
        state.next = () => {
          state.next = () => {};
          resolve();
        };
      child.reply(reply);
    });
  }

  private async wait(task: Task, until: ChildAct["waits"]): Promise<void> {
    const later = this.tasks.slice(this.tasks.indexOf(task) + 1);
    task.isWaiting = true;
    if (until === "for-the-event") await Promise.race([this.released, task.untilCued()]);
    else if (until === "until-quiet")
      await this.until(() => !task.isRunning, {
        for: "the child's end",
        wait: "owed",
      });
    // A host may run its tasks one at a time.
    else
      await this.until(() => later.every(({ endedAt }) => endedAt), { for: "later tasks", wait: "expected" });
    task.isWaiting = false;
  }

  /** The delegation's own wait reports a Pi that never comes to rest. */
  private until(isDone: () => unknown, waiting: Omit<Waiting, "since">): Promise<boolean> {
    return this.session
      .untilOrQuiet(() => this.isOver || isDone(), { ...waiting, since: this.since })
      .catch(() => true);
  }

  /** Returns the file that keeps the habit up. */
  private async give(task: Task, child: Child, habit: Habit): Promise<string> {
    const file = join(this.driver.setup.scratch.root, habits.file);
    const hasBegun = child.takeUp(habit, file);
    task.obstacle = child.obstacleTo(habits.signal);
    task.hasHelper = true;
    if (hasBegun) await this.until(hasBegun, { for: "the child's process", wait: "owed" });
    task.hasHelper = habit === "leavesHelper" || habit === "neverExits";
    return file;
  }

  /** The helper or the child lives until the delegation is over, or until Pi waits for nothing else. */
  private async linger(task: Task, child: Child, habit: Habit): Promise<void> {
    const file = await this.give(task, child, habit);
    void this.until(() => false, { for: "the answer", wait: "owed" }).then((isOver) => {
      Object.assign(task, { heldUp: !isOver, hasHelper: false });
      rmSync(file, { force: true });
    });
  }

  /** The child makes the parent's calls, and stays until its own child has ended. */
  private async delegate(task: Task, child: Child, role: string): Promise<void> {
    if (task.depth >= maxDepth || task.below) return;
    const { recipe } = this;
    const below = new Task({ role, child: role === task.role ? task.acts : undefined }, task.depth + 1);
    task.below = below;
    this.all.push(below);
    const isOffered = ({ tool }: { tool: string }): boolean => child.held?.tools.includes(tool) === true;
    const values = { ...below.values };
    let mayStart = false;
    for (const each of [...(recipe.before ?? []).filter(isOffered), recipe, ...(recipe.after ?? [])]) {
      const call = callOf(each, values);
      if (each === recipe) mayStart = isOffered(recipe);
      await this.reply(child, { toolCall: { name: call.tool, arguments: call.arguments ?? {} } });
      if (each === recipe) values.id = idIn({ text: child.held?.messages.at(-1)?.text ?? "" }, recipe);
    }
    if (!answersLater(recipe) || !mayStart) return;
    const isHeld = (): boolean => this.all.some(({ depth, isWaiting }) => depth > task.depth && isWaiting);
    task.isWaiting = true;
    await this.until(() => below.endedAt, { for: "a child's child", wait: "expected", isHeld });
    task.isWaiting = false;
  }
}
