// A look-alike of pi-herdr-agents 3.10.0: role packs, and children in grouped Herdr panes.
import { Type } from "typebox";
import { launch } from "./pane.js";
import { loadRoles } from "./roles.js";

const answer = (text, details) => ({ content: [{ type: "text", text }], details });
const refusal = (text, error) => answer(text, { error });
const optionalText = Type.Optional(Type.String());

export default function lookAlike(pi) {
  let isOpen = true;

  function listing() {
    const { roles, diagnostics } = loadRoles(pi);
    const agents = [...roles.values()].filter((role) => !role.disableModelInvocation);
    const lines = [
      ...agents.map(
        ({ name, source, provider }) => `• ${name} (${provider ? `${source}:${provider}` : source})`,
      ),
      ...diagnostics.map(({ message }) => `! ${message}`),
    ];
    return answer(lines.join("\n") || "No subagent definitions found.", { agents, diagnostics });
  }

  // A refusal is an ordinary result, with `details.error`.
  function delegate(input, ctx) {
    const { roles, diagnostics } = loadRoles(pi);
    const role = input.agent ? roles.get(input.agent) : {};
    const diagnostic = diagnostics.find(({ agentName }) => agentName === input.agent);
    if (!role)
      return refusal(
        diagnostic?.message ?? `Agent "${input.agent}" was not found.`,
        diagnostic?.code ?? "agent not found",
      );
    if (process.env.HERDR_ENV !== "1") return refusal("Subagents require herdr.", "herdr not available");
    if (!ctx.sessionManager.getSessionFile())
      return refusal("Subagents require a saved session.", "no session file");
    launch(input, role, ctx).then(({ text = "Sub-agent exited without output", error }) => {
      const content = `Sub-agent "${input.name}" ${error ? `failed: ${error}` : "completed"}.\n\n${text}`;
      if (isOpen)
        pi.sendMessage(
          { customType: "subagent_result", content, display: true },
          { triggerTurn: true, deliverAs: "steer" },
        );
    });
    return answer(`Sub-agent "${input.name}" launched. Its result will arrive as a message.`, {
      status: "started",
    });
  }

  function tool(name, properties, run) {
    const execute = async (_id, input, _signal, _onUpdate, ctx) => run(input, ctx);
    pi.registerTool({
      name,
      label: name,
      description: name.replace("_", " "),
      parameters: Type.Object(properties),
      // The model gets the routine tools only by searching for them.
      ...(name !== "subagent" && { exposure: "deferred" }),
      execute,
    });
  }

  const worktree = Type.Optional(Type.Object({ branch: Type.String() }));
  const notSimulated = () => refusal("The look-alike does not simulate this.", "not simulated");
  tool(
    "subagent",
    { name: Type.String(), task: Type.String(), agent: optionalText, cwd: optionalText, worktree },
    (input, ctx) => (input.worktree ? notSimulated() : delegate(input, ctx)),
  );
  tool("subagents_list", {}, listing);
  tool("subagent_interrupt", { id: optionalText }, notSimulated);
  tool("subagent_resume", { sessionPath: Type.String() }, notSimulated);
  pi.registerCommand("subagent", {
    description: "List roles with /subagent list",
    handler: async (_args, ctx) => ctx.ui.notify(listing().content[0].text, "info"),
  });
  pi.on("session_start", () => {
    const all = pi.getAllTools();
    const reached = all.some(({ name }) => name === "tool_search")
      ? ["tool_search"]
      : all.filter(({ exposure }) => exposure === "deferred").map(({ name }) => name);
    pi.setActiveTools([...new Set([...pi.getActiveTools(), ...reached])]);
  });
  pi.on("session_shutdown", () => {
    isOpen = false;
  });
}
