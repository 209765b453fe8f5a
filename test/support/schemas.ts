import { readFileSync } from "node:fs";
import { Ajv } from "ajv";

/** Validates against a published schema, as a user's program would. */
export function validatorOf(name) {
  const schema = readFileSync(new URL(`../../spec/schemas/${name}.json`, import.meta.url), "utf8");
  return new Ajv({ allowUnionTypes: true }).compile(JSON.parse(schema));
}
