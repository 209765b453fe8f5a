import { isMap, LineCounter, parseDocument, visit } from "yaml";
import { messageOf, RoleRefusal } from "./role.ts";

export interface RoleText {
  fields: Record<string, unknown>;
  body: string;
}

export function splitRoleText(text: string, path: string): RoleText {
  const lines = text.replace(/^\ufeff/, "").split(/\r\n?|\n/);
  const isFence = (line: string): boolean => line.trimEnd() === "---";
  if (!isFence(lines[0] ?? "")) {
    throw new RoleRefusal("invalid-role-definition", `Role definition must start with frontmatter: ${path}`);
  }
  const end = lines.findIndex((line, index) => index > 0 && isFence(line));
  if (end === -1)
    throw new RoleRefusal("invalid-role-definition", `The frontmatter has no closing "---" line: ${path}`);
  return {
    fields: parseFields(lines.slice(1, end).map(quotePlainText).join("\n"), path),
    body: lines
      .slice(end + 1)
      .join("\n")
      .trim(),
  };
}

// People write prose here, in which YAML would stop at ": " and cut at " #", and `tools: *`, which is an alias.
function quotePlainText(line: string, index: number, lines: string[]): string {
  const [, key, value] =
    line.trimEnd().match(/^(description):[ \t]+([^\s"'|>].*)$/) ??
    line.trimEnd().match(/^(tools):[ \t]+(\*)$/) ??
    [];
  const goesOn = /^\s+\S/.test(lines[index + 1] ?? "");
  return value === undefined || goesOn ? line : `${key}: ${JSON.stringify(value)}`;
}

function parseFields(yaml: string, path: string): Record<string, unknown> {
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false, logLevel: "error" });
  const [error] = document.errors;
  if (error) {
    const code =
      error.code === "DUPLICATE_KEY" ? "invalid-capability-declaration" : "invalid-role-definition";
    const line = lineCounter.linePos(error.pos[0]).line + 1;
    throw new RoleRefusal(
      code,
      `${path}:${line}: ${error.message}. If a value holds ": " or starts with a bracket, put it in quotes.`,
    );
  }
  if (document.contents === null) return {};
  if (!isMap(document.contents))
    throw new RoleRefusal("invalid-role-definition", `The frontmatter must be "key: value" lines: ${path}`);
  try {
    // No key takes a number, so `name: 007` is that text.
    visit(document, {
      Scalar: (_key, node) =>
        void (typeof node.value === "number" && Object.assign(node, { value: node.source })),
    });
    return document.toJS();
  } catch (cause) {
    throw new RoleRefusal("invalid-role-definition", `${path}: ${messageOf(cause)}`);
  }
}
