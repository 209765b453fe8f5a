import { isMap, LineCounter, parseDocument, visit } from "yaml";
import { yamlExcess } from "../../spec/profiles/catalog/yaml-limits.ts";
import { messageOf, RoleRefusal } from "./role.ts";

export interface RoleText {
  fields: Record<string, unknown>;
  body: string;
}

export function splitRoleText(text: string, path: string): RoleText {
  const lines = text.split(/\r\n?|\n/);
  const isFence = (line: string): boolean => line.trimEnd() === "---";
  if (lines.findIndex(isFence) !== 0)
    throw new RoleRefusal(`Role definition must start with frontmatter: ${path}`);
  const end = lines.findIndex((line, index) => index > 0 && isFence(line));
  if (end === -1) throw new RoleRefusal(`The frontmatter has no closing "---" line: ${path}`);
  return {
    fields: parseFields(lines.slice(1, end).map(quotePlainText).join("\n"), path),
    body: lines
      .slice(end + 1)
      .join("\n")
      .trim(),
  };
}

/** The name that a file gives, even if its other keys are wrong. */
export function declaredName({ name }: RoleText["fields"]): string | undefined {
  return (typeof name === "string" && name.trim()) || undefined;
}

// People write prose here, in which YAML would stop at ": " and cut at " #", and `tools: *`, which is an alias.
function quotePlainText(line: string, index: number, lines: string[]): string {
  const entry = line.trimEnd();
  const found = entry.match(/^(description):[ \t]+([^\s"'|>].*)$/) ?? entry.match(/^(tools):[ \t]+(\*)$/);
  const goesOn = /^\s+\S/.test(lines[index + 1] ?? "");
  return found && !goesOn ? `${found[1]}: ${JSON.stringify(found[2])}` : line;
}

function parseFields(yaml: string, path: string): Record<string, unknown> {
  const excess = yamlExcess(yaml);
  if (excess) throw new RoleRefusal(`${path}: ${excess}`);
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const line = lineCounter.linePos(error.pos[0]).line + 1;
    throw new RoleRefusal(
      `${path}:${line}: ${error.message}. If a value holds ": " or starts with a bracket, put it in quotes.`,
      error.code === "DUPLICATE_KEY" ? "invalid-capability-declaration" : undefined,
    );
  }
  if (document.contents === null) return {};
  if (!isMap(document.contents)) throw new RoleRefusal(`The frontmatter must be "key: value" lines: ${path}`);
  try {
    // No key takes a number, so `name: 007` is that text.
    visit(document, {
      Scalar: (_key, node) =>
        void (typeof node.value === "number" && Object.assign(node, { value: node.source })),
    });
    return document.toJS();
  } catch (cause) {
    throw new RoleRefusal(`${path}: ${messageOf(cause)}`);
  }
}
