import type { Given } from "../../../../spec/generated/case-file.ts";
import { mapStrings } from "../../../base/json.ts";
import type { Area, Scenario } from "../case-run.ts";
import { artifactJudges } from "./artifact-judges.ts";
import { deliveryJudges } from "./delivery-judges.ts";
import { shortened } from "./edits.ts";
import { fingerprintOf } from "./files.ts";
import { plantArtifact } from "./plant-artifact.ts";
import { plantState } from "./plant-state.ts";
import { artifactSteps } from "./steps.ts";
import { Subagents } from "./subagents.ts";

function stateControl({ stateFile: { fault, damage, ...valid } = {}, ...rest }: Given): Scenario | undefined {
  if (!fault && !damage) return undefined;
  return {
    given: { ...rest, stateFile: valid },
    when: [{ parent: "reload" }, { deliver: {} }],
    then: { completionEntries: 1, deliveryProblem: "none" },
  };
}

function artifactControl({ artifacts: [first, ...others] = [], ...rest }: Given): Scenario | undefined {
  const { fault, rows = [], ...artifact } = first ?? {};
  if (!fault && !rows.some((row) => row.fault || "stray" in row)) return undefined;
  const validRows = rows.filter((row) => !("stray" in row)).map(({ fault: _fault, ...row }) => row);
  const events = validRows.reduce((sum, { times = 1 }) => sum + times, 0);
  return {
    given: { ...rest, artifacts: [{ ...artifact, rows: validRows }, ...others] },
    when: [{ readArtifact: {} }],
    then: {
      artifact: { isError: false, events, ...(validRows.at(-1)?.completed && { outputState: "available" }) },
    },
  };
}

export const artifactsArea = {
  async arrange(run) {
    const { artifacts = [], stateFile } = run.given;
    if (artifacts.length === 0 && !stateFile) return;
    await run.state(Subagents).open();
    for (const artifact of artifacts) plantArtifact(run, artifact);
    plantState(run, artifacts, stateFile);
  },
  steps: artifactSteps,
  observers: {
    subagents: (run, asked) => run.state(Subagents).record(asked),
    changedFiles(run, asked) {
      const planted =
        run.state(Subagents)[asked.of === "state" ? "stateFingerprints" : "artifactFingerprints"];
      const changed = [...planted.keys()].filter((path) => fingerprintOf(path) !== planted.get(path));
      run.record("changedFiles", asked, changed);
    },
  },
  judges: { ...artifactJudges, ...deliveryJudges },
  control: (given) => stateControl(given) ?? artifactControl(given),
  trim: (observed) => (observed.artifactPlaces ? mapStrings(observed, shortened) : observed),
} satisfies Area;
