import type { CompatDiagnostic } from "../../../spec/generated/compat-report.ts";
import type { PiSession } from "../../rig/pi-session.ts";
import { describeClash, type NameClash, nameClashes } from "../packs/name-clashes.ts";
import { diagnostic, type Member } from "../set-up/member.ts";

const codes = { command: "command-renamed", skill: "skill-shadowed", prompt: "prompt-shadowed" } as const;

/** A diagnostic with what identifies its fault, which stays the same when the load order changes its wording. */
export type Keyed = CompatDiagnostic & { key?: string };

export async function nameDiagnostics(session: PiSession, members: Member[]): Promise<Keyed[]> {
  const found: Keyed[] = [];
  for (const clash of await nameClashes(session, members)) {
    const owners = clash.takers.map(({ owner }) => owner);
    const asText = clash.kind === "command" && (await reachesModel(session, clash));
    const message = `${describeClash(clash)}${asText ? ` Bare /${clash.name} now reaches the model as plain text.` : ""}`;
    found.push({
      ...diagnostic("error", codes[clash.kind], owners, message),
      key: `${clash.kind} ${clash.name}`,
    });
  }
  return found;
}

/** Types the bare command. No package has that name any more, so none of their code runs. */
async function reachesModel(session: PiSession, { name }: NameClash): Promise<boolean> {
  const typed = `/${name} something`;
  const settled = session.nextRecord(({ type }) => type === "agent_settled");
  const { handled } = await session.prompt(typed, `answering ${typed}`);
  if (!handled) await session.process.within(`answering ${typed}`, settled);
  return (
    session.parent.lastRequest?.messages.some(({ role, text }) => role === "user" && text === typed) === true
  );
}

/** Pi refuses a clash of tools only while it loads. One that is registered later replaces the other, or is dropped, in silence. */
export function lateToolDiagnostics(
  orders: { loaded: Member[]; toolOwners: Map<string, Member | undefined> }[],
): CompatDiagnostic[] {
  const [first, second] = orders;
  return [...(first?.toolOwners ?? [])].flatMap(([name, owner]) => {
    const other = second?.toolOwners.get(name);
    if (!owner || !other || owner === other || !first?.loaded.includes(other)) return [];
    const message = `${owner.name} and ${other.name} each register the tool "${name}". Pi uses that of the one which loads first, and says nothing.`;
    return [diagnostic("error", "tool-shadowed", [owner, other], message)];
  });
}
