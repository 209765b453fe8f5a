import type { Finding } from "../../../base/diagnostics/finding.ts";
import { listed, quoted } from "../../../base/phrases.ts";
import { isSelector } from "../dialects/lists.ts";
import { deniedTools, memoryTools } from "../dialects/read-role.ts";
import { habitsOf } from "../dialects/reader.ts";
import { toolsBeyond } from "../judge-role.ts";
import { meantNames } from "../meaning.ts";
import { meantRole } from "../meant-role.ts";
import type { Entry } from "../outline.ts";
import type { Subject } from "../subject.ts";
import { narrowsExtensionTools } from "../widening.ts";
/** Tools that the host gives beside those listed: for the role's memory, or from extensions. */
export function toolsBeyondList(subject: Subject): Finding[] {
  const { outline, reading, reader, context } = subject;
  const { memoryKey, extensionToolsOffBy } = habitsOf(reader);
  const entryOf = (wanted?: string): Entry | undefined => outline.entries.find(({ key }) => key === wanted);
  const [list, memory] = [entryOf("tools"), entryOf(memoryKey)];
  if (
    !list ||
    !(memory || extensionToolsOffBy) ||
    reading.tools === null ||
    reading.refusals.length > 0 ||
    reading.isHidden
  )
    return [];

  if (!memory && !context.shipped && !context.surroundings?.extensionTools().length) return [];

  const role = meantRole(outline.text, outline, context.stem);
  const hasChosen =
    !extensionToolsOffBy ||
    role.hasExtensions ||
    narrowsExtensionTools(outline, habitsOf(reader)) ||
    meantNames(list, outline).names.some((name) => isSelector(name, reader));
  const extensionTools = (!hasChosen && context.surroundings?.extensionTools()) || [];
  const denied = deniedTools(reading, reader);
  const tools = [...memoryTools(reading, reader), ...extensionTools.filter((tool) => !denied.includes(tool))];
  const { unlisted, implied } = toolsBeyond(role, { tools, extensionTools });

  const name = quoted(reading.name);
  const findings: Finding[] = [];
  if (memory && implied.length > 0)
    findings.push({
      code: "tools-implied",
      ...memory.keySpan,
      cause: `"${memory.key}" brings the tools to keep it.`,
      effect: `also give ${name} ${listed(implied)}`,
      hint: `To keep them out, name them under "${reader.tools.denyKey}".`,
    });
  if (unlisted.length > 0 || (!hasChosen && context.shipped)) {
    // Another host would take the usual key's `false` for the name of an extension.
    const isTaken = context.readers.some(
      (other) => other.dialect !== reader.dialect && other.keys.has("extensions"),
    );
    findings.push({
      code: "extension-tools-unlisted",
      ...list.keySpan,
      cause: '"tools" limits only Pi\'s own tools on this host.',
      effect: `also give ${name} ${context.shipped ? "the tools of every extension that the user has" : listed(unlisted)}`,
      hint: `Add "${isTaken ? "inherit_" : ""}extensions: false", or name there the extensions that it may use.`,
    });
  }
  return findings;
}
