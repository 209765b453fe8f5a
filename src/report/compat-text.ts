import type { CheckedPackage, CompatDiagnostic, CompatReport } from "../../spec/generated/compat-report.ts";
import { piPackageName } from "../../spec/pi.ts";
import { printable, printableLines } from "../base/printable.ts";
import { type Colors, countsText, paint, plural, tableLines } from "./diagnostics-text.ts";

export function compatText(
  { versions, packages, diagnostics, summary }: CompatReport,
  colors: Colors,
): string {
  const owners = [...new Set(diagnostics.map(ownerLine))];
  const sections = [
    [
      `${colors.bold(plural(packages.length, "package"))} (Pi ${printable(versions.pi)}, Node ${versions.node})`,
      ...tableLines(packages.map(packageRow)).map((line) => `  ${line}`),
    ],
    ...owners.map((owner) => [
      colors.bold(printable(owner)),
      ...groupLines(
        diagnostics.filter((each) => ownerLine(each) === owner),
        colors,
      ),
    ]),
    [
      packages.length === 0 && diagnostics.length === 0
        ? "No package is installed, so there was nothing to check."
        : countsText(summary),
    ],
  ];
  return sections.map((lines) => lines.join("\n")).join("\n\n");
}

function ownerLine({ owners }: CompatDiagnostic): string {
  return owners.join(" + ") || "Pi and its settings";
}

function packageRow({ name, version, origin, loads, roles, peers }: CheckedPackage): string[] {
  const support = peers
    .filter(({ range, support: level }) => range !== "*" || level !== "allowed-untested")
    .map(
      ({ peer, installed, support: level }) =>
        `${peer === piPackageName ? "Pi" : peer} ${installed} ${level.replace("allowed-", "allowed but ")}`,
    );
  const facts = [
    loads === "no" && "does not load",
    roles.length > 0 && `${plural(roles.length, "role")} listed`,
    ...support,
  ];
  return [name, version ?? "", origin === "given" ? "" : origin, facts.filter(Boolean).join("; ")];
}

/** A remedy that several diagnostics in a row share is printed once, after the last. */
function groupLines(diagnostics: CompatDiagnostic[], colors: Colors): string[] {
  return diagnostics.flatMap(
    ({ severity, code, message, file, line, column, hint, combination, basis }, index) => {
      const known = combination ? colors.dim(` (known combination ${combination}, ${basis})`) : "";
      const remedy =
        hint && hint !== diagnostics[index + 1]?.hint ? [`    Remedy: ${printable(hint)}${known}`] : [];
      const place = colors.dim(printable(line > 1 || column > 1 ? `${file}:${line}:${column}` : file));
      return [
        `  ${paint(severity, colors)(severity)}  ${code}  ${place}`,
        ...printableLines(message).map((text) => `    ${text}`),
        ...remedy,
      ];
    },
  );
}
