import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Ajv } from "ajv";
import { globSync } from "tinyglobby";
import { type JsonSchema, toDraft07 } from "./json-schema.ts";

export interface Format {
  name: string;
  /** The TypeBox file, from the repository root. */
  source: string;
  /** Where its types and validator go. Role dialects have none: their hosts do not read them by a schema. */
  codeFolder?: string;
  schema: JsonSchema & { title: string };
  /** What its types are made from: `complete`, where rolecall fills in the keys that a file leaves out. */
  typed: Format["schema"];
}

const contractFolders = "spec/profiles/*/formats";

const codeFolders: Record<string, string | undefined> = {
  [contractFolders]: "reference/generated",
  "spec/kit": "spec/generated",
  "spec/dialects": undefined,
};

export function newAjv(): Ajv {
  return new Ajv({
    allErrors: true,
    allowUnionTypes: true,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
}

/** A format is the default export of a file directly in one of the schema folders. */
export async function loadFormats(root: string): Promise<Format[]> {
  const formats = Object.entries(codeFolders).flatMap(([folder, codeFolder]) =>
    globSync(`${folder}/*.ts`, { cwd: root })
      .sort((left, right) => (basename(left) < basename(right) ? -1 : 1))
      .map(async (source) => ({
        name: basename(source, ".ts"),
        source,
        codeFolder,
        schema: await loadSchema(root, source),
        typed: await loadSchema(root, source, "complete"),
      })),
  );
  return Promise.all(formats);
}

export function contractSource(root: string, name: string): string {
  const [source] = globSync(`${contractFolders}/${name}.ts`, { cwd: root });
  if (!source) throw new Error(`No profile has a format named ${name}.`);
  return source;
}

export async function loadSchema(root: string, source: string, name = "default"): Promise<Format["schema"]> {
  const module: Record<string, unknown> = await import(pathToFileURL(join(root, source)).href);
  const schema = toDraft07(module[name] ?? module.default);
  const { title, description, examples } = schema;
  if (!title || !description || !examples?.length) {
    throw new Error(`${source}: the default export needs a title, a description and examples.`);
  }
  for (const example of examples) assertValid(schema, example, `An example in ${source}`);
  return { ...schema, title };
}

const ajv = newAjv();

export function assertValid(schema: JsonSchema, value: unknown, what: string): void {
  if (!ajv.validate(schema, value)) {
    const problems = (ajv.errors ?? []).map(
      (error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`,
    );
    throw new Error(`${what} is not a valid ${schema.title}:\n${problems.join("\n")}`);
  }
}
