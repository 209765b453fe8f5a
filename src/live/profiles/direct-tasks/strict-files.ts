import { rmSync } from "node:fs";
import { stringify } from "yaml";
import type { Given, GivenStrictRole } from "../../../../spec/generated/case-file.ts";
import { configFileName, strictFolder } from "../../../../spec/profiles/direct-tasks/protocol.ts";
import { roleFileContent, shownContent } from "../../host/role-text.ts";
import type { CaseRun } from "../case-run.ts";
import { withFault } from "../role-file.ts";
import { expandRepeats } from "./texts.ts";

function pathOf({ target }: CaseRun, file: string): string {
  return target.scratch.expand(`{agentDir}/${strictFolder}/${file}`);
}

export function writeStrictFiles(
  run: CaseRun,
  { strictRoles = [], strictConfig }: Pick<Given, "strictRoles" | "strictConfig">,
): void {
  for (const role of strictRoles) writeRole(run, withFault(role));
  if (!strictConfig) return;
  const content = "fault" in strictConfig ? strictConfig.fault : strictConfig.value;
  const text = typeof content === "string" ? content : JSON.stringify(content);
  run.write(pathOf(run, configFileName), expandRepeats(text), text);
}

export function removeStrictFile(run: CaseRun, file: string): void {
  rmSync(pathOf(run, file));
  run.show(pathOf(run, file), "(deleted)");
}

function writeRole(run: CaseRun, role: Omit<GivenStrictRole, "fault">): void {
  const { name, file = `${name}.md`, keys, omit = [], lines = "", prompt = "Read the logs.", saved } = role;
  const fields = { name, description: "Reads logs", tools: ["read"], extensions: [], skills: [], ...keys };
  const kept = Object.fromEntries(Object.entries(fields).filter(([key]) => !omit.includes(key)));
  const text = role.text ?? `---\n${stringify(kept)}${lines && `${lines}\n`}---\n${prompt}\n`;
  const path = pathOf(run, file);
  const real = role.link ? run.target.scratch.expand(`{home}/dotfiles/${file}`) : path;
  const content = roleFileContent({ name, text, saved }, {});
  run.write(real, content, shownContent(content, saved));
  if (!role.link) return;
  run.target.scratch.link(path, real, "file");
  run.show(path, `(a link to ${real})`);
}
