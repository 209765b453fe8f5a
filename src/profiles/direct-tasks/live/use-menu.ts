import type { LiveHost } from "../../../host/live-host.ts";
import type { Input, Output } from "../../../pi/target.ts";
import { recipeOf, taskCaseOf } from "./task-case.ts";

/** Opens the host's menu and answers its dialogs as the description says. */
export async function useMenu(
  live: LiveHost,
  { action, reference = "" }: Input<"useMenu">,
): Promise<Output<"useMenu">> {
  const recipe = recipeOf(live, "menu");
  const taskCase = await taskCaseOf(live);
  const { session } = taskCase;
  const patterns = recipe[action].map(
    (pattern) => new RegExp(pattern.replace("{reference}", reference.replace(".", "\\."))),
  );
  const time = Date.now();
  session.choose = (options) => {
    const choice = options.find((option) => patterns[0]?.test(option));
    if (choice === undefined) return undefined;
    patterns.shift();
    if (patterns.length === 0) taskCase.noteAction(action, time);
    return choice;
  };
  try {
    await session.prompt(recipe.command, `running ${recipe.command}`);
  } finally {
    session.choose = undefined;
  }
  return { offered: patterns.length === 0 };
}
