// Loaded in a child, which is an interactive Pi: its skills, and the ways in which it hands control back.
import { readFileSync } from "node:fs";
import { Type } from "typebox";

const autoExit = process.env.PI_SUBAGENT_AUTO_EXIT === "1";

/** A skill that Pi has not loaded is named to the child, which then runs without it. */
function giveSkills(pi) {
  const names = (process.env.PI_SUBAGENT_SKILLS ?? "").split(",").filter(Boolean);
  pi.on("before_agent_start", ({ systemPromptOptions: { skills = [] } }) => {
    const parts = names.splice(0).map((name) => {
      const path = skills.find((skill) => skill.name === name)?.filePath;
      return path
        ? `<skill name="${name}" location="${path}">\n${readFileSync(path, "utf8")}\n</skill>`
        : `Pi has not loaded this declared skill: ${name}.`;
    });
    if (parts.length > 0)
      return { message: { customType: "skills", content: parts.join("\n\n"), display: false } };
  });
}

/** A child that rests after a turn that ended well is asked, once, whether it is done. */
function endOrNudge(pi) {
  let [stopReason, timer, isNudged] = [];
  pi.on("agent_start", () => clearTimeout(timer));
  pi.on("session_shutdown", () => clearTimeout(timer));
  pi.on("agent_end", ({ messages }) => {
    stopReason = messages.findLast(({ role }) => role === "assistant")?.stopReason;
  });
  pi.on("agent_settled", (_event, ctx) => {
    if (stopReason === "aborted") return;
    if (autoExit) return ctx.shutdown();
    isNudged = !isNudged && stopReason !== "error";
    if (isNudged)
      timer = setTimeout(() => pi.sendUserMessage("If you are done, call subagent_done."), 3000).unref();
  });
}

export default function child(pi) {
  giveSkills(pi);
  endOrNudge(pi);
  for (const name of autoExit ? ["caller_ping"] : ["caller_ping", "subagent_done"]) {
    pi.registerTool({
      name,
      label: name,
      description: "Ends this session, and tells the parent.",
      parameters: Type.Object({ message: Type.Optional(Type.String()) }),
      async execute(_id, _input, _signal, _onUpdate, ctx) {
        ctx.shutdown();
        return { content: [{ type: "text", text: "Shutting down." }], terminate: true };
      },
    });
  }
}
