import type { CaseResult, Profile } from "../../../spec/generated/test-report.ts";
import { CannotRunError, UsageError } from "../../base/errors.ts";
import { defaultTargetOptions } from "../../rig/target.ts";
import type { Stream } from "./adapter/adapter-process.ts";
import { type AdapterTarget, openAdapterTarget } from "./adapter/adapter-target.ts";
import { loadBoundaryCases, loadSuite, type SuiteCase } from "./cases/suite.ts";
import { runScenario } from "./run-scenario.ts";

const maxKeptLines = 200;

/** The greeting or one case, with the lines that passed. */
export interface SmokeStage extends Pick<CaseResult, "status" | "message"> {
  name: string;
  lines: { stream: Stream; text: string }[];
  /** How many earlier lines were not kept. */
  dropped: number;
}

/** Greets an adapter and runs these cases, or else the most basic of each profile that it claims. */
export async function smokeCheck(
  command: string[],
  { cases = [], timeoutMs = defaultTargetOptions.timeoutMs }: { cases?: string[]; timeoutMs?: number },
): Promise<SmokeStage[]> {
  const suite = [...loadSuite("host"), ...loadBoundaryCases()].filter(({ only }) => only !== "live");
  const asked = cases.map((id) => {
    const found = suite.find((each) => each.id === id);
    if (!found)
      throw new UsageError(`${JSON.stringify(id)} is not the id of a case that an adapter can run.`);
    return found;
  });

  const stageNamed = (name: string): SmokeStage => ({
    name,
    status: "pass",
    message: "",
    lines: [],
    dropped: 0,
  });
  let stage = stageNamed("the greeting");
  const stages = [stage];
  function onLine(stream: Stream, text: string): void {
    if (stage.lines.push({ stream, text }) <= maxKeptLines) return;
    stage.lines.shift();
    stage.dropped++;
  }

  let target: AdapterTarget;
  try {
    target = await openAdapterTarget(command, { timeoutMs, keepScratch: false, onLine });
  } catch (error) {
    if (!(error instanceof CannotRunError)) throw error;
    return [{ ...stage, status: "fail", message: error.message }];
  }
  try {
    for (const each of asked.length > 0
      ? asked
      : target.profiles.flatMap((name) => mostNeeded(suite, name))) {
      stage = stageNamed(each.id);
      stages.push(stage);
      const { status, message } = (await runScenario(target, each)).outcome;
      Object.assign(stage, { status, message });
    }
    return stages;
  } finally {
    await target.close();
  }
}

function mostNeeded(suite: SuiteCase[], profile: Profile): SuiteCase[] {
  const dependents = ({ id }: SuiteCase): number => suite.filter(({ needs }) => needs.includes(id)).length;
  return suite
    .filter(({ requirement }) => requirement.profile === profile)
    .sort((left, right) => dependents(right) - dependents(left))
    .slice(0, 1);
}
