import type { DelegateStep } from "../../../../spec/generated/case-file.ts";
import { mapStrings } from "../../../base/json.ts";
import { NotApplicable } from "../../../rig/target.ts";
import { skillFile } from "../../discovery/keys.ts";
import type { Area, CaseRun } from "../case-run.ts";
import { RoleFiles } from "../catalog/role-files.ts";
import { shortened } from "../wording.ts";
import { inputJudges } from "./input-judges.ts";
import { invariants } from "./invariants.ts";
import { resultJudges } from "./result-judges.ts";
import { scheduleJudges } from "./schedule-judges.ts";
import { schemaJudges } from "./schema-judges.ts";

function delegate(run: CaseRun, asked: object): Promise<unknown> {
  const step = asked as DelegateStep;
  const context = run.state(RoleFiles).contextOfLaunch();
  return run.perform("delegate", { ...context, ...step, project: step.project ?? context.project });
}

export const delegationArea = {
  async arrange(run) {
    const { parent, skills = [] } = run.given;
    for (const name of skills) run.write(...skillFile(run.target.scratch.agentDir, name));
    if (!parent) return;
    const isBelowHome = run
      .state(RoleFiles)
      .all.some(({ path }) => !path.startsWith(run.target.scratch.agentDir));
    if (parent.hasMovedAgentDir && (isBelowHome || run.target.live?.needsHome))
      throw new NotApplicable("The host keeps its roles or its settings outside the agent folder.");
    await run.target.live?.actAs(parent);
    run.show("the parent", JSON.stringify(parent));
  },
  steps: { delegate, offer: (run) => run.perform("offer", {}) },
  observers: { delegate },
  judges: {
    ...inputJudges,
    ...resultJudges,
    ...scheduleJudges,
    ...schemaJudges,
    always: (seen, name) => invariants[name](seen),
  },
  trim({ offer: _offer, delegate: made, ...others }, _input, expected) {
    if (!made) return others;
    // What the parent was told comes first, since a report shows only the start.
    const { calls, told, jobs, ...rest } = made;
    const isAboutResults = Object.keys(expected).every(
      (name) => name in resultJudges || name in scheduleJudges,
    );
    const shown = isAboutResults ? jobs.map(({ child: _child, ...job }) => job) : jobs;
    return { ...others, delegate: mapStrings({ calls, told, jobs: shown, ...rest }, shortened) };
  },
} satisfies Area;
