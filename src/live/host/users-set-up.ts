// What a user's Pi has and a bare one lacks.
import { existsSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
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
    ...(user.folderNames === "tilde" && {
      PI_CODING_AGENT_DIR: join("~", relative(scratch.home, scratch.agentDir)),
    }),
    ...(user.folderNames === "spaces" && oddlyNamed(scratch)),
    ...(hasMovedAgentDir && { HOME: home, USERPROFILE: home }),
    ...(isEmbedded && { [embedderVariable]: embedder }),
  };
}

const [oddAgentDir, oddTemporary] = ["{scratch}/Ada's agent", "{scratch}/a b'c"];

/** For a text whose paths have placeholders. Nothing else shows where a path with a space ends. */
export const withUsualNames = (text: string): string =>
  text.replaceAll(oddAgentDir, "{agentDir}").replaceAll(oddTemporary, "{scratch}/tmp");

/** Links leave the files where they are. */
function oddlyNamed(scratch: Scratch): NodeJS.ProcessEnv {
  const link = (target: string, name: string): string => {
    const path = scratch.expand(name);
    if (!existsSync(path)) scratch.link(path, target, "junction");
    return path;
  };
  const temporary = link(scratch.expand("{scratch}/tmp"), oddTemporary);
  return {
    PI_CODING_AGENT_DIR: link(scratch.agentDir, oddAgentDir),
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
  };
}
