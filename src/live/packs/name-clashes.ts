import { ownerOf, type PiPackage } from "../../base/installed/pi-package.ts";
import type { PiSession } from "../../rig/pi-session.ts";

export interface NameClash {
  kind: "command" | "skill" | "prompt";
  name: string;
  /** In load order, with the name under which each is reachable, if any. */
  takers: { owner: PiPackage; reachableAs?: string }[];
}

/** The slash names that several of these packages want in a running Pi. Pi itself reports none of them. */
export async function nameClashes(session: PiSession, packages: PiPackage[]): Promise<NameClash[]> {
  const { commands } = await session.probe("names", {});
  const clashes = new Map<string, NameClash>();
  function take(
    kind: NameClash["kind"],
    name: string,
    owner: PiPackage | undefined,
    reachableAs?: string,
  ): void {
    const clash = clashes.get(`${kind} ${name}`) ?? { kind, name, takers: [] };
    clashes.set(`${kind} ${name}`, clash);
    if (owner && !clash.takers.some((each) => each.owner === owner))
      clash.takers.push({ owner, reachableAs });
  }

  for (const { kind, name, path } of commands) {
    const wanted = kind === "extension" ? name.replace(/:\d+$/, "") : name.replace(/^skill:/, "");
    take(kind === "extension" ? "command" : kind, wanted, ownerOf(packages, path), name);
  }
  // A skill or prompt that lost is not among the commands, so each package is asked what it ships.
  for (const owner of packages) {
    const { skills, prompts } = await session.probe("resolve", { source: owner.entry ?? owner.source });
    for (const { name } of skills) take("skill", name, owner);
    for (const name of prompts) take("prompt", name, owner);
  }
  // A command also hides a prompt template of its name.
  for (const { kind, name, takers } of clashes.values()) {
    const command = kind === "prompt" ? clashes.get(`command ${name}`)?.takers : undefined;
    const [winner] = command?.length === 1 ? command : [];
    if (winner && !takers.some(({ owner }) => owner === winner.owner)) takers.unshift(winner);
  }
  return [...clashes.values()].filter(({ takers }) => takers.length > 1);
}

export function describeClash({ kind, name, takers }: NameClash): string {
  const owners = takers.map(({ owner }) => owner.name);
  if (kind === "command") {
    const renamed = takers.map(({ owner, reachableAs }) => `/${reachableAs} (${owner.name})`).join(" and ");
    return `${owners.join(" and ")} each register /${name}, so Pi renames them ${renamed}, by load order.`;
  }
  const what = kind === "skill" ? `a skill "${name}"` : `a command or prompt template /${name}`;
  return `${owners.join(" and ")} each ship ${what}. Pi uses one, here that of ${owners[0]}, and hides the rest.`;
}
