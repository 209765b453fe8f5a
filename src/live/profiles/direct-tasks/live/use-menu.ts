import { setTimeout as delay } from "node:timers/promises";
import { type Input, NotObservable, type Output } from "../../../../rig/target.ts";
import type { Driver } from "../../../host/driver.ts";
import { recipeOf, taskCaseOf } from "./task-case.ts";

/** Opens the host's menu and answers its dialogs as the description says. */
export async function useMenu(driver: Driver, input: Input<"useMenu">): Promise<Output<"useMenu">> {
  if (await chooseInMenu(driver, input)) return { offered: true };
  if (!driver.host.launch?.standIn) return { offered: false };
  // A worker in a pane can reach its model before its host hears that it has started. No user is that quick.
  await delay(1000);
  return { offered: await chooseInMenu(driver, input) };
}

async function chooseInMenu(driver: Driver, { action, reference = "" }: Input<"useMenu">): Promise<boolean> {
  const recipe = recipeOf(driver, "menu");
  const choices = recipe[action];
  if (!choices)
    throw new NotObservable(`The description of ${driver.host.name} has no "tasks.menu.${action}".`);
  const taskCase = await taskCaseOf(driver);
  const { session } = taskCase;
  const patterns = choices.map(
    (pattern) =>
      new RegExp(
        pattern
          .replace("{reference}", reference.replace(".", "\\."))
          .replace("{workflow}", reference.replace(/\..*/, "")),
      ),
  );
  const time = Date.now();
  driver.choose = (options) => {
    const choice = options.find((option) => patterns[0]?.test(option));
    if (choice === undefined) return undefined;
    patterns.shift();
    if (patterns.length === 0) taskCase.noteAction(action, time);
    return choice;
  };
  try {
    await session.prompt(recipe.command, `running ${recipe.command}`);
  } finally {
    driver.choose = undefined;
  }
  return patterns.length === 0;
}
