import type { ConvertReport } from "../../spec/generated/convert-report.ts";
import { allHosts } from "../base/descriptions/named-host.ts";
import { printable } from "../base/printable.ts";
import { type Colors, plural } from "./diagnostics-text.ts";

export function convertText({ from, to, files, summary }: ConvertReport, colors: Colors): string {
  const sections = files.map(({ file, status, reason = "", output = "", tools, lost }) => {
    const lines =
      status === "refused"
        ? [reason]
        : [
            `Tools: ${tools ? tools.join(", ") || "none" : "no list, as in the source"}`,
            ...lost.map((loss) => `- ${loss}`),
          ];
    const verdict =
      status === "refused" ? colors.red(status) : `${colors.green(status)}  ${printable(output)}`;
    return [`${colors.bold(printable(file))}  ${verdict}`, ...lines.map(printable)].join("\n  ");
  });
  const totals = `${plural(summary.converted, "file")} converted from ${from} to ${to}, ${summary.refused} refused.`;
  const target = allHosts().find(({ name, retired }) => retired && to.startsWith(`${name}@`));
  return [...sections, target?.note ?? [], totals].flat().join("\n\n");
}
