import type { Requirement } from "../../../spec/generated/requirement.ts";
import type { Profile } from "../../../spec/generated/test-report.ts";
import { UsageError } from "../../base/errors.ts";
import type { TargetOptions } from "../../rig/target.ts";
import type { SuiteOptions } from "./cases/plan-cases.ts";
import type { SuiteRun } from "./run-suite.ts";

export interface TestOptions extends Partial<Omit<TargetOptions, "onTrace">>, SuiteOptions {
  /** Replaces the profiles that the target claims. */
  profiles?: Profile[];
  /** Also compare a host with the reference on this many random inputs of each topic. */
  generate?: number;
  seed?: number;
  /** How many copies of an adapter or of Pi may share the cases. */
  jobs?: number;
  /** The folder in which a difference is saved as a case file. */
  saveTo?: string;
  /** A folder in which the trace of every experiment is saved. */
  trace?: string;
  /** Keeps the failures, their traces and what discovery found in the user's state folder, as the command does. */
  remember?: boolean;
  /** With `remember`: runs only the cases that failed when they last ran. */
  lastFailed?: boolean;
  /** The baseline file. */
  baseline?: string;
  updateBaseline?: boolean;
  strict?: boolean;
  /** Gives each result its `seconds`. Without them, two runs give the same report. */
  timed?: boolean;
  /** A `pi` executable. */
  pi?: string;
  onCase?: SuiteRun["onCase"];
}

export function checkTestOptions(kind: Requirement["subject"], options: TestOptions): void {
  const { generate = 0, seed, saveTo, baseline, updateBaseline } = options;
  if (updateBaseline && !baseline) throw new UsageError("--update-baseline needs --baseline FILE.");
  if (options.withSuite && !options.caseFiles?.length)
    throw new UsageError("--with-suite needs --cases FILE.");
  if (options.lastFailed && !options.remember) throw new UsageError("lastFailed needs remember.");
  if (generate === 0 && (seed !== undefined || saveTo !== undefined))
    throw new UsageError("--seed and --save-to need --generate N.");
  if (generate > 0 && kind !== "host") throw new UsageError("--generate is for hosts and adapters.");
}
