import { readFileSync } from "node:fs";
import { parse } from "@babel/parser";
import { resolveFile } from "../../base/installed/extension-texts.ts";
import { isObject } from "../../base/json.ts";

export interface Import {
  file: string;
  line: number;
  specifier: string;
  /** For a relative or absolute specifier: the file that it names, if there is one. */
  resolved?: string;
  /** It stands in a `try` block or before `.catch`, so the code may well run without it. */
  isOptional: boolean;
}

const scriptFile = /\.[cm]?[jt]sx?$/;

/** Every import that runs, in these files and the files below `within` that they reach. Type-only imports never run. */
export function importsFrom(entries: string[], within: (file: string) => boolean): Import[] {
  const files = new Set(entries);
  const imports: Import[] = [];
  for (const file of files) {
    for (const found of scriptFile.test(file) ? importsIn(file) : []) {
      imports.push(found);
      if (found.resolved && within(found.resolved)) files.add(found.resolved);
    }
  }
  return imports;
}

/** Throws where the file cannot be read or parsed. */
function importsIn(file: string): Import[] {
  const found: Import[] = [];
  const pending: [node: unknown, isOptional: boolean][] = [[syntaxTreeOf(file), false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, isOptional] = next;
    if (typeof node !== "object" || node === null) continue;
    const literal = isObject(node) ? specifierNodeOf(node) : undefined;
    if (isObject(literal) && typeof literal.value === "string") {
      const { start } = literal.loc as { start: { line: number } };
      found.push({
        file,
        line: start.line,
        specifier: literal.value,
        resolved: resolveFile(file, literal.value),
        isOptional,
      });
    }
    const guarded = isObject(node) ? guardedPartOf(node) : undefined;
    for (const child of Object.values(node)) pending.push([child, isOptional || child === guarded]);
  }
  return found.sort((left, right) => left.line - right.line);
}

function guardedPartOf(node: Record<string, unknown>): unknown {
  if (node.type === "TryStatement") return node.handler ? node.block : undefined;
  return isObject(node.property) && node.property.name === "catch" ? node.object : undefined;
}

function syntaxTreeOf(file: string): unknown {
  try {
    const plugins = file.endsWith("x") ? (["typescript", "jsx"] as const) : (["typescript"] as const);
    const options = {
      sourceType: "unambiguous",
      errorRecovery: true,
      createImportExpressions: true,
      attachComment: false,
    } as const;
    return parse(readFileSync(file, "utf8"), {
      ...options,
      plugins: [...plugins, "decorators"],
    }).program;
  } catch (cause) {
    throw new Error(`${file} cannot be parsed, so its imports are unknown.`, { cause });
  }
}

function specifierNodeOf(node: Record<string, unknown>): unknown {
  const isType = (part: unknown): boolean =>
    isObject(part) && (part.importKind === "type" || part.exportKind === "type");
  const names = Array.isArray(node.specifiers) ? node.specifiers : [];
  if (isType(node) || (names.length > 0 && names.every(isType))) return undefined;
  if (/^(Import|Export\w+)Declaration$|^ImportExpression$/.test(String(node.type))) return node.source;
  if (node.type === "TSExternalModuleReference") return node.expression;
  const isRequire = node.type === "CallExpression" && isObject(node.callee) && node.callee.name === "require";
  return isRequire && Array.isArray(node.arguments) ? node.arguments[0] : undefined;
}
