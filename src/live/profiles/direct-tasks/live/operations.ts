import jsonpointer from "jsonpointer";
import { NotObservable, type OperationHandlers } from "../../../../rig/target.ts";
import type { Driver } from "../../../host/driver.ts";
import { loadCatalog } from "./read-catalog.ts";
import { recipeOf, taskCaseOf } from "./task-case.ts";
import { useMenu } from "./use-menu.ts";

const mainFile = "main-agent.txt";

export const taskOperations: OperationHandlers<Driver> = {
  loadRoleCatalog: loadCatalog,
  async setRoutes(driver, { routes }) {
    const recipe = recipeOf(driver, "routes");
    const content = structuredClone(recipe.content);
    for (const [modelClass, model] of Object.entries(routes))
      jsonpointer.set(content, recipe.modelAt.replace("{class}", modelClass), model);
    const { scratch } = driver.setup;
    scratch.write(scratch.expand(recipe.file), JSON.stringify(content));
    return {};
  },
  delegateTask: async (driver, { request }) => (await taskCaseOf(driver)).delegate(request as object),
  watchTasks: async (driver, until) => (await taskCaseOf(driver)).watch(until),
  async workerReplies(driver, { worker, ...reply }) {
    const { session, workers } = await taskCaseOf(driver);
    const child = workers.reply(worker, reply);
    if (reply.toolCall) await session.until("waiting for a worker to act", () => child.held);
    return {};
  },
  useMenu,
  async mainCalls(driver, { tool, unfinished }) {
    if (unfinished) throw new NotObservable("A live target cannot keep a call in progress.");
    const { scratch } = driver.setup;
    const { session } = await taskCaseOf(driver);
    scratch.write(scratch.expand(`{cwd}/${mainFile}`), "old");
    const input = { path: mainFile, ...(tool === "write" && { content: "new" }) };
    const { isError, text } = await session.parent.call(tool, input);
    return { blocked: isError, said: text };
  },
  async reloadParent(driver) {
    const { session } = await taskCaseOf(driver);
    await session.reload();
    return {};
  },
};
