import type { Driver } from "../../../host/driver.ts";
import type { Input, Output } from "../../../pi/target.ts";
import { recipeOf, taskCaseOf } from "./task-case.ts";

/** Opens the host's menu and answers its dialogs as the description says. */
export async function useMenu(
  driver: Driver,
  { action, reference = "" }: Input<"useMenu">,
): Promise<Output<"useMenu">> {
  const recipe = recipeOf(driver, "menu");
  const taskCase = await taskCaseOf(driver);
  const { session } = taskCase;
  const patterns = recipe[action].map(
    (pattern) => new RegExp(pattern.replace("{reference}", reference.replace(".", "\\."))),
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
  return { offered: patterns.length === 0 };
}
