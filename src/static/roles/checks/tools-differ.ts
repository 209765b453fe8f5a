// What the judge finds between a role's tools and its child's, where no other check has given the cause.
import type { Finding } from "../../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { isEveryToolWord, isSelector } from "../dialects/lists.ts";
import { deniedTools, modelledChild, modelledTools } from "../dialects/read-role.ts";
import { habitsOf } from "../dialects/reader.ts";
import type { FileOnHost } from "../file-on-host.ts";
import { type Difference, judgeRole } from "../judge-role.ts";
import { type Limit, withheldAmong } from "../limits.ts";
import { limitKindOf } from "../meaning.ts";
import { valueSpan } from "../outline.ts";
import { narrowsExtensionTools } from "../widening.ts";
import { plainerForms } from "./form-not-learnt.ts";
import { listThem } from "./tools-limit-ignored.ts";

export function toolsDiffer(onHost: FileOnHost, found: Finding[]): Finding[] {
  const { outline, role, reading, reader, context } = onHost;
  // A host enforces a key such as `permission` on tools that it still offers.
  const limits = role.limits.filter(
    ({ entry: { key = reader.toolsKey } = {} }) =>
      key === reader.toolsKey || limitKindOf(key) || !reader.keys.has(key),
  );
  if (limits.length === 0 || reading.refusals.length > 0 || reading.isHidden) return [];
  const lists = limits.filter(({ kind, entry }) => kind === "allow" && entry);
  const list = lists.find(({ entry }) => entry?.key === reader.toolsKey) ?? lists[0];
  const takesAll = list !== undefined && takesEveryExtension(list, onHost);
  const denied = deniedTools(reading, reader);
  const extensionTools = ((takesAll && context.surroundings?.extensionTools()) || []).filter(
    (tool) => !denied.includes(tool),
  );
  const tools = modelledTools(reading, reader, context.surroundings?.defaultTools());
  const added = [...extensionTools, ...toolsOfSkills(onHost, found)];
  const differences = judgeRole({ ...role, limits }, { tools: tools?.concat(added), extensionTools });
  const namesOf = (code: Difference["code"]): string[] =>
    differences.find((each) => each.code === code)?.names ?? [];

  const name = quoted(reading.name);
  const hider = reading.learnt?.misreadBy;
  const causesAt = ({ entry, start, end }: Limit): Finding[] =>
    found.filter(
      (each) =>
        (entry && each.key === entry.key) || (each.start >= start && each.start < (entry?.end ?? end)),
    );
  const findings = limits.flatMap((limit): Finding[] => {
    const { entry, start, end } = limit;
    // Only a denial could have kept out what the host adds to a list.
    const kept = withheldAmong(namesOf("tools-limit-ignored"), limit).filter(
      (tool) => limit.kind === "deny" || !added.includes(tool),
    );
    if (
      kept.length === 0 ||
      causesAt(limit).some(
        ({ code, severity }) => !/^(unknown-(tool|key)|tool-name-case)$/.test(code) && severity !== "info",
      )
    )
      return [];
    const cause =
      hider && limit === list
        ? `The role has ${hider.words}, which hides this limit.`
        : "This limit does not hold.";
    const repairs = limit === list ? plainerForms(hider ?? limit, onHost) : [];
    const effect = `let ${name} keep ${listed(kept)}`;
    return [
      {
        code: "tools-limit-ignored",
        key: entry?.key,
        start,
        end,
        cause,
        effect,
        hint: listThem(onHost),
        repairs,
      },
    ];
  });
  if (!list?.entry) return findings;

  const missing = namesOf("tools-missing");
  if (missing.length > 0 && findings.length + causesAt(list).length === 0)
    findings.push({
      code: hider ? "list-misread" : "unknown-tool",
      key: list.entry.key,
      ...valueSpan(list.entry),
      cause: hider ? `The role has ${hider.words}.` : "This host does not give every tool that a role lists.",
      effect: `start ${name} without ${listed(missing)}`,
      repairs: hider && plainerForms(hider, onHost),
    });
  const memory = outline.entries.find(({ key }) => key === habitsOf(reader).memoryKey);
  if (memory && reading.tools && namesOf("tools-implied").length > 0)
    findings.push({
      code: "tools-implied",
      ...memory.keySpan,
      cause: `"${memory.key}" brings the tools to keep it.`,
      effect: `also give ${name} ${listed(namesOf("tools-implied"))}`,
      hint: `To keep them out, name them under "${reader.tools.denyKey}".`,
    });
  const unlisted = namesOf("extension-tools-unlisted");
  if (unlisted.length > 0 || (takesAll && context.shipped)) {
    // Another host would take the usual key's `false` for the name of an extension.
    const isTaken = context.readers.some(
      (other) => other.dialect !== reader.dialect && other.keys.has("extensions"),
    );
    findings.push({
      code: "extension-tools-unlisted",
      ...list.entry.keySpan,
      cause: '"tools" limits only Pi\'s own tools on this host.',
      effect: `also give ${name} ${context.shipped ? "the tools of every extension that the user has" : listed(unlisted)}`,
      hint: `Add "${isTaken ? "inherit_" : ""}extensions: false", or name there the extensions that it may use.`,
    });
  }
  return findings;
}

/** What the host adds to a list for the skills that it finds. */
function toolsOfSkills({ role, reading, reader }: FileOnHost, found: Finding[]): string[] {
  if (!habitsOf(reader).skillsBringRead || !reading.tools?.length) return [];
  const skills = modelledChild(reading, reader).skills?.filter((name) => role.skills.includes(name)) ?? [];
  const hasSkill = skills.length > found.filter(({ code }) => code === "unknown-skill").length;
  return hasSkill && ![...reading.tools, ...deniedTools(reading, reader)].includes("read") ? ["read"] : [];
}

/** On some hosts a list limits only Pi's own tools, unless the role also chooses its extensions. */
function takesEveryExtension({ names }: Limit, { outline, role, reader }: FileOnHost): boolean {
  const habits = habitsOf(reader);
  if (!habits.extensionToolsOffBy || names.some(isEveryToolWord) || role.hasExtensions) return false;
  return !narrowsExtensionTools(outline, habits) && !names.some((name) => isSelector(name, reader));
}
