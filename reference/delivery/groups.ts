import { deliveryLimits } from "../../spec/profiles/delivery/protocol.ts";
import { Problem } from "../artifacts/problem.ts";
import type { CompletionEntry } from "../generated/completion-entry.ts";

export type Member = Pick<CompletionEntry, "source" | "sourceId">;

interface Group {
  isSealed: boolean;
  /** Whether each member has completed. */
  members: Map<string, boolean>;
}

export const memberOf = (subagentId: string): Member => ({ source: "interactive", sourceId: subagentId });

const keyOf = ({ source, sourceId }: Member): string => `${source}:${sourceId}`;

/** The barriers of one session. A group takes members until the parent's turn ends. */
export class Groups {
  private readonly groups = new Map<string, Group>();

  /** Throws unless the group can take one more member. */
  assertOpen(id: string): void {
    const group = this.groups.get(id);
    if (group?.isSealed) throw new Problem("group-sealed", `Completion group ${id} is already sealed`);
    if (group && group.members.size >= deliveryLimits.groupMembers)
      throw new Problem("group-full", `Completion group ${id} is full`);
    if (!group && this.groups.size >= deliveryLimits.groups)
      throw new Problem("too-many-groups", "Too many completion groups in this parent session");
  }

  join(id: string, member: Member): void {
    this.assertOpen(id);
    this.add(id, member, false);
  }

  /** For a member found in saved state. A group that is first met this way was made in a turn that is over. */
  recover(id: string, member: Member): void {
    this.add(id, member, true);
  }

  markCompleted(id: string, member: Member): void {
    this.add(id, member, true).members.set(keyOf(member), true);
  }

  hasCompleted(id: string, member: Member): boolean {
    return this.groups.get(id)?.members.get(keyOf(member)) === true;
  }

  sealAll(): void {
    for (const group of this.groups.values()) group.isSealed = true;
  }

  isReleased(id: string): boolean {
    const group = this.groups.get(id);
    return group?.isSealed === true && [...group.members.values()].every(Boolean);
  }

  private add(id: string, member: Member, isSealed: boolean): Group {
    const group = this.groups.get(id) ?? { isSealed, members: new Map() };
    this.groups.set(id, group);
    if (!group.members.has(keyOf(member))) group.members.set(keyOf(member), false);
    return group;
  }
}
