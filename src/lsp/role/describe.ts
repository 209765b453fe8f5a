import type { CodeLens, Hover, Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { publishedSchema } from "../../base/formats/published-schemas.ts";
import { printable } from "../../base/printable.ts";
import type { Analysis } from "../../static/roles/analyse.ts";
import { deniedTools, type Reading, unlearntForms } from "../../static/roles/dialects/read-role.ts";
import type { Reader } from "../../static/roles/dialects/reader.ts";
import { expectation } from "../../static/roles/dialects/values.ts";
import { everyTool, type RoleContext } from "../../static/roles/file-on-host.ts";
import { limitKindOf } from "../../static/roles/meaning.ts";
import { rangeOf } from "../positions.ts";

interface OpenRole {
  document: TextDocument;
  analysis: Analysis;
  context: RoleContext;
  /** Why these hosts were chosen. */
  reason?: string;
}

export function hoverOnRole(role: OpenRole, position: Position): Hover | null {
  const { document, analysis, context, reason } = role;
  const offset = document.offsetAt(position);
  const { opening, entries = [] } = analysis.outline ?? {};
  const entry = entries.find(({ start, end }) => start <= offset && offset <= end);
  const span = entry ?? (opening && opening.start <= offset && offset <= opening.end ? opening : undefined);
  if (!span) return null;
  const showsTools = !entry || entry.key === "name" || limitKindOf(entry.key);
  const facts = [...toolLines(role), ...(reason ? [`Host: ${printable(reason)}`] : [])];
  // An indented block, so that no name from the file is taken for Markdown.
  const parts = [
    entry && keyText(entry.key, context.readers),
    showsTools && facts.map((line) => `    ${line}`).join("\n"),
  ].filter(Boolean);
  if (parts.length === 0) return null;
  return { contents: { kind: "markdown", value: parts.join("\n\n") }, range: rangeOf(span, document) };
}

/** One line for each host, above the tool list. */
export function toolLenses(role: OpenRole): CodeLens[] {
  const { outline } = role.analysis;
  if (!outline) return [];
  const span = outline.entries.find(({ key }) => key === "tools")?.keySpan ?? outline.opening;
  return toolLines(role).map((title) => ({
    range: rangeOf(span, role.document),
    command: { title, command: "" },
  }));
}

function toolLines({ analysis, context }: OpenRole): string[] {
  if (context.isHostUnknown)
    return ['The host is unknown: "rolecall test roles" shows which tools the child gets'];
  return context.readers.flatMap((reader) => {
    const reading = analysis.readings.get(reader.id);
    return reading
      ? [printable(`${reader.id}${reader.learnt ? " (learnt)" : ""}: ${toolsOf(reading, reader, context)}`)]
      : [];
  });
}

function toolsOf(reading: Reading, reader: Reader, context: RoleContext): string {
  if (reading.refusals.length > 0) return "does not load this role";
  if (unlearntForms(reading).length > 0) return "unknown";
  const denied = deniedTools(reading, reader);
  if (reading.tools === null)
    return denied.length > 0 ? `every tool except ${denied.join(", ")}` : everyTool(reader, context);
  return reading.tools.filter((tool) => !denied.includes(tool)).join(", ") || "no tools";
}

/** What the hosts' schemas say of a key, as Markdown. Empty where none of them knows it. */
export function keyText(key: string, readers: Reader[]): string {
  return readers
    .flatMap((reader) => {
      const rule = reader.keys.get(key);
      if (!rule) return [];
      const sentences = [
        `**${reader.id}**:`,
        publishedSchema(reader.dialect).properties?.[key]?.description,
        ["flag", "choice", "integer"].includes(rule.type) && `It takes ${expectation(rule)}.`,
        rule.default !== undefined && `Default: \`${rule.default}\`.`,
        reader.required.includes(key) && "Required.",
      ];
      return [sentences.filter(Boolean).join(" ")];
    })
    .join("\n\n");
}
