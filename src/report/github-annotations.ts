import type { CheckReport } from "../../spec/generated/check-report.ts";
import { pathInRepository } from "../base/files/paths.ts";
import { printableLines } from "../base/printable.ts";

const commands = { error: "error", warning: "warning", info: "notice" } as const;

const data = (text: string): string => printableLines(text.replaceAll("%", "%25")).join("%0A");
const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** One workflow command per diagnostic. No text can end its line, and so none can start a command. */
export function githubAnnotations({
  diagnostics,
  unknownHost,
}: Pick<CheckReport, "diagnostics" | "unknownHost">): string {
  const lines = diagnostics.map(
    ({ severity, code, message, hint, file, line, column, endLine, endColumn }) => {
      // GitHub takes columns only within one line.
      const columns = (endLine ?? line) === line ? { col: column, endColumn } : {};
      const place = {
        file: pathInRepository(file) || file,
        line,
        endLine,
        ...columns,
        title: code,
      };
      const properties = Object.entries(place).flatMap(([key, value]) =>
        value === undefined ? [] : `${key}=${property(String(value))}`,
      );
      return `::${commands[severity]} ${properties.join(",")}::${data([message, hint].filter(Boolean).join("\n"))}`;
    },
  );
  return [...(unknownHost ? [`::warning title=unknown-host::${data(unknownHost)}`] : []), ...lines].join(
    "\n",
  );
}
