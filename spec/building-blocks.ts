import Type, {
  type TArray,
  type TInteger,
  type TObject,
  type TProperties,
  type TSchema,
  type TSchemaOptions,
  type TString,
} from "typebox";

/** An object that refuses unknown keys. With a `title` it becomes a named type and gets its own docs table. */
export function closed(properties: TProperties, options: TSchemaOptions = {}): TObject {
  return Type.Object(properties, { ...options, additionalProperties: false });
}

export function text(description: string, options: TSchemaOptions = {}): TString {
  return Type.String({ description, minLength: 1, ...options });
}

export function flag(description: string, options: TSchemaOptions = {}): TSchema {
  return Type.Boolean({ description, ...options });
}

export function count(description: string, options: TSchemaOptions = {}): TInteger {
  return Type.Integer({ description, minimum: 0, ...options });
}

export function choice(
  values: readonly string[],
  description: string,
  options: TSchemaOptions = {},
): TSchema {
  return Type.Unsafe({ type: "string", enum: values, description, ...options });
}

export function list(items: TSchema, description: string, options: TSchemaOptions = {}): TArray {
  return Type.Array(items, { description, ...options });
}

export function names(description: string, options: TSchemaOptions = {}): TArray {
  return list(Type.String({ minLength: 1 }), description, options);
}

export function map(values: TSchema, description: string, options: TSchemaOptions = {}): TSchema {
  return Type.Unsafe({ type: "object", additionalProperties: values, description, ...options });
}

/** Every stored format of ours carries this, so that a later release can migrate it. */
export function formatVersion(...versions: number[]): TSchema {
  const [version = 1] = versions;
  return versions.length === 1
    ? Type.Literal(version, { description: "The version of this file format." })
    : Type.Unsafe({
        type: "integer",
        enum: versions,
        description: "The version of this file format. rolecall reads each, and writes the last.",
      });
}

export const optional = Type.Optional;
