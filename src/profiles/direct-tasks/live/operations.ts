import jsonpointer from "jsonpointer";
import type { LiveHost } from "../../../host/live-host.ts";
import { callTool } from "../../../pi/calls/call-tool.ts";
import { NotObservable, type OperationHandlers } from "../../../pi/target.ts";
import { loadCatalog } from "./read-catalog.ts";
import { recipeOf, taskCaseOf } from "./task-case.ts";
import { useMenu } from "./use-menu.ts";

const mainFile = "main-agent.txt";

export const taskOperations: OperationHandlers<LiveHost> = {
  loadRoleCatalog: loadCatalog,
  async setRoutes(live, { routes }) {
    const recipe = recipeOf(live, "routes");
    const content = structuredClone(recipe.content);
    for (const [modelClass, model] of Object.entries(routes))
      jsonpointer.set(content, recipe.modelAt.replace("{class}", modelClass), model);
    const { scratch } = live.setup;
    scratch.write(scratch.expand(recipe.file), JSON.stringify(content));
    return {};
  },
  delegateTask: async (live, { request }) => (await taskCaseOf(live)).delegate(request as object),
  watchTasks: async (live, until) => (await taskCaseOf(live)).watch(until),
  async workerReplies(live, { worker, ...reply }) {
    const { session, workers } = await taskCaseOf(live);
    await session.process.within("waiting for a worker to act", workers.reply(worker, reply));
    return {};
  },
  useMenu,
  async mainCalls(live, { tool, unfinished }) {
    if (unfinished) throw new NotObservable("A live target cannot keep a call in progress.");
    const { scratch, model } = live.setup;
    const { session } = await taskCaseOf(live);
    scratch.write(scratch.expand(`{cwd}/${mainFile}`), "old");
    const input = { path: mainFile, ...(tool === "write" && { content: "new" }) };
    const { isError, text } = await callTool(session, model, tool, input);
    return { blocked: isError, said: text };
  },
  async reloadParent(live) {
    const { session } = await taskCaseOf(live);
    await session.probe("reload", {}, "reloading its packages");
    return {};
  },
};
