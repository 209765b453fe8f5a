import type { SchemaProblem, Validator } from "../../../spec/validator.ts";
import { UsageError } from "../errors.ts";

const shownProblems = 5;

/** Returns the value with its type, or throws a usage error that names each bad key. */
export function validated<T>(value: unknown, validate: Validator<T>, what: string): T {
  if (validate(value)) return value;
  throw new UsageError(`${what}: ${describeProblems(validate.errors ?? [])}`);
}

export function describeProblems(problems: SchemaProblem[]): string {
  const lines = [...new Set(problems.filter(({ keyword }) => keyword !== "anyOf").map(describeProblem))];
  const more = lines.length > shownProblems ? `; and ${lines.length - shownProblems} more` : "";
  return `${lines.slice(0, shownProblems).join("; ")}${more}.`;
}

function describeProblem({ instancePath, keyword, params, message }: SchemaProblem): string {
  const place =
    instancePath
      .replace(/\/(\d+)(?=\/|$)/g, "[$1]")
      .slice(1)
      .replaceAll("/", ".")
      .replaceAll("~1", "/") || "the top level";
  switch (keyword) {
    case "additionalProperties":
      return `${place} has the unknown key ${JSON.stringify(params.additionalProperty)}`;
    case "required":
      return `${place} needs the key ${JSON.stringify(params.missingProperty)}`;
    case "enum":
      return `${place} must be one of ${[params.allowedValues].flat().join(", ")}`;
    case "pattern": {
      const starts = String(params.pattern)
        .match(/^\^\\\{\((.+?)\)/)?.[1]
        ?.split("|");
      return starts
        ? `${place} must start with ${starts.map((name) => `{${name}}`).join(" or ")}, and stay below it`
        : `${place} ${message}`;
    }
    case "const":
      return `${place} must be ${JSON.stringify(params.allowedValue)}`;
    default:
      return `${place} ${message}`;
  }
}
