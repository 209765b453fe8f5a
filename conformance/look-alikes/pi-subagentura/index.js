// A look-alike of pi-subagentura 4.3.0: interactive children in tmux, their artifacts, and coordinated delivery.
import { rmSync } from "node:fs";
import { Type } from "typebox";
import { publishTurns } from "./child.js";
import { Children } from "./children.js";
import { typeInto } from "./pane.js";
import { readArtifact, refusal } from "./read-tool.js";
import { statePath } from "./state.js";

const oneOf = (...values) => Type.Optional(Type.Unsafe({ type: "string", enum: values }));
const answer = (text, details = {}) => ({ content: [{ type: "text", text }], details });
const failure = (text) => ({ ...answer(text), isError: true });

export default function lookAlike(pi) {
  if (process.env.PI_SUBAGENTURA_CHILD === "1") return publishTurns(pi, process.env.ARTIFACT_DIR);
  let children;
  let poller;

  function tool(name, properties, options, run) {
    const parameters = Type.Object(properties, options);
    pi.registerTool({
      name,
      label: name,
      description: name.replaceAll("_", " "),
      parameters,
      execute: async (_id, input) => run(input),
    });
  }

  tool(
    "subagent_interactive",
    {
      task: Type.String(),
      mux: oneOf("auto", "tmux", "zellij", "herdr"),
      completionPolicy: oneOf("each", "group"),
      completionGroupId: Type.Optional(Type.String()),
    },
    { additionalProperties: false },
    (input) => {
      const problem = children.coordinator.checkPolicy(input);
      if (problem) return failure(`Sub-agent not started: ${problem}`);
      const { id, artifactDir } = children.spawn(input);
      return answer(`Interactive sub-agent ${id} started.`, { id, artifactDir });
    },
  );

  tool(
    "send_interactive_subagent_message",
    { id: Type.String(), message: Type.String() },
    {},
    ({ id, message }) => {
      if (!children.entries.has(id)) return failure(`Interactive sub-agent ${id} not found.`);
      typeInto(children.entries.get(id), message);
      return answer("Sent.");
    },
  );

  tool("cancel_interactive_subagent", { jobId: Type.String() }, {}, ({ jobId }) => {
    if (!children.entries.has(jobId)) return failure(`Interactive sub-agent ${jobId} not found.`);
    children.cancel(children.entries.get(jobId), "cancel_interactive_subagent");
    return answer("Cancelled.");
  });

  tool(
    "read_subagent_artifact",
    {
      id: Type.String(),
      since: Type.Optional(Type.Number()),
      includeOutput: Type.Optional(Type.Boolean()),
      turnId: Type.Optional(Type.String({ maxLength: 256 })),
    },
    {},
    (query) => {
      const { id } = query;
      if (!/^([0-9a-f]{8}){1,2}$/.test(id))
        return refusal(
          id,
          "invalid_id",
          `Invalid sub-agent id "${id}"; expected 8 or 16 lowercase hex chars.`,
        );
      const folder = children.folderOf(id);
      if (!folder) return refusal(id, "not_found", `No artifact found for sub-agent ${id}.`);
      return readArtifact(folder, query, (turnId) => children.coordinator.consume(id, turnId));
    },
  );

  pi.on("session_start", ({ reason }, ctx) => {
    children = new Children(pi, ctx);
    if (["startup", "reload", "resume"].includes(reason)) children.recover();
    clearInterval(poller);
    // A poll that fails tells nobody.
    poller = setInterval(() => children.poll().catch(() => {}), 5000).unref();
  });

  pi.on("before_agent_start", () => {
    const message = !children.coordinator.isWaking && children.coordinator.manifest();
    return message ? { message } : undefined;
  });

  pi.on("agent_settled", () => {
    children.coordinator.isWaking = false;
    children.coordinator.seal();
    children.coordinator.announce();
  });

  // A new session or a fork ends the children of the last, and a new one also deletes the state file unchecked.
  pi.on("session_shutdown", ({ reason }, ctx) => {
    clearInterval(poller);
    children.isClosed = true;
    if (["new", "fork"].includes(reason))
      for (const entry of children.entries.values()) children.cancel(entry, "session_shutdown");
    if (reason === "new") rmSync(statePath(ctx.cwd), { force: true });
  });
}
