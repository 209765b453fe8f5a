// The part of the skill that is about one host.
import { join } from "node:path";
import { piTools } from "../../spec/profiles/catalog/vocabulary.ts";
import type { Host } from "../base/descriptions/resolve-host.ts";
import type { Places } from "../base/files/paths.ts";
import { publishedSchema } from "../base/formats/published-schemas.ts";
import { readRole, unlearntForms } from "../static/roles/dialects/read-role.ts";
import { type Reader, readerOf } from "../static/roles/dialects/reader.ts";
import { splitLocation } from "../static/roles/locations.ts";
import { roleTemplate } from "../static/roles/template.ts";

const name = "log-reader";

const spellings = [" read, grep", " [read, grep]", "\n  - read\n  - grep", " Read, Grep", " []", " none"];

export function hostGuide(host: Host, places: Places): string {
  const reader = readerOf(host);
  const template = roleTemplate(reader, name);
  const folders = host.locations.map(({ layer, path }) => {
    const { base, tail } = splitLocation(path);
    return `- ${join(places[base], tail)} (${layer})`;
  });
  const toolsKey = reader.learnt?.toolsKey ?? "tools";
  const list = new RegExp(`^${toolsKey}:.*(\n +- .*)*\n`, "m");
  const outcomes = [...spellings.map((spelling) => `${toolsKey}:${spelling}\n`), ""].flatMap((line) => {
    const reading = readRole(template.replace(list, line), reader, { stem: name, isInPack: false });
    const tools =
      reading.tools && (reading.tools.filter((tool) => piTools.includes(tool)).join(", ") || "none");
    const gets = reading.refusals.length > 0 ? "the role is refused" : (tools ?? "every tool: no limit");
    const written = line ? JSON.stringify(line.trimEnd()) : `no "${toolsKey}"`;
    return unlearntForms(reading).length > 0 ? [] : `- ${written}: ${gets}`;
  });
  return [
    `## ${reader.id}`,
    `It reads roles from these folders. Name the file after the role, as in ${name}.md.`,
    folders.join("\n"),
    `\`\`\`markdown\n${template}\`\`\``,
    `Pi's tools are ${piTools.join(", ")}. Of those, a child gets:`,
    outcomes.join("\n"),
    reader.learnt ? "These keys are known to work:" : "It knows only these keys:",
    `${keyLines(reader).join("\n")}\n`,
  ].join("\n\n");
}

function keyLines({ keys, required, dialect, learnt }: Reader): string[] {
  const { properties = {} } = publishedSchema(dialect);
  const ofTemplate = (learnt?.plainKeys ?? []).filter((key) => !keys.has(key));
  return [...keys.keys(), ...ofTemplate].map((key) => {
    const rule = keys.get(key);
    const values = rule?.type === "flag" ? ["true", "false"] : rule?.values?.filter(Boolean);
    const facts = [
      required.includes(key) && "Required.",
      // The schema of a learnt host is the contract's, and not its own.
      !learnt && properties[key]?.description,
      !learnt && values && `One of: ${values.join(", ")}.`,
    ];
    return [`- \`${key}\``, ...facts.filter(Boolean)].join(" ");
  });
}
