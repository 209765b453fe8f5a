// What a judge may know: one trace, up to the check that it judges.
import type { Expectation, Given, Step } from "../../../spec/generated/case-file.ts";
import type { LaunchRecipe, RoleStyle } from "../../../spec/generated/host-description.ts";
import type { DeliveryProblem } from "../../../spec/generated/operations.ts";
import type { Requirement } from "../../../spec/generated/requirement.ts";
import type { Basis } from "../../../spec/generated/test-report.ts";
import type { EndedEvent, ObservedEvent, TraceEvent } from "../../../spec/generated/trace.ts";
import type { JsonObject } from "../../base/json.ts";
import type { LiveControls, Observations, OperationName, Output, Target } from "../../rig/target.ts";
import type { Judgement } from "./judgement.ts";
import type { RoleFile } from "./role-file.ts";

/** What the judges must know beside the events. */
export interface Setting extends Pick<RoleStyle, "otherLimit">, Pick<LaunchRecipe, "unprovedTools"> {
  given: Given;
  target: Target["kind"];
  /** A launch decides what a role is, and a listing only adds to that. */
  isByLaunch: boolean;
  listing?: LiveControls["listing"];
  isReference?: boolean;
  /** How many bytes the path behind each placeholder has. */
  pathBytes?: Record<string, number>;
}

/** A subagent of a case, planted or really started. */
export interface SeenSubagent {
  name: string;
  id: string;
  folder: string;
  /** Where each planted line starts, and then where the last one ends. */
  offsets: number[];
  /** Where the lines that the target wrote begin. */
  plantedBytes: number;
}

/** What rolecall observes by itself, beside a target's operations. */
interface OwnObservations {
  stepDone: true;
  role: RoleFile;
  started: true;
  /** Only a regular file has `bytes` and `part`. */
  file: { path: string; isThere: boolean; bytes?: number; part?: unknown };
  changedFiles: string[];
  subagents: { subagents: SeenSubagent[]; outputs: string[]; problems: DeliveryProblem[] };
  inspection: Judgement;
  basis: Basis;
  unsimulated: string[];
}

export type ObservationName = OperationName | keyof OwnObservations;
export type Observation<Name extends ObservationName> = Name extends OperationName
  ? Output<Name>
  : OwnObservations[Name & keyof OwnObservations];

/** A judge needs an observation that the trace lacks. A running experiment makes it, and has the trace judged again. */
export class Unobserved extends Error {
  readonly operation: ObservationName;
  readonly input: JsonObject;

  constructor(operation: ObservationName, input: JsonObject) {
    super(`The trace holds no "${operation}" with ${JSON.stringify(input)}.`);
    this.operation = operation;
    this.input = input;
  }
}

export class Seen {
  readonly setting: Setting;
  readonly events: TraceEvent[];
  /** Absent where the case belongs to no requirement. */
  readonly level?: Requirement["level"];

  constructor(setting: Setting, events: TraceEvent[], level?: Requirement["level"]) {
    this.setting = setting;
    this.events = events;
    this.level = level;
  }

  /** Why the experiment stopped short. */
  get ended(): EndedEvent | undefined {
    return this.events.find((event) => event.kind === "ended");
  }

  get notices(): string[] {
    return this.events.flatMap((event) => (event.kind === "notice" ? event.text : []));
  }

  /** The latest observation of each of the target's operations. */
  get observations(): Observations {
    const own: string[] = [
      "stepDone",
      "role",
      "started",
      "file",
      "changedFiles",
      "subagents",
      "inspection",
      "basis",
      "unsimulated",
    ] satisfies (keyof OwnObservations)[];
    const made = this.events.filter(isCasesOwn).filter(({ operation }) => !own.includes(operation));
    return Object.fromEntries(made.map(({ operation, output }) => [operation, output]));
  }

  /** The size that a text had before its paths became placeholders. */
  bytesOf(text: string): number {
    const { pathBytes = {} } = this.setting;
    return (text.match(/\{\w+\}/g) ?? ([] as string[])).reduce(
      (sum, name) => sum + (pathBytes[name] ?? name.length) - name.length,
      Buffer.byteLength(text),
    );
  }

  /** The latest step of this name. */
  step<Name extends keyof Step>(name: Name): Step[Name] | undefined {
    const steps = this.events.flatMap((event) => (event.kind === "step" ? [event.step as Step] : []));
    return steps.findLast((step) => name in step)?.[name];
  }

  /** Control runs included. */
  all<Name extends ObservationName>(name: Name): { input: JsonObject; output: Observation<Name> }[] {
    return this.events.flatMap((event) =>
      event.kind === "observed" && event.operation === name
        ? { input: event.input as JsonObject, output: event.output as Observation<Name> }
        : [],
    );
  }

  latest<Name extends OperationName>(name: Name): Output<Name> {
    const output = this.observations[name];
    if (!output) throw new Error(`The case expects something of "${name}" without a step that observes it.`);
    return output as Output<Name>;
  }

  /** What has been observed since the latest step began, or the latest that `isStart` accepts. */
  since(isStart: (step: Step) => boolean = () => true): Seen {
    const start = this.events.findLastIndex((event) => event.kind === "step" && isStart(event.step as Step));
    return new Seen(this.setting, this.events.slice(Math.max(0, start)), this.level);
  }

  /** The latest observation whose input has these values. */
  need<Name extends ObservationName>(name: Name, asked: JsonObject): Observation<Name> {
    const found = this.all(name).findLast(({ input }) =>
      Object.keys(asked).every((key) => JSON.stringify(input[key]) === JSON.stringify(asked[key])),
    );
    if (!found) throw new Unobserved(name, asked);
    return found.output;
  }
}

const isCasesOwn = (event: TraceEvent): event is ObservedEvent =>
  event.kind === "observed" && !("control" in Object(event.input));

export type ExpectationName = Exclude<keyof Expectation, "anyOf">;

/** A judge is a pure function of what was seen. It starts nothing and waits for nothing. */
export type Judges = {
  [Name in ExpectationName]: (seen: Seen, expected: Required<Expectation>[Name]) => Judgement;
};
