import { parentModelWord } from "../../../../spec/dialects/parts/conversion.ts";
import type { SeenChild } from "../../../../spec/generated/operations.ts";
import type { LaunchPart } from "../../../../spec/generated/test-report.ts";
import {
  everyToolWords,
  noToolWords,
  piTools,
  thinkingLevels,
} from "../../../../spec/profiles/catalog/vocabulary.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { judgeTools } from "../../own-roles/judge.ts";
import type { Subject } from "../../own-roles/subjects.ts";

export type Faults = Partial<Record<LaunchPart, string>>;

/** How a child differs from what its role's file meant. `packTools` are those that the pack itself registers. */
export function judgeChild(role: Subject, child: SeenChild, packTools: string[]): Faults {
  const sent = [child.prompt, ...child.messages].join("\n");
  const { lines = [], skills = [] } = role;
  const its = `The child of ${quoted(role.name)}`;

  const lacking = otherToolsOf(role).filter(
    (tool) => packTools.includes(tool) && !child.tools.includes(tool),
  );
  const tools = [
    ...judgeTools(role, child.tools, "").map(({ message }) => message),
    ...(lacking.length > 0
      ? [`${its} did not get the pack's own ${listed(lacking)}, which the role lists.`]
      : []),
  ];

  const lostLine = lines.find((line) => !sent.includes(line));
  // The role's own prompt may well speak of its skills.
  const added = sent
    .split("\n")
    .filter((line) => !lines.includes(line.trim()))
    .join("\n");
  // A host may put its complaint where the skill would have been.
  const isTold = (name: string): boolean => added.includes(name) && !added.includes(`"${name}" not found`);
  const lostSkills = skills.filter((name) => !/^(true|false|none|all)$/.test(name) && !isTold(name));
  const models = modelsNamedBy(role);
  const isOtherModel = models.length > 0 && !models.some((name) => isNamed(child.model, name));
  return {
    ...(tools.length > 0 && { tools: tools.join(" ") }),
    ...(lostLine && { prompt: `${its} was not sent its prompt from ${quoted(lostLine)} on.` }),
    ...(lostSkills.length > 0 && { skills: `${its} was not given the skill ${listed(lostSkills)}.` }),
    ...(isOtherModel && {
      model: `${its} ran on ${quoted(child.model)}, and the role names ${listed(models)}.`,
    }),
  };
}

/** The tools that the role lists and Pi does not have. A selector such as `ext:pack/tool` lists its tool. */
export function otherToolsOf({ limits }: Subject): string[] {
  const ofPi = [...piTools, ...everyToolWords, ...noToolWords];
  return limits
    .flatMap(({ kind, names }) => (kind === "allow" ? names : []))
    .map((name) => name.replace(/^\w+:.+\//, ""))
    .filter((name) => /^\w[\w-]*$/.test(name) && !ofPi.includes(name));
}

/** Without a thinking level at the end. None where the role leaves the choice to its parent or its user. */
export function modelsNamedBy({ models }: Subject): string[] {
  if (models.some((name) => [parentModelWord, "auto", "default"].includes(name) || name.startsWith("task:")))
    return [];
  return models.map((name) => name.replace(new RegExp(`:(${thinkingLevels.join("|")})$`), ""));
}

/** Hosts differ in how loosely they match, so every word of the name's last part will do. */
function isNamed(id: string, name: string): boolean {
  const words = name
    .toLowerCase()
    .replace(/^.*\/|-\d{8}$/g, "")
    .split(/[._:-]/);
  return words.every((word) => id.toLowerCase().includes(word));
}
