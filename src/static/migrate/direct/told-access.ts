import { directRequestTables } from "../../../../reference/direct-tasks/index.ts";
import { UsageError } from "../../../base/errors.ts";
import type { Access, OpenTask } from "./requests.ts";

/** By the name of a role or a task; under `undefined`, for every other task. */
export type ToldAccess = Map<string | undefined, Access>;

const accessValues = directRequestTables.enums.access;

/** Each choice is `read` or `write`, alone or after `NAME=`. */
export function toldAccess(choices: string[] = []): ToldAccess {
  const told: ToldAccess = new Map();
  for (const choice of choices) {
    const [, name, word] = /^(?:(.+)=)?(.*)$/s.exec(choice.normalize()) ?? [];
    const access = accessValues.find((value) => value === word);
    if (!access)
      throw new UsageError(
        `--access takes ${accessValues.join(" or ")}, alone or after NAME=, not "${choice}".`,
      );
    if ((told.get(name) ?? access) !== access)
      throw new UsageError(`--access ${choice} contradicts an earlier --access.`);
    told.set(name, access);
  }
  return told;
}

/** A role's name means the role: `scout=read` must not reach an implementer's task that is called "scout". */
export function accessOf(task: OpenTask, told: ToldAccess, roles: Set<string>): Access | undefined {
  const name = task.name.normalize();
  return (
    (roles.has(name) ? undefined : told.get(name)) ?? told.get(task.role.normalize()) ?? told.get(undefined)
  );
}
