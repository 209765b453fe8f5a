import type { LaunchRecipe } from "../../../spec/generated/host-description.ts";
import { UsageError } from "../../base/errors.ts";
import type { Child } from "../../rig/children.ts";
import { type Habit, habits } from "../../rig/inside/probe-protocol.ts";
import { isAlive } from "../../rig/process-tree.ts";
import type { ModelReply, ModelRequest } from "../../rig/scripted-model.ts";
import { providerError } from "../host/scripted-children.ts";
import { lastWord } from "../ranking/recipes.ts";
import { check, checkOptions, kinds } from "./pi-options.ts";
import type { Asked, CallOptions, FailOptions, ReplyOptions, TestChild } from "./types.ts";
import type { Waits } from "./waits.ts";

const replyKinds = {
  stopReason: kinds.oneOf(["stop", "length", "toolUse", "error", "aborted"]),
  usage: kinds.object,
};

const textsOf = (messages: Asked["messages"], wanted: string): string =>
  messages.flatMap(({ role, text }) => (role === wanted ? text : [])).join("\n");

export function askedIn({ tools, definitions, messages, model, thinking = "off" }: ModelRequest): Asked {
  return { tools, definitions, prompt: textsOf(messages, "system"), messages, model, thinking };
}

function endingOf({ stopReason, usage }: ReplyOptions): ModelReply {
  if (usage) checkOptions(usage, { input: kinds.count, output: kinds.count });
  return stopReason === "error" ? { error: providerError, usage } : { stopReason, usage };
}

/** A child whose model a test plays. */
export class PlayedChild implements TestChild {
  readonly task: string;
  readonly pid: number | undefined;
  declare tools: Asked["tools"];
  declare definitions: Asked["definitions"];
  declare prompt: string;
  declare messages: Asked["messages"];
  declare model: string;
  declare thinking: string;
  // A test runner prints every other field when an assertion on a child fails.
  readonly #child: Child;
  readonly #waits: Waits;
  readonly #recipe: Partial<LaunchRecipe>;
  #said?: string;
  #handedIn?: ModelReply;

  /** With a `recipe`, it gives its answer as that host asks for it. */
  constructor(child: Child, { messages }: ModelRequest, waits: Waits, recipe: Partial<LaunchRecipe> = {}) {
    this.#child = child;
    this.#waits = waits;
    this.#recipe = recipe;
    this.pid = child.pid;
    // A forked or resumed session starts with earlier turns.
    this.task = textsOf(
      messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1),
      "user",
    );
  }

  get isWaiting(): boolean {
    return this.#child.held !== undefined;
  }

  /** Its last reply. */
  get said(): string | undefined {
    return this.#said;
  }

  get #name(): string {
    return `child ${this.#child.number}`;
  }

  get #hasExited(): boolean {
    return this.pid !== undefined && !isAlive(this.pid);
  }

  take(request: ModelRequest): void {
    Object.assign(this, askedIn(request));
    if (this.#handedIn) this.#child.reply(this.#handedIn);
    this.#handedIn = undefined;
  }

  reply(said: string | string[], options: ReplyOptions = {}): Promise<void> {
    return this.#waits.act(async () => {
      check("A reply", [said].flat(), kinds.texts);
      checkOptions(options, replyKinds);
      const ending = endingOf(options);
      await this.#untilAsking();
      const endsWell = (options.stopReason ?? "stop") === "stop";
      const { text, finish } = lastWord(endsWell ? this.#recipe : {}, [said].flat(), this.tools);
      this.#said = [said].flat().join("");
      if (!finish) return this.#answer({ text, ...ending });
      this.#handedIn = { text };
      return this.#answer({ text, toolCall: { name: finish.tool, arguments: finish.arguments ?? {} } });
    });
  }

  call(tool: string, args: object = {}, options: CallOptions = {}): Promise<string | undefined> {
    return this.#waits.act(async () => {
      check("A tool's name", tool, kinds.text);
      check("A tool's arguments", args, kinds.object);
      checkOptions(options, { ...replyKinds, text: kinds.text });
      const ending = endingOf(options);
      await this.#untilAsking();
      const { requests } = this.#child;
      const [asked, known] = [requests.length, this.messages.length];
      this.#answer({ text: options.text, toolCall: { name: tool, arguments: args }, ...ending });
      await this.#waits.untilOrQuiet(
        `the result of ${tool} in ${this.#name}`,
        () => requests[asked] || this.#hasExited,
        { isHeld: this.#waits.laterChildWaits() },
      );
      return requests[asked]?.messages.slice(known).findLast(({ role }) => role === "tool")?.text;
    });
  }

  fail(message = providerError, options: FailOptions = {}): Promise<void> {
    return this.#waits.act(async () => {
      check("An error's message", message, kinds.text);
      checkOptions(options, { text: kinds.text, status: kinds.status });
      await this.#untilAsking();
      this.#answer({ error: message || providerError, ...options });
    });
  }

  kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    return this.#waits.act(async () => {
      if (this.#hasExited) throw new UsageError(`The process of ${this.#name} has ended already.`);
      if (this.pid === undefined)
        throw new UsageError(`There is no process to kill, since ${this.#name} runs inside the parent's Pi.`);
      if (!this.#child.kill(signal)) throw this.#child.obstacleTo(signal);
    });
  }

  misbehave(how: Habit): Promise<void> {
    return this.#waits.act(async () => {
      check("A way to misbehave", how, kinds.oneOf(["ignoresSignals", "neverExits", "leavesHelper"]));
      await this.#untilAsking();
      const hasBegun = this.#child.takeUp(how, this.#waits.scratch.expand(`{scratch}/${habits.file}`));
      if (this.pid === undefined)
        throw new UsageError(`No signal can reach a process of ${this.#name}'s own.`);
      if (!hasBegun) throw this.#child.obstacleTo(habits.signal);
      this.#waits.scratch.recorder.add({ kind: "user", act: `makes ${this.#name} misbehave: ${how}` });
      await this.#waits.until(`${this.#name} to take that up`, hasBegun);
    });
  }

  untilAsking(): Promise<void> {
    return this.#waits.act(() => this.#untilAsking());
  }

  untilStopped(): Promise<void> {
    return this.#waits.act(async () => {
      const hasStopped = (): boolean => !this.isWaiting && (this.pid === undefined || this.#hasExited);
      await this.#waits.until(`${this.#name} to stop`, hasStopped);
    });
  }

  async #untilAsking(): Promise<void> {
    await this.#waits.until(`${this.#name} to ask its model`, () => this.isWaiting);
  }

  #answer(reply: ModelReply): void {
    this.#child.reply(reply);
    this.#waits.noteProgress();
  }
}
