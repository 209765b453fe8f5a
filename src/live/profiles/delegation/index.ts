import { mkdirSync } from "node:fs";
import { mapStrings } from "../../../base/json.ts";
import { skillFile } from "../../discovery/keys.ts";
import { otherFolder } from "../../host/delegate.ts";
import type { Area } from "../case-run.ts";
import { shortened } from "../wording.ts";
import { inputJudges } from "./input-judges.ts";
import { resultJudges } from "./result-judges.ts";
import { schemaJudges } from "./schema-judges.ts";
import { Delegations } from "./twins.ts";

export const delegationArea = {
  async arrange(run) {
    const { parent, skills = [] } = run.given;
    for (const name of skills) run.write(...skillFile(run.target.scratch.agentDir, name));
    if (!parent) return;
    await run.target.live?.actAs(parent);
    run.input["the parent"] = JSON.stringify(parent);
  },
  steps: {
    delegate(run, step) {
      if (step.mode === "elsewhere") mkdirSync(run.target.scratch.expand(otherFolder), { recursive: true });
      return run.state(Delegations).perform(step);
    },
    offer: (run) => run.perform("offer", {}),
  },
  judges: { ...inputJudges, ...resultJudges, ...schemaJudges },
  trim({ offer: _offer, delegate, ...others }, _run, expected) {
    if (!delegate) return others;
    // What the parent was told comes first, since a report shows only the start.
    const { calls, told, jobs, ...rest } = delegate;
    const isAboutResults = Object.keys(expected).every((name) => name in resultJudges);
    const shown = isAboutResults ? jobs.map(({ child: _child, ...job }) => job) : jobs;
    return { ...others, delegate: mapStrings({ calls, told, jobs: shown, ...rest }, shortened) };
  },
} satisfies Area;
