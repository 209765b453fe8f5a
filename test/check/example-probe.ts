// A Pi extension. Pi's example lists only names, so this calls its discovery on one project folder after another.
import { readdirSync } from "node:fs";
import { join } from "node:path";

export default function (pi) {
  pi.registerTool({
    name: "list_each",
    label: "List each",
    description: "Lists the roles of each subfolder.",
    parameters: { type: "object", properties: { source: { type: "string" } } },
    async execute(_id, { source }) {
      const { discoverAgents } = await import(source);
      const roles = readdirSync(process.cwd()).flatMap((folder) => {
        try {
          return folder === ".pi" ? [] : discoverAgents(join(process.cwd(), folder), "project").agents;
        } catch {
          return [{ name: `${folder} stops the listing` }];
        }
      });
      return { content: [{ type: "text", text: "Listed." }], details: { roles } };
    },
  });
}
