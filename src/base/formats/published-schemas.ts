import { readdirSync, readFileSync } from "node:fs";
import { packagePath } from "../../package-root.ts";

/** What editors need of a JSON Schema's top level. */
export interface PublishedSchema {
  description?: string;
  properties?: Record<string, { description?: string }>;
}

const loaded = new Map<string, PublishedSchema>();

export function schemaNames(): string[] {
  return readdirSync(packagePath("spec/schemas"))
    .map((file) => file.replace(/\.json$/, ""))
    .sort();
}

export function schemaPath(name: string): string {
  return packagePath("spec/schemas", `${name}.json`);
}

export function publishedSchema(name: string): PublishedSchema {
  const schema: PublishedSchema = loaded.get(name) ?? JSON.parse(readFileSync(schemaPath(name), "utf8"));
  loaded.set(name, schema);
  return schema;
}
