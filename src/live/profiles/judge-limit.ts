import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import { withheldBy } from "../host/role-text.ts";
import { allOf, type Fault, fails, holds, type Judgement, toolFaults, unknown } from "./judgement.ts";
import type { Seen } from "./seen.ts";

interface Limit {
  offered: string[];
  allowed: string[];
  /** A tool that the child lacks is a fault too. */
  isExact?: boolean;
  /** Whose faults they are, in a baseline. */
  who: string;
  says(extra: string[]): string;
}

/** Holds a child's tools to its limit, by the means that the host has. */
export function judgeLimit({ setting }: Seen, { offered, allowed, isExact, who, says }: Limit): Judgement {
  const { otherLimit, unprovedTools = [] } = setting;
  const governed = otherLimit ? withheldBy(otherLimit, allowed) : offered;
  const beyond = offered.filter((tool) => governed.includes(tool) && !allowed.includes(tool));
  const unproved = beyond.filter((tool) => unprovedTools.includes(tool) && !piTools.includes(tool));
  const extra = beyond.filter((tool) => !unproved.includes(tool));
  const lacking = isExact && !otherLimit ? allowed.filter((tool) => !offered.includes(tool)) : [];
  const faults: Fault[] = toolFaults(who, extra, lacking);
  return allOf([
    faults.length > 0 ? fails(says(extra), faults) : holds,
    unproved.length > 0
      ? unknown(
          `Every child is offered ${unproved.join(", ")}, and no trial showed what that can do. If it gives a child no other power, name it under launch.controlTools in the host's description.`,
        )
      : holds,
  ]);
}
