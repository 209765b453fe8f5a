import type { Arbitrary } from "fast-check";
import type { Given } from "../../../spec/generated/case-file.ts";
import type { Scenario } from "../../profiles/case-run.ts";
import type { ReferenceRun } from "./reference-run.ts";

/** One random input. It plays itself on the reference, and expects only what the contract fixes of the answer. */
export type Script = (begin: (given: Given) => Promise<ReferenceRun>) => Promise<Scenario>;

/** A family of random inputs. */
export interface Topic {
  /** The requirement's id, `/random-` and a name. */
  id: string;
  /** The case that must pass first. */
  needs: string;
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
