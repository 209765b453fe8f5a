import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { packagePath } from "../../package-root.ts";
import { regionsOf } from "./chapters.ts";
import { formatIndexPage, formatPage } from "./format-page.ts";
import { type GeneratedFiles, notice } from "./generated-file.ts";
import { type Format, newAjv } from "./load-formats.ts";

/** Formats that the code only writes, or that only the generator reads. */
const neverValidated = [
  "artifact-summary",
  "boundary-plan",
  "check-report",
  "combination",
  "comparison",
  "compat-report",
  "completion-manifest",
  "convert-report",
  "direct-config-27-later",
  "discovery-request",
  "interactive-state",
  "migrate-report",
  "requirement",
  "roles-report",
  "test-roles-report",
  "upstream-statements",
];

export async function generateFormats(root: string, formats: Format[]): Promise<GeneratedFiles> {
  const inSpec = regionsOf(root, "format");
  const files: GeneratedFiles = { "docs/reference/formats.md": formatIndexPage(formats, inSpec) };
  for (const format of formats) {
    files[`spec/schemas/${format.name}.json`] = schemaFile(format);
    if (!inSpec.some(({ names }) => names.includes(format.name)))
      files[`docs/reference/formats/${format.name}.md`] = formatPage(format);
    if (!format.codeFolder) continue;
    files[`${format.codeFolder}/${format.name}.ts`] = await typesModule(format);
    if (!neverValidated.includes(format.name))
      files[`${format.codeFolder}/validators/${format.name}.ts`] = await validatorModule(format);
  }
  return files;
}

function schemaFile({ name, source, schema }: Format): string {
  const $id = `urn:pi-rolecall:schema:${name}`;
  const json = JSON.stringify(
    { $schema: "http://json-schema.org/draft-07/schema#", $id, ...schema },
    null,
    2,
  );
  return `{ "$comment": ${JSON.stringify(notice(source))},${json.slice(1)}\n`;
}

async function typesModule({ source, typed: schema }: Format): Promise<string> {
  const types = await compile(withExplicitUnknowns(schema), schema.title, {
    bannerComment: `// ${notice(source)}`,
    ignoreMinAndMaxItems: true,
    format: false,
  });
  return types + tablesOf(schema);
}

/** The type compiler takes a schema that has only a description for an object. */
function withExplicitUnknowns(schema: Format["schema"]): object {
  return JSON.parse(JSON.stringify({ ...schema, examples: undefined }), (_key, value) =>
    typeof value?.description === "string" && Object.keys(value).length === 1
      ? { ...value, tsType: "unknown" }
      : value,
  );
}

/** The keys, defaults, enums and constants of an object schema, for code that must not repeat them. */
function tablesOf({ title, properties }: Format["schema"]): string {
  if (!properties) return "";
  const column = (keyword: "default" | "enum" | "const"): object =>
    Object.fromEntries(
      Object.entries(properties).flatMap(([key, property]) =>
        keyword in property ? [[key, property[keyword]]] : [],
      ),
    );
  const tables = {
    keys: Object.keys(properties),
    defaults: column("default"),
    enums: column("enum"),
    constants: column("const"),
  };
  const name = `${title.charAt(0).toLowerCase()}${title.slice(1)}Tables`;
  return `\nexport const ${name} = ${JSON.stringify(tables, null, 2)} as const;\n`;
}

async function validatorModule({ name, source, schema }: Format): Promise<string> {
  const ajv = newAjv();
  const code = standaloneCode
    .default(ajv, ajv.compile(withoutProse(schema)))
    // Ajv copies all earlier errors for each item of a list that fails, which takes time by their square.
    .replace(/vErrors\.concat\(([\w.]+)\)/g, "($1.forEach((error) => vErrors.push(error)), vErrors)");
  // Ajv's ES module output still calls require() for its helpers, so it only runs once bundled.
  const { outputFiles } = await build({
    stdin: { contents: code, resolveDir: packagePath() },
    bundle: true,
    minify: true,
    lineLimit: 240,
    format: "iife",
    globalName: "compiled",
    write: false,
  });
  return [
    `// ${notice(source)}`,
    "// @ts-nocheck",
    'import type { Validator } from "../../../spec/validator.ts";',
    `import type { ${schema.title} } from "../${name}.ts";`,
    ...outputFiles.map((file) => file.text),
    `export const validate${schema.title}: Validator<${schema.title}> = compiled.validate;\n`,
  ].join("\n");
}

/** Ajv copies parts of the schema into its code; the prose would only make that larger. */
function withoutProse(schema: Format["schema"]): object {
  const isProse = (key: string, value: unknown): boolean =>
    (key === "description" && typeof value === "string") || (key === "examples" && Array.isArray(value));
  return JSON.parse(JSON.stringify(schema, (key, value) => (isProse(key, value) ? undefined : value)));
}
