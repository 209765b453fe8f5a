import type { DeliveryProblem } from "../../../../spec/generated/operations.ts";
import type { CaseRun, Steps } from "../case-run.ts";
import { plant } from "./files.ts";
import { appendRows, changeFile } from "./plant-artifact.ts";
import { replantState } from "./plant-state.ts";
import { newSubagent, Subagents } from "./subagents.ts";

const castOf = (run: CaseRun): Promise<Subagents> => run.state(Subagents).open();

/** Performs an action on an open session, and keeps what the host complained of. */
async function noting<Output extends { problems: DeliveryProblem[] }>(
  run: CaseRun,
  act: (subagents: Subagents) => Promise<Output>,
): Promise<Output> {
  const subagents = await castOf(run);
  const output = await act(subagents);
  subagents.problems.push(...output.problems);
  return output;
}

export const artifactSteps = {
  appendRows: async (run, { child, rows = [] }) => appendRows(run, (await castOf(run)).get(child), rows),
  changeFile: async (run, { child, file }) => changeFile(run, (await castOf(run)).get(child), file),
  rewindState: (run) => plant(run, run.state(Subagents).places.stateFile, run.state(Subagents).plantedState),
  editState: replantState,
  readArtifact: (run, { child, ...query }) =>
    noting(run, (subagents) =>
      run.perform("readArtifact", { query: { id: subagents.get(child).id, ...subagents.expand(query) } }),
    ),
  readEvents: async (run, { cursor = run.observed.readEvents?.cursor ?? 0 }) =>
    run.perform("readEvents", { folder: (await castOf(run)).get().folder, cursor }),
  async writeArtifact(run, calls) {
    for (const call of calls)
      await noting(run, (subagents) =>
        run.perform("writeArtifact", { folder: subagents.get().folder, ...subagents.expand(call) }),
      );
  },
  loadState: (run) => castOf(run).then(() => run.perform("loadState", {})),
  deliver: (run) => noting(run, () => run.perform("deliver", {})),
  parent: (run, action) => castOf(run).then(() => run.perform("driveParent", { action })),
  breakSession: (run, fault) => castOf(run).then(() => run.perform("breakSession", { fault })),
  async addSessionRecords(run, records) {
    for (const record of (await castOf(run)).expand(records)) await run.perform("addSessionRecord", record);
  },
  async spawnSubagent(run, { times = 1, ...step }) {
    const subagents = await castOf(run);
    for (let n = 1; n <= times; n++) {
      const { child = "a", ...request } = subagents.expand(step, n);
      const { id, folder = "" } = await noting(run, () => run.perform("spawnSubagent", request));
      if (id) subagents.subagents.set(child, newSubagent(child, id, folder));
    }
  },
  async endSubagentTurn(run, { times = 1, ...step }) {
    const subagents = await castOf(run);
    for (let n = 1; n <= times; n++) {
      const { child, ...ending } = subagents.expand(step, n);
      const { id, name } = subagents.started(child);
      const { text = `answer of ${name}` } = ending;
      subagents.outputs.add(text);
      await run.perform("endSubagentTurn", { id, ...ending, text });
    }
  },
  messageSubagent: (run, { child }) =>
    noting(run, (subagents) => run.perform("messageSubagent", { id: subagents.started(child).id })),
  cancelSubagent: (run, { child }) =>
    noting(run, (subagents) => run.perform("cancelSubagent", { id: subagents.started(child).id })),
  collectResult: (run, { child }) =>
    noting(run, (subagents) => run.perform("collectResult", { id: subagents.started(child).id })),
} satisfies Partial<Steps>;
