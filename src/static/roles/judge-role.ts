// The one judge of a role: what its author meant, against what a child gets.
import { parentModelWord } from "../../../spec/dialects/parts/conversion.ts";
import {
  everyToolWords,
  mcpToolPrefix,
  noToolWords,
  piTools,
  thinkingLevels,
} from "../../../spec/profiles/catalog/vocabulary.ts";
import { listed, quoted } from "../../base/phrases.ts";
import { fitsPattern } from "./dialects/lists.ts";
import { editingTools, negatedTools, withheldBy } from "./limits.ts";
import type { MeantRole } from "./meant-role.ts";
import { likeness } from "./model-likeness.ts";
import { reaches } from "./widening.ts";

const roleParts = ["tools", "model", "thinking", "skills", "prompt"] as const;
export type RolePart = (typeof roleParts)[number];

/** What a child gets, from a launch or from a model of its host. A part that is absent is not compared. */
export interface ChildGets {
  /** Those that it can call. */
  tools?: string[];
  /** An id, with or without its provider. */
  model?: string;
  thinking?: string;
  /** The names of the skills whose text or path it is sent. */
  skills?: string[];
  /** All the text that it is sent. */
  prompt?: string;
  /** The levels that its model has. Default: all. */
  levels?: string[];
  /** The tools of this Pi itself. Default: those of the tested releases. */
  builtInTools?: string[];
  /** The tools that the set-up's extensions register, but for the host's. Absent where they are not known. */
  extensionTools?: string[];
  /** The host's own tools, which it gives or keeps back by rules of its own. Only a launch knows them. */
  hostTools?: string[];
}

export interface Difference {
  part: RolePart;
  code:
    | "tools-limit-ignored"
    | "extension-tools-unlisted"
    | "tools-implied"
    | "tools-missing"
    | "tools-unprovided"
    | "model-differs"
    | "thinking-differs"
    | "skill-missing"
    | "prompt-lost";
  severity: "error" | "warning" | "info";
  /** The tools, skills, models, levels or line in question. */
  names: string[];
  message: string;
}

export function judgeRole(role: MeantRole, gets: ChildGets): Difference[] {
  const found = (
    part: RolePart,
    code: Difference["code"],
    severity: Difference["severity"],
    names: string[],
    words: string,
  ): Difference[] =>
    names.length > 0
      ? [{ part, code, severity, names, message: `The child of ${quoted(role.name)} ${words}.` }]
      : [];
  const ofTools = (
    code: Difference["code"],
    severity: Difference["severity"],
    names: string[],
    verb: string,
    why: string,
  ): Difference[] => found("tools", code, severity, names, `${verb} ${listed(names)}, ${why}`);

  const { withheld, unlisted, implied, added } = toolsBeyond(role, gets);
  const { missing, unprovided } = toolsLacking(role, gets);
  const { model, thinking, levels = thinkingLevels, skills, prompt } = gets;
  const likenesses = role.models.map((name) => (model === undefined ? "same" : likeness(model, name)));
  const models = likenesses.includes("same") ? [] : role.models;
  const isFallback = role.fallbackModels?.some(
    (name) => name === parentModelWord || likeness(model ?? "", name) === "same",
  );
  const meantLevels = role.thinking.map((level) => level.toLowerCase());
  const otherLevels = thinking === undefined || meantLevels.includes(thinking) ? [] : role.thinking;
  const isBeyondModel = meantLevels.some(
    (level) => thinkingLevels.includes(level) && !levels.includes(level),
  );
  const lostSkills = skills ? role.skills.filter((name) => !skills.includes(name)) : [];
  const lostLine = role.lines.filter((line) => prompt?.includes(line) === false).slice(0, 1);
  const impliedBy = role.hasMemory ? "memory" : "skills";
  return [
    ...ofTools("tools-limit-ignored", "error", withheld, "got", "which the role withholds"),
    ...ofTools("extension-tools-unlisted", "warning", unlisted, "got", "from extensions, beyond its list"),
    ...ofTools("tools-implied", "info", implied, "got", `beyond its list, for the role's "${impliedBy}"`),
    ...ofTools(
      "tools-implied",
      "info",
      withheld.length > 0 ? [] : added,
      "got",
      "from its host, beyond its list",
    ),
    ...ofTools("tools-missing", "warning", missing, "did not get", "which the role lists"),
    ...ofTools("tools-unprovided", "warning", unprovided, "did not get", "which no package here has"),
    ...found(
      "model",
      "model-differs",
      // A bare word may be a class of models that the host's settings define.
      models.every((name) => name.includes("/")) && !likenesses.includes("near") && !isFallback
        ? "error"
        : "warning",
      models,
      `ran on ${isFallback ? "its fallback " : ""}${quoted(model ?? "")}, and the role names ${listed(models)}`,
    ),
    ...found(
      "thinking",
      "thinking-differs",
      isBeyondModel ? "warning" : "error",
      otherLevels,
      `ran at the thinking level ${quoted(thinking ?? "")}, and the role names ${listed(otherLevels)}${isBeyondModel ? ", which its model lacks" : ""}`,
    ),
    ...found("skills", "skill-missing", "error", lostSkills, `was not given the skill ${listed(lostSkills)}`),
    ...found(
      "prompt",
      "prompt-lost",
      "error",
      lostLine,
      `was not sent its prompt from ${listed(lostLine)} on`,
    ),
  ];
}

/** The parts that the role states and that are known of its child. */
export function comparedParts(role: MeantRole, gets: ChildGets): RolePart[] {
  const { limits, models, thinking, skills, lines } = role;
  const stated = { tools: limits, model: models, thinking, skills, prompt: lines };
  return roleParts.filter((part) => stated[part].length > 0 && gets[part] !== undefined);
}

/** The child's tools that the role's limits do not allow, by how they came. */
export function toolsBeyond(
  role: MeantRole,
  { tools = [], builtInTools = piTools, extensionTools = [], hostTools }: ChildGets,
): Record<"withheld" | "unlisted" | "implied" | "added", string[]> {
  const { limits, skills, hasMemory, hasExtensions } = role;
  const names = listedNames(role);
  const denied = withheldBy([...denialsOf(role), { kind: "deny", names: negatedTools(names) }], tools);
  const known = tools.filter((tool) => builtInTools.includes(tool) || extensionTools.includes(tool));
  const unallowed = withheldBy(limits, tools);
  const isBeyond = (tool: string): boolean =>
    unallowed.has(tool) && !denied.has(tool) && !names.some((name) => selects(name, tool));
  const beyond = known.filter(isBeyond);
  // A child reads its skills and its memory with `read`, and one that may change files keeps its memory with both tools.
  const needed = [
    ...(skills.length > 0 || hasMemory ? ["read"] : []),
    ...(hasMemory && withheldBy(limits, editingTools).size < editingTools.length ? editingTools : []),
  ];
  // A selector such as `ext:pack` or `mcp:server` asks for tools without naming them.
  const asksForMore = hasExtensions || names.some((name) => /^\w+:[^/]+$/.test(name));
  return {
    withheld: tools.filter(
      (tool) =>
        denied.has(tool) || (beyond.includes(tool) && builtInTools.includes(tool) && !needed.includes(tool)),
    ),
    unlisted: beyond.filter((tool) => !asksForMore && !builtInTools.includes(tool)),
    implied: beyond.filter((tool) => needed.includes(tool)),
    added: hostTools && !asksForMore ? tools.filter((tool) => isBeyond(tool) && !known.includes(tool)) : [],
  };
}

/** The tools among these of which the role denies only some uses, as `Bash(rm:*)` does. */
export function partlyDenied(role: MeantRole, tools: string[]): string[] {
  const names = denialsOf(role).flatMap((limit) => limit.names.filter((name) => /\((?!\*\))/.test(name)));
  return tools.filter((tool) => names.some((name) => reaches(name, tool)));
}

function toolsLacking(
  role: MeantRole,
  { tools, builtInTools = piTools, extensionTools, hostTools = [] }: ChildGets,
): Record<"missing" | "unprovided", string[]> {
  const lacking = (names: string[], limits: MeantRole["limits"]): string[] => {
    const settled = new Set([...(tools ?? names), ...withheldBy(limits, names)]);
    return names.filter((name) => !settled.has(name));
  };
  const wanted = listedNames(role).map((name) => name.toLowerCase());
  const others = lacking(otherToolsOf(role, [...builtInTools, ...hostTools]), denialsOf(role));
  return {
    missing: [
      ...lacking(builtInTools, role.limits).filter((tool) => wanted.includes(tool)),
      ...others.filter((tool) => extensionTools?.includes(tool)),
    ],
    unprovided: others.filter(
      (tool) => extensionTools?.includes(tool) === false && !tool.startsWith(mcpToolPrefix),
    ),
  };
}

/** The tools that the role lists and Pi does not have. */
export function otherToolsOf(role: MeantRole, builtInTools = piTools): string[] {
  const ofPi = [...builtInTools, ...everyToolWords, ...noToolWords];
  const names = listedNames(role).map(withoutSelector);
  return [...new Set(names.filter((name) => /^\w[\w-]*$/.test(name) && !ofPi.includes(name.toLowerCase())))];
}

const denialsOf = ({ limits }: MeantRole): MeantRole["limits"] =>
  limits.filter(({ kind }) => kind === "deny");

const listedNames = ({ limits }: MeantRole): string[] =>
  limits.flatMap(({ kind, names }) => (kind === "allow" ? names : []));

/** `ext:pack/tool` lists its tool. */
const withoutSelector = (name: string): string => name.replace(/^\w+:.+\//, "");

/** By a selector, or by a pattern such as `web_*`. */
function selects(name: string, tool: string): boolean {
  if (!name.includes("*")) return name.includes(":") && withoutSelector(name) === tool;
  return /[^*]/.test(name) && fitsPattern(name, tool);
}
