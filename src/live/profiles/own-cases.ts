// The steps with which a case calls the methods of `startPi`, and the judge of what they give.
import { UsageError } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { atPointer } from "../../base/json-pointer.ts";
import { inWords } from "../../base/phrases.ts";
import { type Input, type OperationHandlers, TargetFailure } from "../../rig/target.ts";
import type { Driver } from "../host/driver.ts";
import { isOperator, mismatches } from "../own-tests/patterns.ts";
import { checkStartOptions, openPackages } from "../own-tests/pi-options.ts";
import { RunningPi } from "../own-tests/running-pi.ts";
import type { PiOptions } from "../own-tests/types.ts";
import { WaitError } from "../own-tests/waits.ts";
import type { Area, CaseRun } from "./case-run.ts";
import { failsWith, inTurn } from "./judgement.ts";

type Receiver = NonNullable<Input<"play">["receiver"]>;

const takenBy = { child: "nextChild", dialog: "nextDialog" };
const factsOfPi = ["told", "notices", "children", "processes", "events"];

/** One case's Pi, and the values that its steps gave. */
class Play {
  private readonly pi: RunningPi;
  private readonly values = new Map<string, Promise<unknown>>();
  private readonly latest = new Map<string, Promise<unknown>>();

  private constructor(pi: RunningPi) {
    this.pi = pi;
    this.values.set("pi", Promise.resolve(pi));
  }

  static async start(driver: Driver, options: PiOptions): Promise<Play> {
    checkStartOptions(options);
    await driver.stop();
    const pi = new RunningPi(driver, options, [driver.hostPackage, ...openPackages(options)]);
    driver.plant((content) => content.includes("{roles}"));
    await pi.start();
    // A step that was not waited for must add nothing to the next case's trace.
    driver.setup.scratch.recorder.once("ended", () => {
      pi.waits.isClosed = true;
    });
    return new Play(pi);
  }

  async step(receiver: Receiver, step: unknown): Promise<void> {
    const { as, wait, on, ...calls } = isObject(step) ? step : ({ [String(step)]: [] } as JsonObject);
    const [method, ...others] = Object.keys(calls);
    if (!method || others.length > 0) throw new UsageError(`A step of "${receiver}" must name one method.`);
    const owner = Object(await this.ownerOf(receiver, on));
    if (typeof owner[method] !== "function") throw new UsageError(`"${on}" is no ${receiver}.`);
    const args = [(await this.filled(calls[method])) ?? []].flat();
    const { waits } = this.pi;
    const condition = (): boolean => mismatches(this.pi, args[0], "pi").length === 0;
    const value = Promise.resolve(
      method === "until"
        ? waits.act(() => waits.until(JSON.stringify(args[0]), condition))
        : owner[method](...args),
    );
    // A child's `call` must not take the name of the parent's.
    this.values.set(String(as ?? (receiver === "pi" ? method : `${receiver}.${method}`)), value);
    this.latest.set(method, value);
    if (wait !== false) await value;
  }

  async value({ name, keys }: Input<"value">): Promise<unknown> {
    const value = await this.named(name);
    const wanted = name === "pi" ? factsOfPi.filter((key) => keys.length === 0 || keys.includes(key)) : keys;
    if (!isObject(value) || (wanted.length === 0 && name !== "pi")) return value ?? null;
    return Object.fromEntries(wanted.map((key) => [key, value[key]]));
  }

  private ownerOf(receiver: Receiver, name: unknown): unknown {
    if (receiver === "pi") return this.pi;
    if (name !== undefined) return this.named(String(name));
    if (this.latest.has(takenBy[receiver])) return this.latest.get(takenBy[receiver]);
    throw new UsageError(`A step of "${receiver}" needs "pi: ${takenBy[receiver]}" before it.`);
  }

  private named(name: string): Promise<unknown> {
    const value = this.values.get(name);
    if (value) return value;
    throw new UsageError(`No step gave "${name}". There are ${inWords([...this.values.keys()])}.`);
  }

  /** Puts in place of each `$from` the value that it points to, or the part of it that `$matches` captures. */
  private async filled(template: unknown): Promise<unknown> {
    if (Array.isArray(template)) return Promise.all(template.map((item) => this.filled(item)));
    if (!isObject(template)) return template;
    if (typeof template.$from !== "string") {
      const values = await Promise.all(Object.values(template).map((item) => this.filled(item)));
      return Object.fromEntries(Object.keys(template).map((key, index) => [key, values[index]]));
    }
    const [name = "", pointer = ""] = template.$from.split(/(?=\/)(.*)/);
    const whole = atPointer(await this.named(name), pointer);
    const part = template.$matches
      ? new RegExp(String(template.$matches)).exec(String(whole))?.at(-1)
      : whole;
    if (part !== undefined) return part;
    throw new UsageError(`${JSON.stringify(template)} finds nothing in ${JSON.stringify(whole)}.`);
  }
}

/** By the children of the case in progress, which are new for each. */
const plays = new WeakMap<Driver["children"], Play>();

async function inPlay<Value>(
  driver: Driver,
  options: PiOptions = {},
  work: (play: Play) => Promise<Value> | undefined,
): Promise<Value | undefined> {
  try {
    const play = plays.get(driver.children) ?? (await Play.start(driver, options));
    plays.set(driver.children, play);
    return await work(play);
  } catch (error) {
    // A tool that is gone, or a child that never comes, is what the case is there to catch.
    if (error instanceof UsageError) throw new TargetFailure("mismatch", error.message);
    if (!(error instanceof WaitError)) throw error;
    throw new TargetFailure(
      error.cause instanceof TargetFailure ? error.cause.failure : "mismatch",
      error.message,
    );
  }
}

export const ownOperations: OperationHandlers<Driver> = {
  async play(driver, { options, receiver, step }) {
    await inPlay(driver, options as PiOptions, (play) => receiver && play.step(receiver, step));
    return {};
  },
  value: async (driver, input) => ({ value: await inPlay(driver, {}, (play) => play.value(input)) }),
};

// The trace has the step already, and a report's evidence needs only the values.
const stepOn = (receiver: Receiver) => (run: CaseRun, step: unknown) =>
  run.target.perform("play", { receiver, step });

export const ownCasesArea = {
  arrange: (run) => run.given.pi && run.target.perform("play", { options: run.given.pi }),
  steps: { pi: stepOn("pi"), child: stepOn("child"), dialog: stepOn("dialog") },
  observers: { value: (run, asked) => run.perform("value", asked as unknown as Input<"value">) },
  judges: {
    gives: (seen, patterns) =>
      inTurn(seen, Object.entries(patterns), ([name, pattern]) => {
        const keys = isObject(pattern) && !Object.keys(pattern).some(isOperator) ? Object.keys(pattern) : [];
        const found = mismatches(seen.since().need("value", { name, keys }).value, pattern, name);
        return failsWith(
          found.map(({ message }) => message),
          found.map(({ place }) => `${place} differs`),
        );
      }),
  },
} satisfies Area;
