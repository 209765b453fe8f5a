import { noToolWords, piTools } from "../../../../spec/profiles/catalog/vocabulary.ts";
import { listed } from "../../../base/phrases.ts";
import { knownTools } from "../../roles/dialects/lists.ts";
import { type Conversion, Refused } from "./conversion.ts";
import { ordinaryTools, type ToolLimit } from "./tool-limit.ts";

/** Adds the keys that give the target this limit, and returns the limit that they state. */
export function writeLimit(meant: ToolLimit, conversion: Conversion): ToolLimit {
  const { target, targetHabits, isSameHost, fields, lost } = conversion;
  const { denied } = meant;
  let { allowed } = meant;
  if (allowed === null && target.required.includes("tools")) {
    allowed = ordinaryTools;
    lost.push(`${target.id} needs a tool list, so it gets Pi's own tools only.`);
  }
  const { denyKey, deniesHostToolsOnly, understandsNone } = target.tools;
  const canDeny = (name: string): boolean =>
    denyKey !== undefined &&
    (!deniesHostToolsOnly || (!piTools.includes(name) && (isSameHost || knownTools(target).includes(name))));
  const stuck = denied.filter((name) => !canDeny(name));
  if (allowed === null && stuck.length > 0)
    throw new Refused(`${target.id} cannot take ${listed(stuck)} away from a role that lists no tools.`);

  allowed = allowed?.filter((tool) => !denied.includes(tool)) ?? null;
  if (allowed?.length === 0 && target.parser.emptyTools === "unlimited")
    throw new Refused(`It is left with no tools, and ${target.id} gives every tool to a role without any.`);
  if (allowed) {
    fields.set("tools", allowed.length === 0 && understandsNone ? noToolWords.join() : allowed);
    if (!isSameHost)
      for (const [key, value] of Object.entries(targetHabits.extensionToolsOffBy ?? {}))
        fields.set(key, value);
  }
  // Hosts add tools of their own to a list, so a denial is kept even beside one.
  const kept = denied.filter((name) => canDeny(name) && /^[\w-]+$/.test(name));
  if (denyKey && kept.length > 0) fields.set(denyKey, kept);
  if (allowed === null && kept.length < denied.length)
    throw new Refused(`${target.id} cannot express the denial of ${listed(denied)}.`);
  return { allowed, denied: kept };
}
