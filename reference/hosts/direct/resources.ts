import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { piTools } from "../../../spec/profiles/catalog/vocabulary.ts";
import type { Route } from "../../generated/direct-host-settings.ts";
import { chooseModel } from "../../launcher/child-model.ts";
import type { ChildOptions } from "../../launcher/child-options.ts";
import type { Role } from "../../strict-roles/role.ts";
import { gitReadName } from "./git-read.ts";
import { mcpServers } from "./mcp-servers.ts";
import { workerNeedsEnv } from "./worker-side.ts";

/** A worker gets its Role's resources and none of the parent's. Throws, by name, what it cannot get. */
export function childOptionsFor(
  pi: ExtensionAPI,
  context: ExtensionContext,
  role: Role,
  route: Partial<Route>,
): ChildOptions {
  const { name, tools, extensions, skills, mcps } = role;
  const trustsProject = context.isProjectTrusted();
  mcpServers(mcps, { agentDir: getAgentDir(), cwd: context.cwd, trustsProject });
  const otherTools = tools.filter((tool) => !piTools.includes(tool));
  // Which tools an extension or a server brings shows only in the child, which checks the rest.
  const unknown = otherTools.filter(
    (tool) => tool !== gitReadName && (tool.startsWith("mcp__") ? mcps : extensions).length === 0,
  );
  if (unknown.length > 0) {
    throw new Error(
      `Role "${name}" names the tool ${unknown.join(", ")}, which Pi does not have. Correct the name, or list what provides it in the Role's extensions or mcps.`,
    );
  }
  const needsWorkerSide = otherTools.length > 0 || mcps.length > 0;
  const sources = [
    ...extensions.map((source) => extensionSource(role, source)),
    ...(needsWorkerSide ? [fileURLToPath(import.meta.url)] : []),
  ];
  return {
    cwd: context.cwd,
    ...resolveRoute(pi, context, role, route),
    // An older Pi's allowlist would drop MCP tools, whose names are not known yet. The worker's side limits those.
    ...(mcps.length > 0 ? { deniedTools: piTools.filter((tool) => !tools.includes(tool)) } : { tools }),
    systemPrompt: { text: role.systemPrompt, mode: "append" },
    trustsProject,
    args: [
      ...["--no-extensions", "--no-skills", "--no-prompt-templates", "--no-themes"],
      ...sources.flatMap((source) => ["--extension", source]),
      ...skills.flatMap((skill) => ["--skill", skillPath(pi, role, skill)]),
    ],
    env: needsWorkerSide ? workerNeedsEnv({ role: name, tools, mcps, trustsProject }) : {},
  };
}

/** Fills what a route leaves open from the parent. */
export function resolveRoute(
  pi: ExtensionAPI,
  context: ExtensionContext,
  role: Role,
  route: Partial<Route>,
): Partial<Route> {
  const thinking = route.thinking ?? (pi.getThinkingLevel() as Route["thinking"]);
  const isFromExtension = (model: string): boolean =>
    context.modelRegistry.getRegisteredProviderIds().some((id) => model.startsWith(`${id}/`));
  // A provider that the parent has never heard of may come from the Role's own extensions.
  const isLeftToChild =
    role.extensions.length > 0 &&
    route.model !== undefined &&
    !context.modelRegistry.getAll().some(({ provider }) => route.model?.startsWith(`${provider}/`));
  const model = isLeftToChild ? route.model : chooseModel(route.model ? [route.model] : [], context);
  if (!model) throw new Error("No model is selected, and no route gives one.");
  if (role.extensions.length === 0 && isFromExtension(model)) {
    throw new Error(
      `The model ${model} comes from an extension that only the parent loaded. List that extension in Role "${role.name}", or in roleDefaults.extensions.`,
    );
  }
  return { model, thinking };
}

function extensionSource({ name }: Role, source: string): string {
  const path = source.startsWith("file://")
    ? fileURLToPath(source)
    : /^~[\\/]/.test(source)
      ? join(homedir(), source.slice(2))
      : source;
  if (isAbsolute(path) && !existsSync(path))
    throw new Error(`Role "${name}" names the extension ${source}, which does not exist.`);
  return path;
}

function skillPath(pi: ExtensionAPI, { name, tools }: Role, skill: string): string {
  const path = pi.getCommands().find((command) => command.name === `skill:${skill}`)?.sourceInfo.path;
  if (!path) throw new Error(`Role "${name}" names the skill ${skill}, which is not installed.`);
  if (!tools.includes("read") && !tools.includes("bash"))
    throw new Error(
      `Role "${name}" names the skill ${skill}, but has no tool to open it with. Add read to its tools.`,
    );
  return path;
}
