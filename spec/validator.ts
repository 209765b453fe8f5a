/** One way in which a value breaks its schema, as Ajv reports it. */
export interface SchemaProblem {
  instancePath: string;
  keyword: string;
  params: Record<string, unknown>;
  message?: string;
}

/** A generated validator. After it returns false, `errors` says why. */
export interface Validator<T> {
  (value: unknown): value is T;
  errors?: SchemaProblem[] | null;
}
