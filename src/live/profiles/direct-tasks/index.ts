import { mapStrings } from "../../../base/json.ts";
import type { Area } from "../case-run.ts";
import { catalogJudges } from "./catalog-judges.ts";
import { filledRequest, givenRequest } from "./requests.ts";
import { removeStrictFile, writeStrictFiles } from "./strict-files.ts";
import { indexOfRunning, indexOfStarted, sendRequest } from "./task-watch.ts";
import { expandRepeats, shortened } from "./texts.ts";
import { workflowJudges } from "./workflow-judges.ts";

export const tasksArea = {
  arrange: (run) => writeStrictFiles(run, run.given),
  steps: {
    loadRoleCatalog: (run) => run.perform("loadRoleCatalog", {}),
    findRole: (run, input) => run.perform("findRole", input),
    setRoutes: (run, input) => run.perform("setRoutes", input),
    changeStrict(run, { remove = [], ...added }) {
      for (const file of remove) removeStrictFile(run, file);
      writeStrictFiles(run, added);
    },
    sendRequest: (run) => sendRequest(run, givenRequest(run.given)),
    delegateTask: (run, request) => sendRequest(run, filledRequest(request)),
    async workerReplies(run, { worker, completion, text, ...others }) {
      const said =
        completion === undefined ? text : JSON.stringify({ outcome: "succeeded", answer: completion });
      const index = await indexOfRunning(run, worker);
      await run.perform("workerReplies", mapStrings({ ...others, worker: index, text: said }, expandRepeats));
    },
    holdExits: (run) => run.perform("holdExits", {}),
    workerExits: async (run, { worker }) =>
      run.perform("workerExits", { worker: await indexOfRunning(run, worker) }),
    useMenu: (run, input) => run.perform("useMenu", input),
    mainCalls: (run, input) => run.perform("mainCalls", input),
    reloadParent: (run) => run.perform("reloadParent", {}),
    workerStirs: async (run, { worker, text }) =>
      run.perform("workerStirs", { worker: await indexOfRunning(run, worker), text }),
    idleWorkers: (run, input) => run.perform("idleWorkers", input),
    failWorkerStarts: (run, input) => run.perform("failWorkerStarts", input),
    changeWorkerSession: async (run, { worker, bytes }) =>
      run.perform("changeWorkerSession", { worker: await indexOfStarted(run, worker), bytes }),
    openTaskParent: (run, { folder, resumes }) =>
      run.perform("openTaskParent", { folder: folder && run.target.scratch.expand(folder), resumes }),
    endTaskParent: (run, input) => run.perform("endTaskParent", input),
  },
  observers: {
    watchTasks: (run, { judge, ...until }) => run.perform("watchTasks", until, { ...until, judge }),
    delegateTask: (run, { request }) => sendRequest(run, request),
  },
  judges: { ...catalogJudges, ...workflowJudges },
  control({ strictRoles = [], strictConfig, directRequest, ...rest }) {
    if (![...strictRoles, strictConfig, directRequest].some((each) => each && "fault" in each))
      return undefined;
    const given = {
      ...rest,
      strictRoles: strictRoles.map(({ fault: _fault, ...valid }) => valid),
      strictConfig: strictConfig && { value: strictConfig.value },
      directRequest: directRequest && { value: directRequest.value },
    };
    if (directRequest?.fault) return { given, when: [{ sendRequest: {} }], then: { requestAccepted: true } };
    const catalogHas = strictRoles.map(({ name }) => ({ name }));
    return { given, when: [{ loadRoleCatalog: {} }], then: { catalogHas, fileErrors: [] } };
  },
  trim(observed) {
    const { watchTasks: activity } = observed;
    if (!activity) return observed;
    const workers = activity.workers.map((worker) => ({
      ...worker,
      task: shortened(worker.task),
      prompt: shortened(worker.prompt),
      history: shortened(worker.history),
    }));
    const results = activity.results.map((result) => ({ ...result, text: shortened(result.text) }));
    return { ...observed, watchTasks: { ...activity, workers, results } };
  },
} satisfies Area;
