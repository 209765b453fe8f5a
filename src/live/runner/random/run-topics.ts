import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import type { Case, CaseFile } from "../../../../spec/generated/case-file.ts";
import { requirements } from "../../../../spec/generated/requirements.ts";
import type { CaseResult, Profile } from "../../../../spec/generated/test-report.ts";
import { messageOf } from "../../../base/errors.ts";
import { defaultTargetOptions, type Target } from "../../../rig/target.ts";
import type { Outcome } from "../../profiles/judge-trace.ts";
import { openAdapterTarget } from "../adapter/adapter-target.ts";
import { mostTelling, resultOf, runSuite, type SuiteRun } from "../run-suite.ts";
import { artifactTopics } from "./artifact-topics.ts";
import { compare } from "./compare.ts";
import { roleTopics } from "./role-topics.ts";
import { scheduleTopic } from "./schedule-topic.ts";
import { taskTopics } from "./task-topics.ts";
import type { Topic } from "./topic.ts";

export const topics: Topic[] = [...roleTopics, scheduleTopic, ...taskTopics, ...artifactTopics];

export interface TopicRun extends Pick<SuiteRun, "suite" | "onCase" | "recorded"> {
  topics: Topic[];
  profiles: Profile[];
  count: number;
  seed: number;
  saveTo: string;
}

/** One result for each topic of the judged profiles. */
export async function runTopics(targets: Target[], run: TopicRun): Promise<CaseResult[]> {
  const reference = await openAdapterTarget(["reference"], defaultTargetOptions);
  const results: CaseResult[] = [];
  try {
    for (const [done, topic] of run.topics.entries()) {
      const requirement = requirements.find(({ id }) => topic.id.startsWith(`${id}/`));
      if (!requirement) throw new Error(`The topic ${topic.id} belongs to no requirement.`);
      if (!run.profiles.includes(requirement.profile)) continue;
      run.onCase?.(topic.id, done, run.topics.length);
      const outcomes: Outcome[] = [];
      for (const target of targets.filter(({ live }) => live || !topic.live))
        outcomes.push((await blocked(topic, target, run)) ?? (await compared(topic, requirement.id, target)));
      const outcome = mostTelling(outcomes);
      if (outcome) results.push(resultOf({ id: topic.id, requirement }, outcome, run.recorded));
    }
    return results;
  } finally {
    await reference.close();
  }

  async function compared(topic: Topic, requirement: string, target: Target): Promise<Outcome> {
    const { outcome: found, difference } = await compare(topic, target, reference, run);
    // The faults are those of one input, which another seed would not find.
    const { observed: _observed, ...outcome } = found;
    if (!difference) return outcome;
    const saved = saveCase(
      { id: topic.id, requirement, ...(topic.live && { only: "live" }), ...difference } as Case,
      run.saveTo,
      run.seed,
    );
    return { ...outcome, message: `${outcome.message}\n${saved}` };
  }
}

async function blocked(
  { needs }: Topic,
  target: Target,
  { suite, profiles }: TopicRun,
): Promise<Outcome | undefined> {
  const selected = suite.filter(({ id }) => id === needs);
  const results = await runSuite([target], { suite, selected, profiles });
  const problem = results.find(({ status }) => status !== "pass");
  if (!problem) return undefined;
  const { id, status, because, message } = problem;
  return status === "not-observable" || status === "not-applicable"
    ? { status, because, message }
    : { status: "error", blockedBy: id, message: `It needs ${id} to pass first: ${message}` };
}

/** Saves a difference under a name of its own, and says where. A failure to write must not cost the report. */
function saveCase(found: Case, folder: string, seed: number): string {
  const id = `${found.id}-${createHash("sha256").update(JSON.stringify(found)).digest("hex").slice(0, 8)}`;
  const file = join(folder, `${id.replaceAll("/", "--")}.yaml`);
  const content: CaseFile = { version: found.only ? 3 : 1, cases: [{ ...found, id }] };
  try {
    mkdirSync(folder, { recursive: true });
    const origin = `# Found by --generate with --seed ${seed}.${found.only ? "" : " The expected values are the reference's."}`;
    writeFileSync(file, `${origin}\n${stringify(content, { aliasDuplicateObjects: false })}`);
    return `The smallest input found is saved as ${file}; --cases runs it.`;
  } catch (error) {
    return `The input could not be saved as ${file}: ${messageOf(error)}`;
  }
}
