// Loaded in a worker. It offers the Role's tools, and every tool of the Role's extensions.
import { Type } from "typebox";

export default function child(pi) {
  pi.registerFlag("pi-subagent-role-tools", { type: "string", description: "The Role's tools" });
  const tools = JSON.parse(process.argv[process.argv.indexOf("--pi-subagent-role-tools") + 1]);
  if (tools.includes("git_read")) {
    pi.registerTool({
      name: "git_read",
      label: "Git",
      description: "Shows the changes in the checkout.",
      parameters: Type.Object({}),
      execute: async () => ({ content: [{ type: "text", text: (await pi.exec("git", ["diff"])).stdout }] }),
    });
  }
  pi.on("session_start", () => {
    const added = pi.getAllTools().filter(({ sourceInfo }) => sourceInfo.source !== "builtin");
    pi.setActiveTools([...new Set([...tools, ...added.map(({ name }) => name)])]);
  });
}
