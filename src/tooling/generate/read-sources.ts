import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { parse } from "yaml";
import { assertValid, loadSchema } from "./load-formats.ts";

/** The YAML files that a pattern matches, by path. No generated validator is used, as it may be stale. */
export function readFiles<Content>(root: string, pattern: string): [path: string, content: Content][] {
  return globSync(pattern, { cwd: root })
    .sort()
    .map((path) => [path, parse(readFileSync(join(root, path), "utf8"))]);
}

/** The same, each checked against a format of spec/kit. */
export async function readValidFiles<Content>(
  root: string,
  pattern: string,
  format: string,
): Promise<[path: string, content: Content][]> {
  const schema = await loadSchema(root, `spec/kit/${format}.ts`);
  const files = readFiles<Content>(root, pattern);
  for (const [path, content] of files) assertValid(schema, content, path);
  return files;
}
