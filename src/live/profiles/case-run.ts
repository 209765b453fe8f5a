import type { Expectation, Feature, Given, Step } from "../../../spec/generated/case-file.ts";
import type { Requirement } from "../../../spec/generated/requirement.ts";
import type { JsonObject } from "../../base/json.ts";
import type { Input, Observations, OperationName, Output, Target } from "../../rig/target.ts";
import type { Judgement } from "./judgement.ts";
import type { Judges, Observation, ObservationName, Setting } from "./seen.ts";

export function settingOf(
  { kind, live, style, isReference, scratch }: Target,
  given: Given,
  { requirement, then: expected }: Partial<Scenario>,
): Setting {
  const isByLaunch = requirement?.profile === "catalog" && live?.launches === true;
  // A listing that may be misread never decides a MUST, and no listing says whether a child's limit holds.
  const isOfLimit = ["limitedTo", "withholds"].includes(Object.keys(expected ?? {}).join());
  const isAsked = !isOfLimit && (live?.listing === "exact" || requirement?.level !== "MUST");
  const listing = live && (isByLaunch && !isAsked ? "none" : live.listing);
  return {
    given,
    target: kind,
    isByLaunch,
    listing,
    isReference,
    pathBytes: Object.fromEntries(
      scratch.placeholders().map(([name, path]) => [name, Buffer.byteLength(path)]),
    ),
    otherLimit: style.otherLimit,
    unprovedTools: live?.unprovedTools,
  };
}

/** One experiment in progress on one target. All that it does goes into the trace. */
export class CaseRun {
  readonly target: Target;
  readonly given: Given;
  readonly setting: Setting;
  readonly uses: Feature[];
  /** Absent where the case belongs to no requirement. */
  readonly requirement?: Scenario["requirement"];
  /** The latest observation of each operation, with its real paths, for the steps that follow. */
  readonly observed: Observations = {};
  private readonly states = new Map<unknown, unknown>();

  constructor(target: Target, given: Given, scenario: Partial<Scenario> = {}) {
    this.requirement = scenario.requirement;
    this.uses = scenario.uses ?? [];
    this.target = target;
    this.given = given;
    this.setting = settingOf(target, given, scenario);
  }

  /** `asked` goes into the trace in place of the input, where a judge said more than the target is told. */
  async perform<Name extends OperationName>(
    name: Name,
    input: Input<Name>,
    asked: object = input,
  ): Promise<Output<Name>> {
    const output = await this.target.perform(name, input);
    Object.assign(this.observed, { [name]: output });
    this.target.scratch.recorder.add({ kind: "observed", operation: name, input: asked, output });
    return output;
  }

  record<Name extends Exclude<ObservationName, OperationName>>(
    name: Name,
    input: object,
    output: Observation<Name>,
  ): void {
    this.target.scratch.recorder.add({ kind: "observed", operation: name, input, output });
  }

  latest<Name extends OperationName>(name: Name): Output<Name> {
    const output = this.observed[name];
    if (!output) throw new Error(`The case expects something of "${name}" without a step that observes it.`);
    return output as Output<Name>;
  }

  /** An area's own state for this run, made on first use. */
  state<State>(kind: new (run: CaseRun) => State): State {
    if (!this.states.has(kind)) this.states.set(kind, new kind(this));
    return this.states.get(kind) as State;
  }

  write(path: string, content: string | Buffer, shownAs: string = content.toString()): void {
    this.target.scratch.write(path, content);
    this.show(path, shownAs);
  }

  /** Notes an input, for the report. */
  show(path: string, content: string): void {
    this.target.scratch.recorder.add({ kind: "file", path, content });
  }
}

export type StepName = Exclude<keyof Step, "then">;

export type Steps = { [Name in StepName]: (run: CaseRun, input: Required<Step>[Name]) => unknown };

/** The behaviour behind one area's part of the case language. */
export interface Area {
  /** Sets up its keys of `given`. */
  arrange?: (run: CaseRun) => unknown;
  steps: Partial<Steps>;
  /** How to make an observation that a judge misses. */
  observers?: { [Name in ObservationName]?: (run: CaseRun, asked: JsonObject) => unknown };
  judges?: Partial<Judges>;
  /** Static checks of a pack's folder. Only their judgement goes into the trace. */
  inspections?: {
    [Name in "pack" | "registrations"]: (
      run: CaseRun,
      expected: Required<Expectation>[Name],
    ) => Promise<Judgement>;
  };
  /** The valid case that must pass before this faulty input proves anything. */
  control?: (given: Given) => Scenario | undefined;
  /** Leaves out of a failure's evidence what has no bearing on it. */
  trim?: (observed: Observations, input: Record<string, string>, expected: Expectation) => Observations;
  /** The inputs that one case stands for on this target, each under a lasting name. */
  variants?: (given: Given, target: Target) => [name: string, given: Given][] | undefined;
}

export interface Scenario {
  id?: string;
  requirement?: Pick<Requirement, "profile" | "level"> & { id?: string };
  uses?: Feature[];
  given?: Given;
  when: Step[];
  then: Expectation;
}
