import type { Expectation, Feature, Given, Step } from "../../../spec/generated/case-file.ts";
import type { Requirement } from "../../../spec/generated/requirement.ts";
import type { Basis } from "../../../spec/generated/test-report.ts";
import type { Input, OperationName, Output, Target } from "../../rig/target.ts";
import type { Judgement } from "./judgement.ts";

export type Observations = { [Name in OperationName]?: Output<Name> };

/** One case in progress on one target. */
export class CaseRun {
  readonly target: Target;
  readonly given: Given;
  /** Absent where the case belongs to no requirement. */
  readonly requirement?: Scenario["requirement"];
  /** The latest observation of each operation. */
  readonly observed: Observations = {};
  /** What was set up, for the report. */
  readonly input: Record<string, string> = {};
  /** Set by a case that may run on a fixture in place of a real package. */
  basis?: Basis;
  private readonly states = new Map<unknown, unknown>();

  constructor(target: Target, given: Given, requirement?: Scenario["requirement"]) {
    this.requirement = requirement;
    this.target = target;
    this.given = given;
  }

  async perform<Name extends OperationName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
    const output = await this.target.perform(name, input);
    Object.assign(this.observed, { [name]: output });
    return output;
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
    this.input[path] = shownAs;
  }
}

export type StepName = Exclude<keyof Step, "then">;
export type ExpectationName = Exclude<keyof Expectation, "anyOf">;

export type Steps = { [Name in StepName]: (run: CaseRun, input: Required<Step>[Name]) => unknown };

export type Judges = {
  [Name in ExpectationName]: (
    run: CaseRun,
    expected: Required<Expectation>[Name],
  ) => Judgement | Promise<Judgement>;
};

/** The behaviour behind one area's part of the case language. */
export interface Area {
  /** Sets up its keys of `given`. */
  arrange?: (run: CaseRun) => unknown;
  steps: Partial<Steps>;
  judges: Partial<Judges>;
  /** The valid case that must pass before this faulty input proves anything. */
  twin?: (given: Given) => Scenario | undefined;
  /** Leaves out of a failure's evidence what has no bearing on it. */
  trim?: (observed: Observations, run: CaseRun, expected: Expectation) => Observations;
  /** The inputs that one case stands for on this target, each under a lasting name. */
  variants?: (given: Given, target: Target) => [name: string, given: Given][] | undefined;
}

export interface Scenario {
  requirement?: Pick<Requirement, "profile" | "level">;
  uses?: Feature[];
  given?: Given;
  when: Step[];
  then: Expectation;
}
