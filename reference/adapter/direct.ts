import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { StrictRoleFacts, TaskActivity } from "../../spec/generated/operations.ts";
import { messageOf } from "../catalog/role.ts";
import { startedText } from "../direct-tasks/delegator.ts";
import { loadSettings, routeFor, settingsPath } from "../direct-tasks/routes.ts";
import { directHostSettingsTables } from "../generated/direct-host-settings.ts";
import { findRole, loadRoleCatalog, type RoleCatalog } from "../strict-roles/catalog.ts";
import type { Role } from "../strict-roles/role.ts";
import type { AdapterPart, Folders, Handlers } from "./operations.ts";
import { type ParentSession, SimulatedParent } from "./simulated-parent.ts";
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
  const results: TaskActivity["results"] = [];
  const open = (session: ParentSession): SimulatedParent => {
    const opened = new SimulatedParent({ agentDir, workers, results }, session);
    ended.addEventListener("abort", () => opened.end("quit"));
    return opened;
  };
  // The first parent has the real id, so that a restart of the adapter is its death.
  let parent = open({ pid: process.pid, cwd, records: [] });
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
          said: startedText(await parent.delegator.delegate(request, callId), callId),
        });
      } catch (error) {
        return settled({ accepted: false, said: messageOf(error) });
      }
    },
    watchTasks: () => ({ workers: workers.seen, peak: workers.peak, results }),
    workerReplies: ({ worker, ...reply }) => settled(workers.reply(worker, reply)),
    holdExits: () => workers.holdExits(),
    workerExits: ({ worker }) => settled(workers.exit(worker)),
    workerStirs: ({ worker, text }) => workers.stir(worker, text),
    idleWorkers({ minutes }) {
      workers.machine.passTime(minutes * 60_000);
      return settled({});
    },
    failWorkerStarts({ error }) {
      workers.startError = error;
      return {};
    },
    changeWorkerSession: ({ worker, bytes }) => workers.resizeSession(worker, bytes),
    openTaskParent({ folder = cwd, resumes }) {
      const records = resumes ? parent.session.records : [];
      parent = open({ pid: workers.machine.startProcess(), cwd: folder, records });
      return {};
    },
    endTaskParent({ how }) {
      parent.end(how);
      return settled({});
    },
    reloadParent() {
      parent.end("quit");
      parent = open(parent.session);
      return settled({});
    },
    useMenu({ action, reference = "" }) {
      const { delegator } = parent;
      if (action === "inspect") throw new Error("Inspecting needs a live target.");
      const offered =
        action === "stop" ? delegator.stop(reference) : delegator.cancel(reference) !== undefined;
      return settled({ offered });
    },
    mainCalls({ tool, unfinished }) {
      const { delegator } = parent;
      const callId = `call_${++calls}`;
      const conflict = delegator.beginMainCall(callId, tool);
      if (!unfinished) delegator.endMainCall(callId);
      return { blocked: conflict !== undefined, said: conflict ?? "" };
    },
  };
}
