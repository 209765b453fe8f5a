import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { StrictRoleFacts, TaskActivity } from "../../spec/generated/operations.ts";
import { messageOf } from "../catalog/role.ts";
import { Delegator, startedText } from "../direct-tasks/delegator.ts";
import { resultMessage } from "../direct-tasks/report.ts";
import { loadSettings, routeFor, settingsPath } from "../direct-tasks/routes.ts";
import { directHostSettingsTables } from "../generated/direct-host-settings.ts";
import type { DirectWorkerRecord } from "../generated/direct-worker-record.ts";
import { findRole, loadRoleCatalog, type RoleCatalog } from "../strict-roles/catalog.ts";
import type { Role } from "../strict-roles/role.ts";
import type { AdapterPart, Folders, Handlers } from "./operations.ts";
import { SimulatedWorkers } from "./simulated-workers.ts";

export const directPart: AdapterPart = {
  profiles: ["strict-roles", "direct-tasks"],
  begin: (folders, ended) => ({ ...catalogHandlers(folders), ...taskHandlers(folders, ended) }),
};

function catalogHandlers({ agentDir }: Folders): Handlers {
  const facts = ({ sources }: RoleCatalog, role: Role): StrictRoleFacts => ({
    ...role,
    modelClass: role.modelClass ?? null,
    source: sources.get(role.name),
    model: routeFor(loadSettings(agentDir), role).model,
  });
  return {
    loadRoleCatalog() {
      try {
        const catalog = loadRoleCatalog(agentDir);
        const errors = catalog.errors.map(({ message }) => message);
        return { roles: catalog.roles.map((role) => facts(catalog, role)), errors };
      } catch (error) {
        return { roles: [], errors: [], unavailable: messageOf(error) };
      }
    },
    findRole({ name }) {
      try {
        const catalog = loadRoleCatalog(agentDir);
        return { role: facts(catalog, findRole(catalog, name)) };
      } catch (error) {
        return { error: messageOf(error) };
      }
    },
    setRoutes({ routes }) {
      const entries = Object.entries(routes).map(([modelClass, model]) => [modelClass, { model }]);
      const settings = { ...directHostSettingsTables.constants, routes: Object.fromEntries(entries) };
      mkdirSync(dirname(settingsPath(agentDir)), { recursive: true });
      writeFileSync(settingsPath(agentDir), JSON.stringify(settings));
      return {};
    },
  };
}

function taskHandlers({ agentDir, cwd }: Folders, ended: AbortSignal): Handlers {
  const workers = new SimulatedWorkers();
  const records: DirectWorkerRecord[] = [];
  const results: TaskActivity["results"] = [];
  const delegator = new Delegator({
    agentDir,
    cwd,
    journal: { add: (record) => records.push(record), all: () => records, onBranch: () => records },
    prepare: async (role, route) => (assignment) => workers.start(role, route, assignment),
    deliver: (result) =>
      results.push({
        text: resultMessage(result),
        outcome: result.outcome,
        statuses: result.entries.map(({ status }) => status),
      }),
  });
  ended.addEventListener("abort", () => delegator.close("The case ended."));
  let calls = 0;

  // Nothing here waits on input or output, so one turn of the event loop lets every consequence happen.
  async function settled<Output>(output: Output): Promise<Output> {
    await setImmediate();
    return output;
  }

  return {
    async delegateTask({ request }) {
      const callId = `call_${++calls}`;
      try {
        return await settled({
          accepted: true,
          said: startedText(await delegator.delegate(request, callId), callId),
        });
      } catch (error) {
        return settled({ accepted: false, said: messageOf(error) });
      }
    },
    watchTasks: () => ({ workers: workers.seen, peak: workers.peak, results }),
    workerReplies: ({ worker, ...reply }) => settled(workers.reply(worker, reply)),
    holdExits: () => workers.holdExits(),
    workerExits: ({ worker }) => settled(workers.exit(worker)),
    useMenu({ action, reference = "" }) {
      if (action === "inspect") throw new Error("Inspecting needs a live target.");
      const offered =
        action === "stop" ? delegator.stop(reference) : delegator.cancel(reference) !== undefined;
      return settled({ offered });
    },
    mainCalls({ tool, unfinished }) {
      const callId = `call_${++calls}`;
      const conflict = delegator.beginMainCall(callId, tool);
      if (!unfinished) delegator.endMainCall(callId);
      return { blocked: conflict !== undefined, said: conflict ?? "" };
    },
  };
}
