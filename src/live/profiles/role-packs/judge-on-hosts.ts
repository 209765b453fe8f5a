import type { LaunchPart } from "../../../../spec/generated/test-report.ts";
import { NotApplicable, NotObservable } from "../../../rig/target.ts";
import { failsWith, type Judgement, toolFaults, unknown } from "../judgement.ts";
import type { Launched } from "./launch-role.ts";
import type { PackOnHost, Problem } from "./pack-on-host.ts";
import type { PackTarget } from "./pack-target.ts";

export type HostPart = LaunchPart | "listing";

/** A fault on any host fails, and otherwise a host that showed too little leaves the case open. */
export async function judgeOnHosts({ hosts, under }: PackTarget, part: HostPart): Promise<Judgement> {
  const { ways, shipped } = under.delivery;
  if (ways.size + shipped.length === 0) throw new NotApplicable("The package brings no roles.");
  if (hosts.length === 0 && ways.size === 0)
    return unknown(
      "The pack names no host, and offers its roles to none. Give the host that it is for with --with.",
    );
  if (hosts.length === 0)
    return unknown("No host that the pack is for is installed. Install one, or give it with --with.");
  const messages: string[] = [];
  const faults: string[] = [];
  const gaps = new Set<string>();
  let isJudged = false;
  for (const onHost of hosts) {
    try {
      const found = part === "listing" ? await onHost.unlisted() : await launchProblems(onHost, part, gaps);
      const beside = await onHost.beside();
      isJudged ||= found !== undefined;
      for (const problem of found ?? []) {
        messages.push(beside.inOwnTerms(problem.message));
        faults.push(...problem.faults.map((fault) => `${onHost.found.hostPackage.name} ${fault}`));
      }
    } catch (error) {
      if (!(error instanceof NotObservable)) throw error;
      gaps.add(error.message);
    }
  }
  if (messages.length === 0 && gaps.size > 0) return unknown([...gaps].join("\n"));
  if (isJudged) return failsWith(messages, faults);
  throw new NotApplicable(part === "listing" ? "No host here has a listing." : "No host started a role.");
}

/** Undefined where no role got that far. */
async function launchProblems(
  onHost: PackOnHost,
  part: LaunchPart,
  gaps: Set<string>,
): Promise<Problem[] | undefined> {
  const all = await onHost.launchAll();
  const beside = await onHost.beside();
  const onIt = (text: string): string => `On ${onHost.found.hostPackage.name}: ${text}`;
  for (const gap of all.flatMap((each) => each.gaps[part] ?? [])) gaps.add(beside.inOwnTerms(onIt(gap)));
  const judged = all.filter(({ child }) => child || part === "launch");
  if (judged.length === 0) return undefined;
  return judged.flatMap((each) => {
    const message = each.faults[part];
    return message ? [{ message: onIt(message), faults: namedFaults(each, part) }] : [];
  });
}

function namedFaults({ role, child }: Launched, part: LaunchPart): string[] {
  if (part !== "tools" || !child) return [role.name];
  const wanted = role.limits.flatMap(({ kind, names }) => (kind === "allow" ? names : []));
  return [role.name, ...toolFaults(role.name, child.tools, wanted)];
}
