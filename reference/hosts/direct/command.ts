import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { menuLabels } from "../../../spec/profiles/direct-tasks/protocol.ts";
import { messageOf } from "../../catalog/role.ts";
import type { Delegator } from "../../direct-tasks/delegator.ts";
import { loadSettings, routeFor } from "../../direct-tasks/routes.ts";
import { sessionJournal } from "./journal.ts";
import { rolesText, statusText } from "./listings.ts";
import { resolveRoute } from "./resources.ts";

interface Invocation {
  pi: ExtensionAPI;
  context: ExtensionContext;
  delegator: Delegator;
}

/** Each returns what to tell the user. */
const actions: Record<string, (invocation: Invocation, reference: string) => string | Promise<string>> = {
  roles: ({ pi, context }) =>
    rolesText(getAgentDir(), (role) =>
      resolveRoute(pi, context, role, routeFor(loadSettings(getAgentDir()), role)),
    ),
  status,
  stop({ delegator }, reference) {
    if (delegator.stop(reference)) return `Stopping ${reference}.`;
    throw new Error(
      `Cannot stop "${reference}": name a running worker, such as D1.2, of a workflow that only reads. One that writes can only be cancelled whole.`,
    );
  },
  async cancel({ delegator }, id) {
    const released = delegator.cancel(id);
    if (!released) throw new Error(`Cannot cancel "${id}": name a running workflow, such as D1.`);
    await released;
    return `${id} is cancelled, and all its workers have stopped.`;
  },
  async inspect(invocation) {
    const state = status(invocation);
    const task = [
      "Report on the delegated work below, and change nothing. The end of each session file shows how far its worker got.",
      "Say what is finished, what was cut short, which files may be half-changed, and the safest next step.",
      state,
    ].join("\n");
    const request = { mode: "direct", role: "scout", name: menuLabels.inspect, task, access: "read" };
    const { plan } = await invocation.delegator.delegate(request, "/subagent inspect");
    return `${state}\nA scout is looking into it as ${plan.id}.`;
  },
};

export const subcommands = Object.keys(actions);

export async function runCommand(text: string, invocation: Invocation): Promise<void> {
  const { pi, context } = invocation;
  const tell = (content: string, level: "info" | "error"): void =>
    context.hasUI
      ? context.ui.notify(content, level)
      : pi.sendMessage({ customType: "pi-subagent-roles", content, display: true });
  const line = text.trim() || (context.hasUI ? await chooseFromMenu(invocation) : "status");
  if (line === undefined) return;
  const [name = "", reference = ""] = line.split(/\s+/);
  try {
    const action = Object.hasOwn(actions, name) ? actions[name] : undefined;
    if (!action)
      throw new Error(`/subagent has no "${name}". Use ${subcommands.join(", ")}, or nothing for a menu.`);
    tell(await action(invocation, reference.toUpperCase()), "info");
  } catch (error) {
    tell(messageOf(error), "error");
  }
}

function status({ pi, context, delegator }: Invocation): string {
  return statusText(delegator.workflows, sessionJournal(pi, context).onBranch());
}

/** The subcommand that the user picked. Those that end work come last, so a stray Enter is harmless. */
async function chooseFromMenu({ context, delegator }: Invocation): Promise<string | undefined> {
  const choices = new Map([
    ["Show status", "status"],
    ["Show Roles", "roles"],
    [menuLabels.inspect, "inspect"],
  ]);
  for (const workflow of delegator.workflows) {
    for (const { reference, task } of workflow.stoppable())
      choices.set(`${menuLabels.stop} · ${reference} · ${task.name}`, `stop ${reference}`);
    choices.set(`${menuLabels.cancel} · ${workflow.plan.id}`, `cancel ${workflow.plan.id}`);
  }
  return choices.get((await context.ui.select("Subagents", [...choices.keys()])) ?? "");
}
