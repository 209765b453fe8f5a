import { equivalentKeys } from "../../../../spec/dialects/parts/conversion.ts";
import { meantText } from "../../roles/meaning.ts";
import { type Conversion, Refused } from "./conversion.ts";
import type { ToolLimit } from "./tool-limit.ts";

/** On one host the flag for delegating takes tools away, and on another it adds them, so it is part of the limit. */

const flagKeys = Object.keys(equivalentKeys.delegates);

/** No other host can hold a child to the roles that it may launch, so there it may launch none. */
function choosesRoles({ outline, sourceHabits, isSameHost }: Conversion): boolean {
  const entry = outline.entries.find(({ key }) => key === sourceHabits.rolesKey);
  return !isSameHost && entry !== undefined && !/^(true|all|\*)$/i.test(meantText(entry, outline) ?? "");
}

function statedFlag(conversion: Conversion): string | undefined {
  if (choosesRoles(conversion)) return "false";
  const { outline } = conversion;
  const entry = outline.entries.find(({ key }) => flagKeys.includes(key));
  return entry && meantText(entry, outline)?.toLowerCase();
}

export function withoutForbiddenDelegation(limit: ToolLimit, conversion: Conversion): ToolLimit {
  const { target, targetHabits, isSameHost } = conversion;
  const stated = statedFlag(conversion);
  if (isSameHost || stated === undefined || stated === "true") return limit;
  const canForbid =
    targetHabits.implied?.delegates === "false" || flagKeys.some((key) => target.keys.has(key));
  if (limit.allowed === null && !canForbid)
    throw new Refused(`${target.id} cannot keep a role that lists no tools from delegating.`);
  const hostTools = target.host.registers?.tools ?? [];
  if (choosesRoles(conversion))
    conversion.lost.push("The roles that it may launch cannot be carried over, so it may launch none.");
  return { ...limit, allowed: limit.allowed?.filter((tool) => !hostTools.includes(tool)) ?? null };
}

/** Where there is a tool list, the list says whether the role delegates. */
export function settleDelegation({ allowed }: ToolLimit, conversion: Conversion): void {
  const { target, isSameHost, fields } = conversion;
  const key = flagKeys.find((each) => target.keys.has(each));
  if (key === undefined) return;
  // Hosts take any other word for false, such as "no".
  if ((statedFlag(conversion) ?? "true") !== "true") fields.set(key, "false");
  if (isSameHost || allowed === null) return;
  const listsHostTool = allowed.some((tool) => target.host.registers?.tools?.includes(tool));
  if (listsHostTool || fields.get(key) === "true") fields.delete(key);
}
