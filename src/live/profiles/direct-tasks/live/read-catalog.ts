import type { CatalogRecipe } from "../../../../../spec/generated/host-description.ts";
import type { StrictCatalog, StrictRoleFacts } from "../../../../../spec/generated/operations.ts";
import { TargetFailure } from "../../../../rig/target.ts";
import type { Driver } from "../../../host/driver.ts";
import { recipeOf } from "./task-case.ts";

const listFields = ["tools", "extensions", "skills", "mcps"];

export async function loadCatalog(driver: Driver): Promise<StrictCatalog> {
  const recipe = recipeOf(driver, "catalog");
  const session = await driver.session();
  session.takeNotices();
  const { handled } = await session.prompt(recipe.command, `running ${recipe.command}`);
  if (!handled) throw new TargetFailure("reported-error", `No extension handles ${recipe.command}.`);
  // Its reply follows whatever the command showed.
  await session.probe("hello", {});
  return readCatalog(session.takeNotices().join("\n"), recipe);
}

function readCatalog(shown: string, recipe: CatalogRecipe): StrictCatalog {
  const after = (mark: string): string | undefined =>
    shown.includes(mark) ? shown.slice(shown.indexOf(mark) + mark.length) : undefined;
  const matches = (text: string, pattern: string): RegExpExecArray[] => [
    ...text.matchAll(new RegExp(pattern, "gm")),
  ];
  const toValue = (field: string, text: string | undefined): unknown => {
    if (text === undefined) return field === "modelClass" ? null : undefined;
    if (!listFields.includes(field)) return text;
    return text === recipe.emptyList ? [] : text.split(",").map((item) => item.trim());
  };
  return {
    roles: matches(shown, recipe.role).map(({ groups = {} }) => {
      const fields = Object.entries(groups).map(([field, text]) => [field, toValue(field, text)]);
      return Object.fromEntries(fields) as StrictRoleFacts;
    }),
    errors: matches(after(recipe.errorsAfter) ?? "", recipe.error).map(([whole, message = whole]) => message),
    unavailable: after(recipe.unavailable),
  };
}
