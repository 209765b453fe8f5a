import { readFileSync } from "node:fs";
import { UsageError } from "../errors.ts";
import { publishedSchema, schemaNames, schemaPath } from "../formats/published-schemas.ts";
import { tableLines } from "../report/diagnostics-text.ts";
import { didYouMean } from "../suggest.ts";

export function runSchema(name: string | undefined, { path }: { path?: boolean }): void {
  const names = schemaNames();
  if (name === undefined) {
    const summaryOf = (each: string): string => publishedSchema(each).description?.split(/(?<=\.) /)[0] ?? "";
    const rows = names.map((each) => [each, path ? schemaPath(each) : summaryOf(each)]);
    process.stdout.write(`${tableLines(rows).join("\n")}\n`);
    return;
  }
  const chosen = name.replace(/\.json$/, "");
  if (!names.includes(chosen)) {
    throw new UsageError(
      `"${name}" is not a schema.${didYouMean(chosen, names)} The schemas are: ${names.join(", ")}.`,
    );
  }
  process.stdout.write(path ? `${schemaPath(chosen)}\n` : readFileSync(schemaPath(chosen), "utf8"));
}
