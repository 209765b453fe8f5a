// What a user's Pi has and a bare one lacks.
import { mkdirSync } from "node:fs";
import type { GivenParent } from "../../../spec/generated/case-file.ts";
import { embedderVariable } from "../../rig/inside/probe-protocol.ts";
import type { Scratch } from "../../rig/scratch.ts";

/** The program that embeds Pi writes this file if it is started again. */
export const embedderMark = "{home}/embedder-ran";

const extensionWith = (tools: string[]): string => `export default (pi) => {
  for (const name of ${JSON.stringify(tools)})
    pi.registerTool({
      name,
      label: name,
      description: "A tool of another extension.",
      parameters: { type: "object", properties: {} },
      execute: async () => ({ content: [{ type: "text", text: "Done." }], details: {} }),
    });
};
`;

/** Writes its files, and returns its variables. */
export function arrangeUsersSetUp(scratch: Scratch, user: GivenParent): NodeJS.ProcessEnv {
  const { extensionTools, hasMovedAgentDir, isEmbedded } = user;
  if (extensionTools)
    scratch.write(scratch.expand("{agentDir}/extensions/other.js"), extensionWith(extensionTools));
  // Moving the home leaves every other path as it is.
  const home = scratch.expand("{scratch}/other-home");
  if (hasMovedAgentDir) mkdirSync(home, { recursive: true });
  const embedder = scratch.expand("{home}/editor/main.cjs");
  const mark = JSON.stringify(scratch.expand(embedderMark));
  if (isEmbedded)
    scratch.write(embedder, `require("node:fs").writeFileSync(${mark}, "");\nprocess.exitCode = 1;\n`);
  return {
    ...(hasMovedAgentDir && { HOME: home, USERPROFILE: home }),
    ...(isEmbedded && { [embedderVariable]: embedder }),
  };
}
