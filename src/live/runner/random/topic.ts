import type { Arbitrary } from "fast-check";
import type { Expectation, Feature, Given, Step } from "../../../../spec/generated/case-file.ts";
import type { Target } from "../../../rig/target.ts";
import { CaseRun, type Scenario } from "../../profiles/case-run.ts";
import { areas } from "../../profiles/index.ts";
import { performStep } from "../run-scenario.ts";

/** One random input. It plays itself on the reference, and expects only what the contract fixes of the answer. */
export type Script = (begin: (given: Given) => Promise<ReferenceRun>) => Promise<Scenario>;

/** A family of random inputs. */
export interface Topic {
  /** The requirement's id, `/random-` and a name. */
  id: string;
  /** The case that must pass first. */
  needs: string;
  /** For a topic that needs real children, and takes nothing from the reference. */
  live?: { features: Feature[]; maxShrinkingRuns: number };
  scripts: Arbitrary<Script>;
}

export function topic<Input>(
  about: Omit<Topic, "scripts">,
  inputs: Arbitrary<Input>,
  play: (input: Input, begin: Parameters<Script>[0]) => Promise<Scenario>,
): Topic {
  return {
    ...about,
    scripts: inputs.map(
      (input): Script =>
        (begin) =>
          play(input, begin),
    ),
  };
}

/** Plays a scenario on the reference step by step, and writes it down with the answers that it gave. */
export class ReferenceRun {
  readonly run: CaseRun;
  private readonly when: Step[] = [];

  private constructor(run: CaseRun) {
    this.run = run;
  }

  static async begin(reference: Target, given: Given): Promise<ReferenceRun> {
    reference.scratch.recorder.next("reference");
    await reference.beginCase();
    const run = new CaseRun(reference, given);
    for (const area of areas) await area.arrange?.(run);
    return new ReferenceRun(run);
  }

  async step(step: Step): Promise<void> {
    this.when.push(step);
    await performStep(this.run, step);
  }

  /** What must hold after the latest step. */
  expect(then: Expectation): void {
    this.when.push({ ...this.when.pop(), then });
  }

  end(then: Expectation): Scenario {
    return { given: this.run.given, when: this.when, then };
  }
}
